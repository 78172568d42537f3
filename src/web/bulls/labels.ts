/** The labels that several Bulls and Cows pages share. */

import { type BullsGame, formatRevealedDigits, isWon } from '../../bulls/game/game.ts';
import { formatGuessCount } from '../../bulls/game/messages.ts';
import { RULES, RULES_NAMES, type RulesName } from '../../bulls/scoring/rules.ts';
import { formatCount } from '../../core/english.ts';

/** Returns how `game` ended, such as `won in 6 guesses with no help`, or null if it is in progress. */
export function formatBullsOutcome(game: BullsGame): string | null {
  if (game.status === 'playing') return null;
  const guessCountText = formatGuessCount(game.attempts);
  const helpText = game.revealedIndexes.length
    ? formatCount(game.revealedIndexes.length, 'cheat')
    : 'no help';
  return isWon(game) ? `won in ${guessCountText} with ${helpText}` : `given up after ${guessCountText}`;
}

/** The view model of one button in `views/bulls/rules.ejs`. */
export interface RulesButton {
  name: RulesName;
  title: string;
  summary: string;
  isCurrent: boolean;
}

/** Returns a button for each set of rules, with that of `currentRules` marked as current. */
export const buildRulesButtons = (currentRules: RulesName): RulesButton[] =>
  RULES_NAMES.map((name) => ({
    name,
    title: RULES[name].title,
    summary: RULES[name].summary,
    isCurrent: name === currentRules,
  }));

/**
 * Returns the four digits of the secret. While `game` is in progress, each digit that `help` has not revealed
 * is `?`.
 */
export const listKnownDigits = (game: BullsGame): string[] => [
  ...(game.status === 'playing' ? formatRevealedDigits(game).replaceAll('X', '?') : game.secret),
];
