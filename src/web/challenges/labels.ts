/** The wording that several challenge pages share. What depends on the game type comes from its presenter. */

import { MAX_NAME_LENGTH } from '../../bulls/game/scoreboard.ts';
import type { JoinBlocker } from '../../services/challenges/access.ts';
import { compareWins } from '../../services/challenges/standings.ts';
import { getGameType } from '../../services/games/game-type.ts';
import type { WinResult } from '../../storage/formats/win-result.ts';
import type { Challenge } from '../../storage/repositories/challenges.ts';
import type { AppContext } from '../play/app-context.ts';
import type { ChallengePresenter } from '../play/game-presenter.ts';
import { formatFlashMessage } from '../rendering/flash-text.ts';

/** The word for each participant status, in the table's summary and in the CSV. */
export const STATUS_LABELS = { won: 'finished', playing: 'playing', 'given-up': 'gave up' };

/** The message for a nickname that `parseName` rejects. */
export const INVALID_NICKNAME_MESSAGE = `A nickname is 1 to ${MAX_NAME_LENGTH} characters, with no control characters.`;

/** Returns the challenge presenter of a challenge, or of a game whose type can be played as a challenge. */
export function getChallengePresenter(
  context: AppContext,
  { typeName }: { typeName: string },
): ChallengePresenter {
  const { challenge } = getGameType(context, { typeName }).presenter;
  if (!challenge) throw new Error(`The game type "${typeName}" has no challenge presenter.`);
  return challenge;
}

/** Returns a title such as `Sudoku, Hard`. */
export const formatChallengeTitle = (presenter: ChallengePresenter, category: string): string =>
  `${presenter.title}, ${presenter.formatCategory(category)}`;

/** Returns text such as `4:07 with no help`. */
export function formatWin(presenter: ChallengePresenter, win: WinResult): string {
  const text = `${presenter.formatResult(win.result)} with ${presenter.formatHelp(win.helpCounts) || 'no help'}`;
  const pauseText = describePauses(presenter, win);
  return pauseText ? `${text} (${pauseText})` : text;
}

/** Returns text such as `4:07 without pauses`, or null if the result of a win includes no pause. */
export const describePauses = (
  presenter: ChallengePresenter,
  { resultWithoutPauses }: WinResult,
): string | null =>
  resultWithoutPauses === undefined ? null : `${presenter.formatResult(resultWithoutPauses)} without pauses`;

/** Returns the name in the challenger's row of the results table. */
export const getChallengerName = ({ ownerName }: Challenge): string => ownerName ?? 'The challenger';

/** Returns a sentence that compares `win` with the challenger's, or null if `challenge` has no result to beat. */
export function describeVerdict(
  presenter: ChallengePresenter,
  challenge: Challenge,
  win: WinResult,
): string | null {
  if (!challenge.resultToBeat) return null;
  // The isolates stop a right-to-left name from reordering the text around it.
  const name = `\u2068${getChallengerName(challenge)}\u2069`;
  const resultText = formatWin(presenter, challenge.resultToBeat);
  const order = compareWins(win, challenge.resultToBeat);
  if (order < 0) return `You win! ${name} needed ${resultText}.`;
  return order > 0 ? `${name} wins: ${resultText}.` : `It is a tie: ${name} also needed ${resultText}.`;
}

/** Returns the message that tells a visitor why they cannot join. */
export const describeJoinBlocker = ({ setupNoun }: ChallengePresenter, blocker: JoinBlocker): string =>
  ({
    removed: 'You were removed from this challenge. Your game is still yours.',
    closed: 'This challenge is closed, so nobody more can join.',
    'knows-answer': `You already know this ${setupNoun}, so you cannot race. You can follow the table.`,
    full: formatFlashMessage({ kind: 'challenge-full' }),
  })[blocker];
