/** Exports a challenge's results table as CSV for spreadsheets. */

import { stringify } from 'csv-stringify/sync';
import { computeStandings } from '../../services/challenges/standings.ts';
import type { Challenge } from '../../storage/repositories/challenges.ts';
import type { Participant } from '../../storage/repositories/participants.ts';
import type { AppContext } from '../play/app-context.ts';
import { getChallengePresenter, getChallengerName, STATUS_LABELS } from './labels.ts';

/**
 * Prefixes `name` with an apostrophe if a spreadsheet would parse it as a number, a date or a boolean, as
 * with `007`, `1/2` or `TRUE`. The `escape_formulas` option does the same for formulas.
 */
const escapeName = (name: string) => (/^([\p{Nd}\p{Sc}.(#]|(true|false)$)/iu.test(name) ? `'${name}` : name);

const formatTimestamp = (time?: number | null) => time && new Date(time).toISOString();

/**
 * Returns the standings of `participants` as CSV, in the same order as the results table. The
 * challenger's row has no number, progress or timestamps.
 */
export function formatResultsCsv(
  context: AppContext,
  challenge: Challenge,
  participants: Participant[],
): string {
  const { csvHeaders, getCsvProgress, formatHelp } = getChallengePresenter(context, challenge);
  const rows = computeStandings(challenge, participants).map(({ participant, rank, win }) => [
    escapeName(participant?.name ?? getChallengerName(challenge)),
    participant?.number,
    rank,
    STATUS_LABELS[participant?.status ?? 'won'],
    win?.result,
    participant && getCsvProgress(participant.progress),
    formatHelp(win?.helpCounts ?? participant?.progress.helpCounts ?? {}) || 'none',
    formatTimestamp(participant?.joinedAt),
    formatTimestamp(participant?.wonAt),
  ]);
  // The name is the first column and is quoted, so it stays one cell even if a spreadsheet splits at
  // semicolons.
  const headers = [
    'Name',
    'Number',
    'Place',
    'Status',
    csvHeaders.result,
    csvHeaders.progress,
    'Help',
    'Joined',
    'Won',
  ];
  return stringify([headers, ...rows], {
    escape_formulas: true,
    quoted_string: true,
    record_delimiter: 'windows',
    // Excel needs the byte order mark to detect UTF-8.
    bom: true,
  });
}
