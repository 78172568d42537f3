/**
 * A position that supports tentative placements and undo, for forcing chains.
 *
 * A *constraint* is a cell, or a digit in a unit. Each of the 324 constraints must be satisfied by exactly
 * one of its candidates. A constraint with one remaining candidate is a naked or hidden single, and a
 * constraint with none is a contradiction. A candidate's id is `cell * 9 + digit - 1`.
 */

import { UNITS_BY_CELL } from '../../grid/grid.ts';
import { BIT_INDEXES } from '../model/bit-masks.ts';
import type { Candidate, Premise } from '../model/deduction.ts';
import type { Position } from '../model/position.ts';

const CANDIDATE_COUNT = 81 * 9;
const CONSTRAINT_COUNT = 81 + 27 * 9;

/**
 * Indexed by candidate id: the candidate's four constraints (its cell, and its digit in each of three units).
 */
export const CONSTRAINTS_BY_CANDIDATE: readonly (readonly number[])[] = Array.from(
  { length: CANDIDATE_COUNT },
  (_, id) => {
    const cell = Math.floor(id / 9);
    return [cell, ...UNITS_BY_CELL[cell].map((unit) => 81 + unit * 9 + (id % 9))];
  },
);

/** Returns the cell and the digit of the candidate `id`. */
export const toCandidate = (id: number): Candidate => ({ cell: Math.floor(id / 9), digit: (id % 9) + 1 });

/** Converts the index `constraint` to a deduction's premise: a cell, or a digit in a unit. */
export const toPremise = (constraint: number): Premise =>
  constraint < 81
    ? { cell: constraint }
    : { unit: Math.floor((constraint - 81) / 9), digit: (constraint % 9) + 1 };

/** A position with a stack of tentative placements. Callers may read the fields but must not modify them. */
export class TrialPosition {
  /** The ids of all candidates of the initial position. */
  readonly candidateIds: number[] = [];
  /** Indexed by constraint: the ids of the constraint's candidates in the initial position. */
  readonly idsByConstraint = Array.from({ length: CONSTRAINT_COUNT }, (): number[] => []);
  /** The ids of the placed candidates, in placement order. */
  readonly placedIds: number[] = [];
  /** Indexed by constraint: the index in `placedIds` of the candidate that satisfies it, or -1. */
  readonly satisfiedAt = new Int8Array(CONSTRAINT_COUNT).fill(-1);
  /** Indexed by constraint: the number of its candidates that have not been eliminated. */
  readonly remainingCounts = new Uint8Array(CONSTRAINT_COUNT);
  /**
   * Indexed by candidate id: the length of `placedIds` when the candidate was eliminated, or 0 if it remains.
   */
  readonly eliminatedAt = new Uint8Array(CANDIDATE_COUNT);
  /** The ids of the eliminated candidates, in elimination order. */
  readonly #eliminatedIds: number[] = [];

  constructor({ candidates }: Position) {
    for (let cell = 0; cell < 81; cell++) {
      for (const digitIndex of BIT_INDEXES[candidates[cell]]) this.candidateIds.push(cell * 9 + digitIndex);
    }
    for (const id of this.candidateIds) {
      for (const constraint of CONSTRAINTS_BY_CANDIDATE[id])
        this.remainingCounts[constraint] = this.idsByConstraint[constraint].push(id);
    }
  }

  /**
   * Places the candidate `id`. Returns the unsatisfied constraints that it reduces to one candidate or none.
   */
  placeCandidate(id: number): number[] {
    const { remainingCounts, satisfiedAt, eliminatedAt } = this;
    const placementCount = this.placedIds.push(id);
    for (const constraint of CONSTRAINTS_BY_CANDIDATE[id]) satisfiedAt[constraint] = placementCount - 1;

    const narrowedConstraints: number[] = [];
    for (const satisfiedConstraint of CONSTRAINTS_BY_CANDIDATE[id]) {
      for (const conflictingId of this.idsByConstraint[satisfiedConstraint]) {
        if (conflictingId === id || eliminatedAt[conflictingId]) continue;
        eliminatedAt[conflictingId] = placementCount;
        this.#eliminatedIds.push(conflictingId);
        for (const constraint of CONSTRAINTS_BY_CANDIDATE[conflictingId]) {
          if (--remainingCounts[constraint] <= 1 && satisfiedAt[constraint] < 0)
            narrowedConstraints.push(constraint);
        }
      }
    }
    return narrowedConstraints;
  }

  /** Undoes the latest placements until `placementCount` remain. */
  undoPlacements(placementCount: number): void {
    const eliminatedIds = this.#eliminatedIds;
    while (
      eliminatedIds.length &&
      this.eliminatedAt[eliminatedIds[eliminatedIds.length - 1]] > placementCount
    ) {
      const id = eliminatedIds.pop() as number;
      this.eliminatedAt[id] = 0;
      for (const constraint of CONSTRAINTS_BY_CANDIDATE[id]) this.remainingCounts[constraint]++;
    }
    while (this.placedIds.length > placementCount) {
      for (const constraint of CONSTRAINTS_BY_CANDIDATE[this.placedIds.pop() as number])
        this.satisfiedAt[constraint] = -1;
    }
  }

  /** Returns the id of the first candidate of `constraint` that has not been eliminated, or -1. */
  findRemainingCandidate(constraint: number): number {
    for (const id of this.idsByConstraint[constraint]) if (!this.eliminatedAt[id]) return id;
    return -1;
  }
}
