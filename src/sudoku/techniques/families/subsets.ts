/** Subsets: N cells of one unit that must contain N particular digits. */

import { ALL_DIGITS_MASK, listDigits, UNITS } from '../../grid/grid.ts';
import { findLockedSets } from '../model/bit-masks.ts';
import { listCandidates, listUnitCells } from '../model/candidate-index.ts';
import { createDeduction, type Deduction } from '../model/deduction.ts';
import type { TechniqueMethod } from '../model/technique-method.ts';

/**
 * Returns a method that finds `size` cells of a unit with only `size` candidate digits in total, and
 * eliminates those digits from the unit's other cells.
 */
export const createNakedSubsetMethod = (size: number): TechniqueMethod => ({
  findDeductions(index) {
    const deductions: Deduction[] = [];
    const candidateMasks = [0, 0, 0, 0, 0, 0, 0, 0, 0];
    for (let unit = 0; unit < 27; unit++) {
      for (let location = 0; location < 9; location++)
        candidateMasks[location] = index.candidates[UNITS[unit][location]];
      for (const { selectionMask: locationMask, unionMask: digits } of findLockedSets(
        candidateMasks,
        0,
        size,
      )) {
        const cells = listUnitCells(unit, locationMask);
        deductions.push(
          createDeduction({
            focusUnits: [unit],
            eliminations: listCandidates(index, listUnitCells(unit, ~locationMask & 511), digits),
            units: [unit],
            cells,
            candidates: listCandidates(index, cells, digits),
            premises: cells.map((cell) => ({ cell })),
          }),
        );
      }
    }
    return deductions;
  },
});

/**
 * Returns a method that finds `size` digits confined to `size` cells of a unit, and eliminates all other
 * digits from those cells.
 */
export const createHiddenSubsetMethod = (size: number): TechniqueMethod => ({
  findDeductions(index) {
    const deductions: Deduction[] = [];
    for (let unit = 0; unit < 27; unit++) {
      for (const { selectionMask: digits, unionMask: locationMask } of findLockedSets(
        index.cellMasks,
        unit * 9,
        size,
      )) {
        const cells = listUnitCells(unit, locationMask);
        deductions.push(
          createDeduction({
            focusUnits: [unit],
            eliminations: listCandidates(index, cells, ALL_DIGITS_MASK & ~digits),
            units: [unit],
            cells,
            candidates: listCandidates(index, cells, digits),
            premises: listDigits(digits).map((digit) => ({ unit, digit })),
          }),
        );
      }
    }
    return deductions;
  },
});
