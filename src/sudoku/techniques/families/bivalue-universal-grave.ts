/**
 * BUG+1. In a *bivalue universal grave* (BUG), every empty cell has two candidates, and every candidate digit
 * has two cells in each unit. Such a position has no solution or several, because choosing the other
 * candidate in every cell turns one solution into another. So if eliminating one candidate would leave a BUG,
 * that candidate is correct.
 */

import {
  ALL_DIGITS_MASK,
  CELLS,
  DIGITS,
  getDigitMask,
  listDigits,
  PEERS,
  UNITS,
  UNITS_BY_CELL,
} from '../../grid/grid.ts';
import { BIT_COUNTS } from '../model/bit-masks.ts';
import { getUnitCellMask, listCandidates } from '../model/candidate-index.ts';
import { createDeduction } from '../model/deduction.ts';
import type { TechniqueMethod } from '../model/technique-method.ts';

/** BUG+1: finds the only cell with three candidates, when all other empty cells have two. */
export const bugPlusOneMethod: TechniqueMethod = {
  *findDeductions(index) {
    const { digits, candidates } = index;
    const nonBivalueCells = CELLS.filter((cell) => !digits[cell] && BIT_COUNTS[candidates[cell]] !== 2);
    const [cell] = nonBivalueCells;
    if (nonBivalueCells.length !== 1 || BIT_COUNTS[candidates[cell]] !== 3) return;

    const units = UNITS_BY_CELL[cell];
    const extraDigit = listDigits(candidates[cell]).find(
      (digit) => BIT_COUNTS[getUnitCellMask(index, units[0], digit)] === 3,
    );
    const isBugPlusOne = UNITS.every((_, unit) =>
      DIGITS.every((digit) => {
        const cellCount = BIT_COUNTS[getUnitCellMask(index, unit, digit)];
        return digit === extraDigit && units.includes(unit)
          ? cellCount === 3
          : cellCount === 0 || cellCount === 2;
      }),
    );
    if (!extraDigit || !isBugPlusOne) return;

    const emptyCells = CELLS.filter((gridCell) => !digits[gridCell]);
    yield createDeduction({
      eliminations: listCandidates(index, nonBivalueCells, ~getDigitMask(extraDigit)),
      units: [...units],
      cells: nonBivalueCells,
      candidates: listCandidates(index, emptyCells, ALL_DIGITS_MASK),
      circledCandidates: listCandidates(index, [cell, ...PEERS[cell]], getDigitMask(extraDigit)),
      premises: emptyCells.map((gridCell) => ({ cell: gridCell })),
    });
  },
};
