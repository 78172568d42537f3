import type { Task } from '../../core/task.ts';
import type { Code } from '../scoring/score.ts';
import { computePartitionCost, getPartSizes } from '../strategy/partition.ts';
import { listDistinctGuesses } from '../strategy/symmetry.ts';

/** A guess and the expected number of secrets that remain possible after it. */
export interface RatedGuess {
  guess: string;
  expectedRemaining: number;
}

/** The number of scores computed between yields: about a millisecond of work before JIT compilation. */
const SCORES_PER_SLICE = 10_000;

/**
 * Returns the number of new pairs formed when a secret joins a part of `partSize` secrets. Summed by
 * `computePartitionCost`, this counts the pairs of secrets that a guess does not distinguish. Fewer pairs
 * mean fewer expected remaining secrets.
 */
const countNewPairs = (partSize: number) => partSize;

/**
 * Returns the expected number of secrets that remain after a guess that splits `secretCount` secrets into
 * parts of `partSizes`.
 */
export const getExpectedRemaining = (partSizes: Int32Array, secretCount: number): number =>
  partSizes.reduce((sum, size) => sum + size * size, 0) / secretCount;

/**
 * Returns the guess that minimizes the expected number of remaining secrets. Ties go to a guess that could be
 * the secret, then to the lowest guess. `secrets` must be a subset of `guesses`, and both must be in
 * ascending order.
 */
export function* findBestGuess(guesses: readonly Code[], secrets: readonly Code[]): Task<RatedGuess> {
  const candidateGuesses = yield* listDistinctGuesses(guesses, secrets);
  let best = { guess: secrets[0], pairCount: Number.POSITIVE_INFINITY, couldBeSecret: false };
  let scoreCount = 0;
  for (const guess of candidateGuesses) {
    // If the best guess so far could be the secret, a later guess must be strictly better to replace it.
    const limit = best.couldBeSecret ? best.pairCount - 1 : best.pairCount;
    const pairCount = computePartitionCost(secrets, guess, countNewPairs, limit);
    if (pairCount <= limit) {
      const couldBeSecret = secrets.includes(guess);
      if (couldBeSecret || pairCount < best.pairCount) best = { guess, pairCount, couldBeSecret };
    }
    scoreCount += secrets.length;
    if (scoreCount >= SCORES_PER_SLICE) {
      scoreCount = 0;
      yield;
    }
  }
  return {
    guess: best.guess.text,
    expectedRemaining: getExpectedRemaining(getPartSizes(secrets, best.guess), secrets.length),
  };
}
