/**
 * Places singles without building deductions: the generators and the grader need only the resulting position.
 */

import { getDigitMask, UNITS } from '../../grid/grid.ts';
import { BIT_COUNTS, getSingleDigit } from '../model/bit-masks.ts';
import { type Position, placeDigit } from '../model/position.ts';

/** A function that returns the mask of the digits that one kind of single can place in `unit`. */
type UnitSinglesFinder = (position: Position, unit: number) => number;

/** Returns the mask of the digits that have exactly one candidate cell in `unit`. */
export const getHiddenSingleMask: UnitSinglesFinder = ({ candidates }, unit) => {
  const cells = UNITS[unit];
  let seenOnce = 0;
  let seenTwice = 0;
  for (let index = 0; index < 9; index++) {
    seenTwice |= seenOnce & candidates[cells[index]];
    seenOnce |= candidates[cells[index]];
  }
  return seenOnce & ~seenTwice;
};

/** Returns the mask of the digit missing from `unit` if the unit has exactly one empty cell, else 0. */
export const getFullHouseMask: UnitSinglesFinder = ({ digits, candidates }, unit) => {
  let emptyCell = -1;
  for (const cell of UNITS[unit]) {
    if (digits[cell]) continue;
    if (emptyCell >= 0) return 0;
    emptyCell = cell;
  }
  return emptyCell >= 0 && BIT_COUNTS[candidates[emptyCell]] === 1 ? candidates[emptyCell] : 0;
};

/** Returns the first cell of `unit` that has `digit` as a candidate. Such a cell must exist. */
export function findCandidateCell({ candidates }: Position, unit: number, digit: number): number {
  let index = 0;
  while (!(candidates[UNITS[unit][index]] & getDigitMask(digit))) index++;
  return UNITS[unit][index];
}

/** Places the singles that `findSingles` reports in `position`, until none remains. */
export function placeUnitSingles(position: Position, findSingles: UnitSinglesFinder): void {
  while (runUnitSinglesPass(position, findSingles));
}

/** Places naked and hidden singles in `position` until none remains. */
export function placeAllSingles(position: Position): void {
  while (runNakedSinglesPass(position) || runUnitSinglesPass(position, getHiddenSingleMask));
}

/** Iterates once over the cells of `position`, placing naked singles. Returns whether any was placed. */
function runNakedSinglesPass(position: Position): boolean {
  const { candidates } = position;
  let hasPlaced = false;
  for (let cell = 0; cell < 81; cell++) {
    if (BIT_COUNTS[candidates[cell]] !== 1) continue;
    placeDigit(position, cell, getSingleDigit(candidates[cell]));
    hasPlaced = true;
  }
  return hasPlaced;
}

/**
 * Iterates once over the units of `position`, placing at most one single from `findSingles` in each. Returns
 * whether any was placed.
 */
function runUnitSinglesPass(position: Position, findSingles: UnitSinglesFinder): boolean {
  let hasPlaced = false;
  for (let unit = 0; unit < 27; unit++) {
    const digitMask = findSingles(position, unit);
    if (!digitMask) continue;
    const digit = getSingleDigit(digitMask & -digitMask);
    placeDigit(position, findCandidateCell(position, unit, digit), digit);
    hasPlaced = true;
  }
  return hasPlaced;
}
