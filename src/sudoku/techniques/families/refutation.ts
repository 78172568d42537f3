/** Proof by contradiction: assumes a candidate, then places singles until a constraint has no candidate. */

import { BIT_COUNTS } from '../model/bit-masks.ts';
import type { ForcingProof } from '../model/deduction.ts';
import { CONSTRAINTS_BY_CANDIDATE, type TrialPosition, toCandidate, toPremise } from './trial-position.ts';

/**
 * The maximum placements in a trial: a proof's two 32-bit masks have one bit per placement. A puzzle with a
 * unique solution has at most 64 empty cells.
 */
const MAX_PLACEMENTS = 64;

/**
 * The maximum number of placement sets that `refuteWithinLimit` tests, which takes about a millisecond. Only
 * searches for proofs of about ten or more placements reach the limit.
 */
const MAX_ATTEMPTS = 4000;

/** A constraint with one candidate (a single) or none (a contradiction), and the placements that prove it. */
interface Implication {
  constraint: number;
  /**
   * The mask of the required placements, by index in the trial: 0 to 31 in `lowMask`, 32 to 63 in `highMask`.
   */
  lowMask: number;
  highMask: number;
  /** Twice the number of required placements, plus 1 for a single, which does not yet complete the proof. */
  cost: number;
}

const countBits = (bits: number): number =>
  BIT_COUNTS[bits & 511] +
  BIT_COUNTS[(bits >>> 9) & 511] +
  BIT_COUNTS[(bits >>> 18) & 511] +
  BIT_COUNTS[bits >>> 27];

/**
 * Returns a proof that the candidate `assumedId` is false, or `undefined` if singles lead to no
 * contradiction within `MAX_PLACEMENTS`.
 * If `allowedIds` is passed, places only those singles. Like Dijkstra's algorithm, always
 * expands the implication with the lowest cost, so the proof is short but not always the shortest. The
 * placements remain in `trial` afterwards.
 */
export function refuteCandidate(
  trial: TrialPosition,
  assumedId: number,
  allowedIds?: readonly number[],
): ForcingProof | undefined {
  /** Indexed by placement: the implication that forced the placement, with the placement's own bit set. */
  const proofs: Implication[] = [];
  const queue: Implication[] = [];
  function applyPlacement(id: number, { constraint, lowMask, highMask, cost }: Implication): void {
    const placementIndex = proofs.length;
    proofs.push({
      constraint,
      lowMask: placementIndex < 32 ? lowMask | (1 << placementIndex) : lowMask,
      highMask: placementIndex < 32 ? highMask : highMask | (1 << (placementIndex - 32)),
      cost,
    });
    for (const narrowedConstraint of trial.placeCandidate(id))
      queue.push(createImplication(trial, proofs, narrowedConstraint));
  }

  trial.undoPlacements(0);
  applyPlacement(assumedId, { constraint: -1, lowMask: 0, highMask: 0, cost: 0 });
  while (queue.length && proofs.length < MAX_PLACEMENTS) {
    const implication = removeCheapest(queue);
    if (implication.cost % 2 === 0) return createForcingProof(trial, proofs, implication);
    const singleId = trial.findRemainingCandidate(implication.constraint);
    if (
      singleId >= 0 &&
      trial.satisfiedAt[implication.constraint] < 0 &&
      (!allowedIds || allowedIds.includes(singleId))
    )
      applyPlacement(singleId, implication);
  }
  return undefined;
}

/** Removes and returns the implication with the lowest `cost`. Does not preserve the order of `queue`. */
function removeCheapest(queue: Implication[]): Implication {
  let cheapestIndex = 0;
  for (let index = 1; index < queue.length; index++) {
    if (queue[index].cost < queue[cheapestIndex].cost) cheapestIndex = index;
  }
  const cheapest = queue[cheapestIndex];
  queue[cheapestIndex] = queue[queue.length - 1];
  queue.pop();
  return cheapest;
}

/**
 * Returns the implication for `constraint`. Attributes each of the constraint's eliminated candidates to the
 * placement whose entry in `proofs` adds the fewest placements to the result.
 */
function createImplication(trial: TrialPosition, proofs: Implication[], constraint: number): Implication {
  let lowMask = 0;
  let highMask = 0;
  let proofSize = 0;
  for (const id of trial.idsByConstraint[constraint]) {
    if (!trial.eliminatedAt[id]) continue;
    let cause = proofs[0];
    proofSize = MAX_PLACEMENTS + 1;
    for (const sharedConstraint of CONSTRAINTS_BY_CANDIDATE[id]) {
      if (trial.satisfiedAt[sharedConstraint] < 0) continue;
      const proof = proofs[trial.satisfiedAt[sharedConstraint]];
      const unionSize = countBits(lowMask | proof.lowMask) + countBits(highMask | proof.highMask);
      if (unionSize >= proofSize) continue;
      proofSize = unionSize;
      cause = proof;
    }
    lowMask |= cause.lowMask;
    highMask |= cause.highMask;
  }
  return { constraint, lowMask, highMask, cost: proofSize * 2 + trial.remainingCounts[constraint] };
}

/**
 * Returns the proof of a contradiction at `constraint`, with only the placements in `lowMask` and `highMask`.
 */
function createForcingProof(
  { placedIds }: TrialPosition,
  proofs: Implication[],
  { constraint, lowMask, highMask }: Implication,
): ForcingProof {
  const placements = [];
  for (let placementIndex = 1; placementIndex < placedIds.length; placementIndex++) {
    if (!((placementIndex < 32 ? lowMask >>> placementIndex : highMask >>> (placementIndex - 32)) & 1))
      continue;
    const { cell, digit } = toCandidate(placedIds[placementIndex]);
    placements.push({ cell, digit, premise: toPremise(proofs[placementIndex].constraint) });
  }
  return { assumption: toCandidate(placedIds[0]), placements, contradiction: toPremise(constraint) };
}

/**
 * Returns a proof that the candidate `assumedId` is false, with at most `maxPlacements` placements after the
 * assumption, or `undefined`. Enumerates the sets of placements, up to `MAX_ATTEMPTS`.
 */
export function refuteWithinLimit(
  trial: TrialPosition,
  assumedId: number,
  maxPlacements: number,
): ForcingProof | undefined {
  let attemptCount = 0;
  /** The singles in order of discovery. They are placed only in this order, so each set is tested once. */
  const singleIds = [assumedId];

  /**
   * Places `singleIds[singleIndex]` and recursively tests later singles. Returns true on a contradiction;
   * otherwise undoes the placement and returns false.
   */
  function searchForContradiction(singleIndex: number): boolean {
    const [placementCount, singleCount] = [trial.placedIds.length, singleIds.length];
    for (const constraint of trial.placeCandidate(singleIds[singleIndex])) {
      const singleId = trial.findRemainingCandidate(constraint);
      if (singleId < 0) return true;
      if (placementCount < maxPlacements && !singleIds.includes(singleId)) singleIds.push(singleId);
    }
    for (
      let nextIndex = singleIndex + 1;
      placementCount < maxPlacements && nextIndex < singleIds.length && ++attemptCount < MAX_ATTEMPTS;
      nextIndex++
    ) {
      if (searchForContradiction(nextIndex)) return true;
    }
    singleIds.length = singleCount;
    trial.undoPlacements(placementCount);
    return false;
  }

  trial.undoPlacements(0);
  return searchForContradiction(0) ? refuteCandidate(trial, assumedId, [...trial.placedIds]) : undefined;
}
