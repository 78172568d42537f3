import { pickRandom, type Random } from '../../core/random.ts';
import type { Task } from '../../core/task.ts';
import type { RulesName } from '../scoring/rules.ts';
import { listAllCodes } from '../strategy/all-codes.ts';

/** The data that is constant throughout a Bulls and Cows game. */
export interface BullsSetup {
  rules: RulesName;
  secret: string;
}

/** The state of one Bulls and Cows game in which the player guesses. */
export interface BullsGame extends BullsSetup {
  attempts: number;
  /** The indexes (0 to 3) of the digits that `help` has revealed. Each counts as one cheat. */
  revealedIndexes: number[];
  /** `naming` means that the game is won and the player has yet to enter a name for the scoreboard. */
  status: 'playing' | 'naming' | 'won' | 'restarted' | 'exited';
  wonAt?: number;
}

/** Picks a secret uniformly at random from the numbers that `rules` allow. */
export function* generateSecret(rules: RulesName, random: Random): Task<string> {
  return pickRandom(yield* listAllCodes(rules), random).text;
}

/** Creates a game with `rules` and `secret`, before its first guess. */
export const createBullsGame = (rules: RulesName, secret: string): BullsGame => ({
  rules,
  secret,
  attempts: 0,
  revealedIndexes: [],
  status: 'playing',
});

/** Formats the secret with `X` for each digit that `help` has not revealed, for example `0X4X`. */
export const formatRevealedDigits = ({ secret, revealedIndexes }: BullsGame): string =>
  [...secret].map((digit, index) => (revealedIndexes.includes(index) ? digit : 'X')).join('');

/** Returns whether the player has made a guess or revealed a digit. */
export const hasClues = ({ attempts, revealedIndexes }: BullsGame): boolean =>
  attempts > 0 || revealedIndexes.length > 0;

/** Returns whether the game is waiting for a guess or for the winner's name. */
export const isAwaitingInput = ({ status }: BullsGame): boolean =>
  status === 'playing' || status === 'naming';

/** Returns whether the player has guessed the secret. */
export const isWon = ({ status }: BullsGame): boolean => status === 'won' || status === 'naming';

/** Returns whether the game ended with a win or a restart, after which the next game starts automatically. */
export const shouldStartNextGame = ({ status }: BullsGame): boolean =>
  status === 'won' || status === 'restarted';
