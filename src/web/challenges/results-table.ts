/**
 * A challenge's results table, which the client script polls. It contains no digit or guess from any game.
 */

import { formatCount } from '../../core/english.ts';
import { canViewFinishedGames } from '../../services/challenges/access.ts';
import {
  compareWins,
  computeStandings,
  isHelpedWin,
  type Standing,
} from '../../services/challenges/standings.ts';
import type { Challenge } from '../../storage/repositories/challenges.ts';
import type { Participant } from '../../storage/repositories/participants.ts';
import type { AppContext } from '../play/app-context.ts';
import type { ChallengePresenter } from '../play/game-presenter.ts';
import { compileTemplate } from '../rendering/page.ts';
import { describePauses, getChallengePresenter, getChallengerName, STATUS_LABELS } from './labels.ts';
import { getChallengePath } from './paths.ts';

/** The view model of `views/challenges/row.ejs`. */
interface RowView {
  /** The participant's number, or null in the challenger's row. */
  number: number | null;
  name: string;
  isViewer: boolean;
  status: Participant['status'];
  /** Empty unless the participant has won. */
  rank: number | '';
  resultText: string;
  progressBar: { completed: number; total: number } | null;
  /** A remark on the result: that it beats the challenger's, or what it was without pauses. */
  remark: string | null;
  /** Null if the table has no Help column. */
  helpText: string | null;
  /** The path of the review of the participant's finished game, if the viewer may see it. */
  reviewPath: string | null;
  /** Whether the table has the column of Remove buttons. The challenger's cell in it is empty. */
  hasRemoveColumn: boolean;
}

/** The view model of `views/challenges/table.ejs`. */
interface TableView {
  /** The path to which the owner's buttons post. */
  challengePath: string;
  /** The URL that the client script polls for a newer table. */
  pollUrl: string;
  pollIntervalMs: number;
  summary: string;
  hasHelpColumn: boolean;
  isOwner: boolean;
  rowsHtml: string;
  /** The numbers of the removed participants. Empty unless the viewer is the owner. */
  removedNumbers: number[];
}

const renderRow = compileTemplate<RowView>('challenges/row');
const renderTable = compileTemplate<TableView>('challenges/table');

/**
 * Every participant polls for every row, so the cost is quadratic in the number of participants. Above this
 * join count, about two school classes, a table is loaded and rendered once per `CACHE_TTL_MS` for all
 * viewers.
 */
const MAX_UNCACHED_JOIN_COUNT = 60;
const CACHE_TTL_MS = 1000;

/** The poll interval is proportional to the number of rows, with a minimum. */
const POLL_INTERVAL_PER_ROW_MS = 10;
const MIN_POLL_INTERVAL_MS = 2000;

/**
 * The permissions that add review links and Remove buttons to the table that anybody with the code can see.
 */
interface ViewerPermissions {
  canViewGames: boolean;
  isOwner: boolean;
}

/** A challenge's participants at one moment. */
interface TableSnapshot {
  participants: Participant[];
  /** The rows rendered so far from `participants`, keyed by `canViewGames`. The owner's snapshot is never shared. */
  renderedRowsCache: Map<boolean, RenderedRows>;
}

/** The rows for all viewers who have the same permissions. No row has `isViewer` set. */
interface RenderedRows {
  rows: RowView[];
  html: string;
  summary: string;
}

/**
 * Returns a function that renders the table of `challenge` as `playerId` sees it. The function holds the
 * cache of large tables, so each server creates one.
 */
export function createResultsTableRenderer(
  context: AppContext,
): (challenge: Challenge, playerId?: string) => Promise<string> {
  const snapshotsByCode = new Map<string, Promise<TableSnapshot>>();

  const loadSnapshot = async (code: string): Promise<TableSnapshot> => ({
    participants: await context.storage.participants.listByChallenge(code),
    renderedRowsCache: new Map(),
  });

  /**
   * Caches the promise, so that requests also share a query that is still running. Otherwise a slower
   * database would receive more duplicate queries.
   */
  const loadCachedSnapshot = (code: string): Promise<TableSnapshot> =>
    snapshotsByCode.getOrInsertComputed(code, () =>
      loadSnapshot(code).finally(() => setTimeout(() => snapshotsByCode.delete(code), CACHE_TTL_MS).unref()),
    );

  return async (challenge, playerId) => {
    const isOwner = playerId === challenge.ownerId;
    // The owner bypasses the cache, to see the effect of removing or restoring a participant immediately.
    const usesCache = !isOwner && challenge.joinCount > MAX_UNCACHED_JOIN_COUNT;
    const { participants, renderedRowsCache } = await (usesCache ? loadCachedSnapshot : loadSnapshot)(
      challenge.code,
    );
    const viewer = participants.find((participant) => participant.playerId === playerId);
    const canViewGames = await canViewFinishedGames(context, {
      challenge,
      playerId,
      isOwner,
      participant: viewer,
    });
    const { rows, html, summary } = renderedRowsCache.getOrInsertComputed(canViewGames, () =>
      renderRows(context, challenge, participants, { canViewGames, isOwner }),
    );

    const viewerRow = rows.find(({ number }) => (number === null ? isOwner : number === viewer?.number));
    const challengePath = getChallengePath(challenge.code);
    return renderTable({
      challengePath,
      pollUrl: `${challengePath}/table?made=${challenge.createdAt}`,
      pollIntervalMs: Math.max(MIN_POLL_INTERVAL_MS, POLL_INTERVAL_PER_ROW_MS * rows.length),
      summary: challenge.isClosed ? `${summary} Closed to new players.` : summary,
      hasHelpColumn: hasHelpColumn(challenge),
      isOwner,
      // Only the viewer's own row differs from the shared HTML.
      rowsHtml: viewerRow
        ? html.replace(renderRow(viewerRow), () => renderRow({ ...viewerRow, isViewer: true }))
        : html,
      removedNumbers: isOwner
        ? participants.filter(({ isRemoved }) => isRemoved).map(({ number }) => number)
        : [],
    });
  };
}

/** Returns whether any row can have help, which affects its rank. The challenger played before help was disallowed. */
const hasHelpColumn = ({ allowsHelp, resultToBeat }: Challenge): boolean =>
  allowsHelp || (resultToBeat !== null && isHelpedWin(resultToBeat));

/** Ranks `participants`, and renders their rows for a viewer who has `permissions`. */
function renderRows(
  context: AppContext,
  challenge: Challenge,
  participants: Participant[],
  permissions: ViewerPermissions,
): RenderedRows {
  const presenter = getChallengePresenter(context, challenge);
  const rows = computeStandings(challenge, participants).map((standing) =>
    buildRowView(presenter, challenge, standing, permissions),
  );
  return { rows, html: rows.map(renderRow).join(''), summary: summarizeRows(rows) };
}

/** Returns a sentence such as `8 players: 2 finished, 5 playing, 1 gave up.` */
function summarizeRows(rows: RowView[]): string {
  if (!rows.length) return 'Nobody has joined yet.';
  const statusCounts = Object.entries(STATUS_LABELS).flatMap(([status, label]) => {
    const rowCount = rows.filter((row) => row.status === status).length;
    return rowCount ? `${rowCount} ${label}` : [];
  });
  return `${formatCount(rows.length, 'player')}: ${statusCounts.join(', ')}.`;
}

function buildRowView(
  presenter: ChallengePresenter,
  challenge: Challenge,
  { participant, win, rank }: Standing,
  { canViewGames, isOwner }: ViewerPermissions,
): RowView {
  const { resultToBeat } = challenge;
  const status = participant?.status ?? 'won';
  const progress = status === 'playing' ? participant?.progress : undefined;
  const progressText = progress ? presenter.formatProgress(progress) : 'Gave up';
  const helpCounts = win?.helpCounts ?? participant?.progress.helpCounts ?? {};
  const beatsChallenger = win && resultToBeat && compareWins(win, resultToBeat) < 0;
  const hasReview = participant && canViewGames && status !== 'playing';
  return {
    number: participant?.number ?? null,
    name: participant?.name ?? getChallengerName(challenge),
    isViewer: false,
    status,
    rank: rank ?? '',
    resultText: win ? presenter.formatResult(win.result) : progressText,
    progressBar: progress?.total ? { completed: progress.completed, total: progress.total } : null,
    remark: beatsChallenger ? 'beats the mark' : win && describePauses(presenter, win),
    helpText: hasHelpColumn(challenge) ? presenter.formatHelp(helpCounts) || 'None' : null,
    reviewPath: hasReview ? `${getChallengePath(challenge.code)}/players/${participant.number}` : null,
    hasRemoveColumn: isOwner,
  };
}
