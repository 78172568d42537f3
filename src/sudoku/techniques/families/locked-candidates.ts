/** Locked candidates: a digit whose candidates in one unit all lie in its intersection with another unit. */

import { getDigitMask } from '../../grid/grid.ts';
import { BIT_COUNTS } from '../model/bit-masks.ts';
import { BOX_LINE_INTERSECTIONS } from '../model/box-line-intersections.ts';
import {
  type CandidateIndex,
  getUnitCellMask,
  listCandidates,
  listUnitCells,
} from '../model/candidate-index.ts';
import { createDeduction, type Deduction } from '../model/deduction.ts';
import type { TechniqueMethod } from '../model/technique-method.ts';

/** The intersection of a box and a line, with one of the two units chosen as the base. */
interface DirectedIntersection {
  /** The unit in which the digit is confined to the intersection. */
  baseUnit: number;
  /** The intersection, as a 9-bit mask of the cells of `baseUnit`. */
  baseLocationMask: number;
  /** The unit from whose other cells the digit is eliminated. */
  coverUnit: number;
  /** The intersection, as a 9-bit mask of the cells of `coverUnit`. */
  coverLocationMask: number;
}

/** Pointing: finds a digit whose candidates in a box are confined to one line. */
export const pointingMethod = createLockedCandidatesMethod(
  BOX_LINE_INTERSECTIONS.map(({ box, boxCellMask, line, lineCellMask }) => ({
    baseUnit: box,
    baseLocationMask: boxCellMask,
    coverUnit: line,
    coverLocationMask: lineCellMask,
  })),
);

/** Claiming: finds a digit whose candidates in a line are confined to one box. */
export const claimingMethod = createLockedCandidatesMethod(
  BOX_LINE_INTERSECTIONS.map(({ box, boxCellMask, line, lineCellMask }) => ({
    baseUnit: line,
    baseLocationMask: lineCellMask,
    coverUnit: box,
    coverLocationMask: boxCellMask,
  })),
);

function createLockedCandidatesMethod(intersections: readonly DirectedIntersection[]): TechniqueMethod {
  return {
    findDeductions(index) {
      const deductions: Deduction[] = [];
      for (const intersection of intersections) {
        for (let digit = 1; digit <= 9; digit++) {
          const locationMask = getUnitCellMask(index, intersection.baseUnit, digit);
          if (locationMask & ~intersection.baseLocationMask || BIT_COUNTS[locationMask] < 2) continue;
          const eliminationMask =
            getUnitCellMask(index, intersection.coverUnit, digit) & ~intersection.coverLocationMask;
          if (eliminationMask)
            deductions.push(createLockedDeduction(index, intersection, digit, eliminationMask));
        }
      }
      return deductions;
    },
  };
}

function createLockedDeduction(
  index: CandidateIndex,
  { baseUnit, coverUnit }: DirectedIntersection,
  digit: number,
  eliminationMask: number,
): Deduction {
  const cells = listUnitCells(baseUnit, getUnitCellMask(index, baseUnit, digit));
  return createDeduction({
    eliminations: listCandidates(index, listUnitCells(coverUnit, eliminationMask), getDigitMask(digit)),
    focusUnits: [baseUnit],
    units: [baseUnit, coverUnit],
    cells,
    candidates: listCandidates(index, cells, getDigitMask(digit)),
    premises: [{ unit: baseUnit, digit }],
  });
}
