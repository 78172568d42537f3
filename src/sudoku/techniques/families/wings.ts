/**
 * XY-Wing and XYZ-Wing: each candidate of a *pivot* cell either is the digit Z, or forces Z into one of two
 * bivalue peers, the *pincers*.
 */

import { ALL_DIGITS_MASK, CELLS, UNITS_BY_CELL } from '../../grid/grid.ts';
import { BIT_COUNTS, getSingleDigit } from '../model/bit-masks.ts';
import {
  type CandidateIndex,
  listCandidates,
  listCommonPeers,
  PEER_MATRIX,
} from '../model/candidate-index.ts';
import { createDeduction, type Deduction, type Link } from '../model/deduction.ts';
import type { TechniqueMethod } from '../model/technique-method.ts';

/**
 * Returns a method that finds wings whose pincers have the candidates XZ and YZ, and whose pivot has XY
 * (`pivotSize` 2) or XYZ (`pivotSize` 3). A deduction's `cells` are the pivot, then the pincers.
 */
export const createWingMethod = (pivotSize: 2 | 3): TechniqueMethod => ({
  findDeductions(index) {
    const { candidates } = index;
    const deductions: Deduction[] = [];
    const bivalueCells = CELLS.filter((cell) => BIT_COUNTS[candidates[cell]] === 2);
    for (let pivot = 0; pivot < 81; pivot++) {
      const pivotMask = candidates[pivot];
      if (BIT_COUNTS[pivotMask] !== pivotSize) continue;
      const pincers = bivalueCells.filter(
        (cell) => PEER_MATRIX[pivot * 81 + cell] && BIT_COUNTS[candidates[cell] | pivotMask] === 3,
      );
      for (const first of pincers) {
        for (const second of pincers) {
          const z = candidates[first] & candidates[second];
          const xyMask = candidates[first] ^ candidates[second];
          if (first >= second || BIT_COUNTS[z] !== 1 || pivotMask !== (pivotSize === 2 ? xyMask : xyMask | z))
            continue;
          const deduction = createWingDeduction(index, [pivot, first, second], z);
          if (deduction) deductions.push(deduction);
        }
      }
    }
    return deductions;
  },
});

/**
 * Returns the deduction for the wing `cells`, or `undefined` if it eliminates nothing. One of the cells with
 * the candidate `zMask` must contain that digit, so the digit is eliminated from their common peers.
 */
function createWingDeduction(index: CandidateIndex, cells: number[], zMask: number): Deduction | undefined {
  const zCells = cells.filter((cell) => index.candidates[cell] & zMask);
  const eliminations = listCandidates(index, listCommonPeers(zCells), zMask);
  if (!eliminations.length) return undefined;
  return createDeduction({
    eliminations,
    focusUnits: [UNITS_BY_CELL[cells[0]][2]],
    cells,
    candidates: listCandidates(index, cells, ALL_DIGITS_MASK),
    premises: cells.map((cell) => ({ cell })),
    links: createWingLinks(index, cells, zMask),
  });
}

/**
 * Returns the links from `pivot` to each of `pincers` and on to the pincer's Z: the explanation's two cases.
 */
function createWingLinks(
  { candidates }: CandidateIndex,
  [pivot, ...pincers]: number[],
  zMask: number,
): Link[] {
  return pincers.flatMap((pincer) => {
    const digit = getSingleDigit(candidates[pincer] & ~zMask);
    const pincerClaim = { cells: [pincer], digit };
    return [
      { from: { cells: [pivot], digit }, to: pincerClaim, strong: false },
      { from: pincerClaim, to: { cells: [pincer], digit: getSingleDigit(zMask) }, strong: true },
    ];
  });
}
