/** Ranks the participants of a challenge, and the challenger: an owner whose own win is the result to beat. */

import type { WinResult } from '../../storage/formats/win-result.ts';
import type { Challenge } from '../../storage/repositories/challenges.ts';
import type { Participant } from '../../storage/repositories/participants.ts';

/** One row of the results table. `win` and `rank` are null unless the row's game is won. */
export interface Standing {
  /** Null in the challenger's row. */
  participant: Participant | null;
  win: WinResult | null;
  /** Equal results have the same rank. */
  rank: number | null;
}

/** Returns whether a win had any help. */
export const isHelpedWin = ({ helpCounts }: WinResult): boolean => Object.keys(helpCounts).length > 0;

/** Orders wins from best to worst: every win without help before any win with help, and then by result. */
export const compareWins = (first: WinResult, second: WinResult): number =>
  Number(isHelpedWin(first)) - Number(isHelpedWin(second)) || first.result - second.result;

/** Returns the win of a participant, or null if the game is not won. */
export const getParticipantWin = ({ result, progress }: Participant): WinResult | null =>
  result === null ? null : { result, helpCounts: progress.helpCounts };

/**
 * Returns the rows of the results table: the winners by rank; then those who are playing; then those who gave up. In
 * a tie the challenger is first, and then the faster participant. The last two groups stay in order of joining, so
 * that a row moves only when its game ends.
 */
export function computeStandings({ resultToBeat }: Challenge, participants: Participant[]): Standing[] {
  const filterByStatus = (status: Participant['status']) =>
    participants.filter((participant) => participant.status === status && !participant.isRemoved);
  const winners = filterByStatus('won').sort(
    (first, second) => Number(first.raceTimeMs) - Number(second.raceTimeMs),
  );
  const wins = [null, ...winners]
    .flatMap((participant) => {
      const win = participant ? getParticipantWin(participant) : resultToBeat;
      return win ? { participant, win } : [];
    })
    .sort((first, second) => compareWins(first.win, second.win));

  let rank = 1;
  const rankedRows = wins.map(({ participant, win }, index) => {
    if (index && compareWins(wins[index - 1].win, win)) rank = index + 1;
    return { participant, win, rank };
  });
  const unrankedRows = [...filterByStatus('playing'), ...filterByStatus('given-up')].map((participant) => ({
    participant,
    win: null,
    rank: null,
  }));
  return [...rankedRows, ...unrankedRows];
}
