import type { Exchange } from '../../bulls/game/state.ts';
import type { Score } from '../../bulls/scoring/score.ts';

/** The id of a symbol in `public/art.svg`. `miss` is a dash. */
export type ScoreIcon = 'bull' | 'cow' | 'miss';

/**
 * Returns an icon for each bull and then for each cow, or one `miss` if there are neither. The list is not
 * padded to four icons, because each icon would then appear to describe one digit of the guess.
 */
export const listScoreIcons = ({ bulls, cows }: Score): ScoreIcon[] =>
  bulls + cows ? [...Array(bulls).fill('bull'), ...Array(cows).fill('cow')] : ['miss'];

/** Returns the guess in an exchange with its score, or undefined if the input line was not a valid guess. */
export function getScoredGuess({ reply: [message] }: Exchange): (Score & { guess: string }) | undefined {
  if (message?.kind === 'win') return { guess: message.guess, bulls: 4, cows: 0 };
  return message?.kind === 'score' ? message : undefined;
}
