/**
 * Partitions the possible secrets by a guess. Each part holds the secrets that give the guess the same score.
 */

import { type Code, computePackedScore, type PackedScore, WINNING_SCORE } from '../scoring/score.ts';

/** Returns the `secrets` against which `guess` scores `packedScore`. */
export function filterByScore(secrets: readonly Code[], guess: Code, packedScore: PackedScore): Code[] {
  return secrets.filter((secret) => computePackedScore(secret, guess) === packedScore);
}

/** Groups `secrets` by the packed score of `guess` against each secret. The map has no empty parts. */
export function partitionSecrets(secrets: readonly Code[], guess: Code): Map<PackedScore, Code[]> {
  const parts = new Map<PackedScore, Code[]>();
  for (const secret of secrets) {
    const packedScore = computePackedScore(secret, guess);
    const part = parts.get(packedScore);
    if (part) part.push(secret);
    else parts.set(packedScore, [secret]);
  }
  return parts;
}

/** Returns the size of each part into which `guess` splits `secrets`, indexed by packed score. */
export function getPartSizes(secrets: readonly Code[], guess: Code): Int32Array {
  const counts = new Int32Array(WINNING_SCORE + 1);
  for (const secret of secrets) counts[computePackedScore(secret, guess)]++;
  return counts;
}

/**
 * A scratch buffer shared by all calls of `computePartitionCost`, which is safe because that function never
 * yields.
 */
const sizeBuffer = new Int32Array(WINNING_SCORE + 1);

/**
 * Returns the cost of partitioning `secrets` by `guess`, without building the parts. Each secret adds
 * `getPenalty(size)`, where `size` is the number of secrets already in its part; the penalty must not be
 * negative. Returns the partial sum as soon as it exceeds `limit`, so that a poor guess is rejected early.
 */
export function computePartitionCost(
  secrets: readonly Code[],
  guess: Code,
  getPenalty: (size: number) => number,
  limit = Number.POSITIVE_INFINITY,
): number {
  // A loop resets the buffer because calling `fill` costs more than scoring a few secrets.
  for (let packedScore = 0; packedScore <= WINNING_SCORE; packedScore++) sizeBuffer[packedScore] = 0;
  let sum = 0;
  for (let index = 0; index < secrets.length && sum <= limit; index++) {
    sum += getPenalty(sizeBuffer[computePackedScore(secrets[index], guess)]++);
  }
  return sum;
}
