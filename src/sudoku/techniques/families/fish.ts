/**
 * Fish: N rows (the *base* lines) whose candidates for a digit lie in N columns (the *cover* lines), or the
 * same with rows and columns swapped.
 */

import { getDigitMask } from '../../grid/grid.ts';
import { BIT_INDEXES, findLockedSets } from '../model/bit-masks.ts';
import {
  type CandidateIndex,
  getUnitCellMask,
  listCandidates,
  listUnitCells,
  memoizeByIndex,
} from '../model/candidate-index.ts';
import { createDeduction, type Deduction } from '../model/deduction.ts';
import type { TechniqueMethod } from '../model/technique-method.ts';

/**
 * The unit indexes of the first row and the first column. A cell's index within its row is its column
 * index, and its index within its column is its row index.
 */
const FIRST_ROW_UNIT = 0;
const FIRST_COLUMN_UNIT = 9;

/** The candidate cells of `digit` in each of the nine rows, or in each of the nine columns. */
export interface DigitLines {
  digit: number;
  /** The unit index of the first line: `FIRST_ROW_UNIT` or `FIRST_COLUMN_UNIT`. */
  firstUnit: number;
  /** Indexed by line (0 to 8): the 9-bit mask of the line's cells that have `digit` as a candidate. */
  locationMasks: number[];
}

/** A fish in a `DigitLines`. Each field is a 9-bit mask of those lines or of the perpendicular lines. */
export interface Fish {
  /** The base lines, each of which must contain the digit. */
  bases: number;
  /** The cover lines: the perpendicular lines that contain the base lines' candidates, except for fins. */
  covers: number;
  /** The digit is eliminated where `eliminationLines` intersect the cover lines in `eliminationCovers`. */
  eliminationLines: number;
  eliminationCovers: number;
}

/**
 * Returns a method that finds fish with `size` base lines. A deduction's `units` are the base lines, then the
 * cover lines.
 */
export const createFishMethod = (size: number): TechniqueMethod => ({
  findDeductions(index) {
    const deductions: Deduction[] = [];
    for (const lines of listDigitLines(index)) {
      for (const { selectionMask, unionMask } of findLockedSets(lines.locationMasks, 0, size)) {
        deductions.push(
          createFishDeduction(index, lines, {
            bases: selectionMask,
            covers: unionMask,
            eliminationLines: ~selectionMask & 511,
            eliminationCovers: unionMask,
          }),
        );
      }
    }
    return deductions;
  },
});

/**
 * Returns two `DigitLines` per digit, one for the rows and one for the columns. Memoized for the last
 * `index`.
 */
export const listDigitLines = memoizeByIndex((index): DigitLines[] => {
  const digitLines: DigitLines[] = [];
  for (let digit = 1; digit <= 9; digit++) {
    for (const firstUnit of [FIRST_ROW_UNIT, FIRST_COLUMN_UNIT]) {
      digitLines.push({
        digit,
        firstUnit,
        locationMasks: BIT_INDEXES[511].map((line) => getUnitCellMask(index, firstUnit + line, digit)),
      });
    }
  }
  return digitLines;
});

/** Returns the deduction for `pattern`, a plain, finned or sashimi fish of `digit`. */
export function createFishDeduction(
  index: CandidateIndex,
  { digit, firstUnit, locationMasks }: DigitLines,
  pattern: Fish,
): Deduction {
  const bases = BIT_INDEXES[pattern.bases].map((line) => firstUnit + line);
  const covers = BIT_INDEXES[pattern.covers].map(
    (line) => (firstUnit === FIRST_ROW_UNIT ? FIRST_COLUMN_UNIT : FIRST_ROW_UNIT) + line,
  );
  const cells = bases.flatMap((unit) => listUnitCells(unit, locationMasks[unit - firstUnit]));
  const eliminationCells = BIT_INDEXES[pattern.eliminationLines].flatMap((line) =>
    listUnitCells(firstUnit + line, pattern.eliminationCovers),
  );
  return createDeduction({
    eliminations: listCandidates(index, eliminationCells, getDigitMask(digit)),
    units: [...bases, ...covers],
    cells,
    candidates: listCandidates(index, cells, getDigitMask(digit)),
    premises: bases.map((unit) => ({ unit, digit })),
  });
}
