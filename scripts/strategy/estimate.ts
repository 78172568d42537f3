/**
 * Fast estimates of a position's total, which is the number of guesses needed to find each possible secret,
 * summed over the secrets. The estimates select the guesses to search; they are not guaranteed bounds.
 */

import { type Code, WINNING_SCORE } from '../../src/bulls/scoring/score.ts';
import { CODE_COUNT } from '../../src/bulls/strategy/all-codes.ts';
import { computePartitionCost, partitionSecrets } from '../../src/bulls/strategy/partition.ts';

/** A guess and the estimated total of the position if that guess is played next. */
export interface GuessOption {
  guess: Code;
  estimate: number;
}

/**
 * Estimates are rounded to multiples of this power of two, so that floating-point sums are exact and
 * equivalent partitions get equal estimates.
 */
const ESTIMATE_RESOLUTION = 2 ** -10;

/**
 * Returns the lower bound on the total for `size` secrets: one guess for one secret, and two guesses for each
 * other secret.
 */
export function getMinimumTotal(size: number): number {
  return Math.max(0, 2 * size - 1);
}

/**
 * Returns the typical total for `size` secrets, from a curve fitted to searched positions of both rule sets.
 */
export function getTypicalTotal(size: number): number {
  if (size <= 2) return getMinimumTotal(size);
  return Math.round((size * (1.22 + 0.45 * Math.log(size))) / ESTIMATE_RESOLUTION) * ESTIMATE_RESOLUTION;
}

/**
 * Indexed by part size: the increase in a part's typical total when one secret is added, minus the one guess
 * that every secret needs.
 */
const MARGINAL_TOTALS = Float64Array.from(
  { length: CODE_COUNT },
  (_, size) => getTypicalTotal(size + 1) - getTypicalTotal(size) - 1,
);
const getPenalty = (size: number) => MARGINAL_TOTALS[size];

/**
 * Returns the `count` best of `guesses`, estimated from the sizes of the parts into which each splits
 * `secrets`. The lowest estimate is first, and ties keep the order of `guesses`.
 */
export function rankByPartSizes(
  secrets: readonly Code[],
  guesses: readonly Code[],
  count: number,
): GuessOption[] {
  const secretSet = new Set(secrets);
  // If every part has one secret, each secret costs two guesses. A guess that is itself a possible secret
  // reduces the total by 1.
  const baseTotal = 2 * secrets.length;
  const options: GuessOption[] = [];
  let totalToBeat = Number.POSITIVE_INFINITY;
  for (const guess of guesses) {
    const nonSecretEstimate =
      baseTotal + computePartitionCost(secrets, guess, getPenalty, totalToBeat + 1 - baseTotal);
    if (nonSecretEstimate - 1 >= totalToBeat) continue;
    const estimate = secretSet.has(guess) ? nonSecretEstimate - 1 : nonSecretEstimate;
    if (estimate >= totalToBeat) continue;
    options.splice(options.findLastIndex((option) => option.estimate <= estimate) + 1, 0, {
      guess,
      estimate,
    });
    if (options.length > count) options.pop();
    if (options.length === count) totalToBeat = options[count - 1].estimate;
  }
  return options;
}

/**
 * Sorts `options` by a one-guess lookahead: how well each part can be split by one of its own secrets. Part
 * sizes alone rank poorly, because the totals of equal-sized parts differ by several guesses, which is more
 * than the totals of the best options differ.
 */
export function rankByLookahead(secrets: readonly Code[], options: readonly GuessOption[]): GuessOption[] {
  return options
    .map((option) => ({ option, total: estimateLookaheadTotal(secrets, option.guess) }))
    .sort((a, b) => a.total - b.total)
    .map(({ option }) => option);
}

/**
 * Estimates the total for `secrets` if `guess` is played and each part is then split by its best own secret.
 */
function estimateLookaheadTotal(secrets: readonly Code[], guess: Code): number {
  let total = secrets.length;
  for (const [packedScore, part] of partitionSecrets(secrets, guess)) {
    if (packedScore === WINNING_SCORE) continue;
    total += part.length <= 2 ? getMinimumTotal(part.length) : rankByPartSizes(part, part, 1)[0].estimate;
  }
  return total;
}
