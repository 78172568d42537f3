import type { Task } from '../../core/task.ts';
import type { RulesName } from '../scoring/rules.ts';
import {
  type Code,
  computePackedScore,
  type PackedScore,
  type Score,
  toCode,
  unpackScore,
  WINNING_SCORE,
} from '../scoring/score.ts';
import { listAllCodes } from '../strategy/all-codes.ts';
import { filterByScore, getPartSizes } from '../strategy/partition.ts';
import { findBestGuess, getExpectedRemaining, type RatedGuess } from './best-guess.ts';

/**
 * Information that the player received: a scored guess, or the index (0 to 3) of a digit that `help`
 * revealed.
 */
export type Clue = { guess: string } | { digitIndex: number };

/** The number of possible secrets before and after a clue. */
interface SecretCounts {
  countBefore: number;
  countAfter: number;
}

/** The review of one use of `help`: the revealed digit and its index. */
interface HelpRow extends SecretCounts {
  digitIndex: number;
  digit: string;
}

/**
 * The probabilities that measure how lucky a guess's score was. A score that leaves fewer possible secrets is
 * better, and a win is best.
 */
export interface Luck {
  /** The probability of the actual score or a better score. */
  probabilityAsGood: number;
  /** The probability of the actual score or a worse score. */
  probabilityAsBad: number;
}

/**
 * The review of one guess: its score, its effect on the possible secrets, its luck and the best alternative.
 */
export interface GuessRow extends SecretCounts, Score, RatedGuess, Luck {
  /** Whether the guess was consistent with all earlier clues. */
  couldBeSecret: boolean;
  /**
   * A guess with the lowest expected number of remaining secrets: the player's guess, unless another is
   * better.
   */
  best: RatedGuess;
}

/** The review of one clue. */
export type ReviewRow = HelpRow | GuessRow;

/**
 * Reviews a won or abandoned game and returns one row for each of `clues`. Every guess in `clues` must be
 * valid under `rules`.
 */
export function* reviewBullsGame(
  rules: RulesName,
  secret: string,
  clues: readonly Clue[],
): Task<ReviewRow[]> {
  const guesses = yield* listAllCodes(rules);
  const rows: ReviewRow[] = [];
  let secrets = guesses;
  let best: RatedGuess | undefined;

  for (const clue of clues) {
    const previousSecrets = secrets;
    if ('digitIndex' in clue) {
      const { digitIndex } = clue;
      secrets = previousSecrets.filter(({ text }) => text[digitIndex] === secret[digitIndex]);
      rows.push({
        countBefore: previousSecrets.length,
        countAfter: secrets.length,
        digitIndex,
        digit: secret[digitIndex],
      });
    } else {
      best ??= yield* findBestGuess(guesses, previousSecrets);
      const guess = toCode(clue.guess);
      const packedScore = computePackedScore(toCode(secret), guess);
      const sizes = getPartSizes(previousSecrets, guess);
      const playerGuess = {
        guess: clue.guess,
        expectedRemaining: getExpectedRemaining(sizes, previousSecrets.length),
      };
      if (sizes[packedScore] < previousSecrets.length)
        secrets = filterByScore(previousSecrets, guess, packedScore);
      rows.push({
        countBefore: previousSecrets.length,
        countAfter: secrets.length,
        ...unpackScore(packedScore),
        ...compareWithBest(previousSecrets, playerGuess, sizes[WINNING_SCORE] > 0, best),
        ...computeLuck(sizes, previousSecrets.length, packedScore),
      });
    }
    // The best guess changes only if the clue eliminated a secret, so a long run of uninformative clues needs
    // only one search.
    if (secrets.length < previousSecrets.length) best = undefined;
    yield;
  }
  return rows;
}

/**
 * Computes the luck of `actualScore` for a guess that splits `secretCount` secrets into parts of `sizes`,
 * which is indexed by packed score.
 */
function computeLuck(sizes: Int32Array, secretCount: number, actualScore: PackedScore): Luck {
  const countRemaining = (packedScore: PackedScore) =>
    packedScore === WINNING_SCORE ? 0 : sizes[packedScore];
  const getProbability = (isIncluded: (packedScore: PackedScore) => boolean) =>
    sizes.reduce((sum, size, packedScore) => (isIncluded(packedScore) ? sum + size : sum), 0) / secretCount;
  return {
    probabilityAsGood: getProbability(
      (packedScore) => countRemaining(packedScore) <= countRemaining(actualScore),
    ),
    probabilityAsBad: getProbability(
      (packedScore) => countRemaining(packedScore) >= countRemaining(actualScore),
    ),
  };
}

/**
 * Returns the fields of a `GuessRow` that compare `playerGuess` with `best`. In a tie the player's guess is
 * reported as the best, unless only `best` could have been the secret.
 */
function compareWithBest(
  secrets: readonly Code[],
  playerGuess: RatedGuess,
  couldBeSecret: boolean,
  best: RatedGuess,
) {
  const isPlayerGuessBest =
    playerGuess.expectedRemaining === best.expectedRemaining &&
    (couldBeSecret || !secrets.some(({ text }) => text === best.guess));
  return { ...playerGuess, couldBeSecret, best: isPlayerGuessBest ? playerGuess : best };
}
