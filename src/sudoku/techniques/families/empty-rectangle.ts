/**
 * The empty rectangle: a digit's candidates in a box all lie on one row and one column, and a line outside
 * the box has exactly two cells for the digit. The pattern is a chain of three links, in which the box's
 * candidates on the row and on the column form two groups.
 */

import { getDigitMask, UNITS, UNITS_BY_CELL } from '../../grid/grid.ts';
import { BIT_COUNTS, BIT_INDEXES } from '../model/bit-masks.ts';
import { BOX_LINE_INTERSECTIONS, type BoxLineIntersection } from '../model/box-line-intersections.ts';
import {
  type CandidateIndex,
  getUnitCellMask,
  listCandidates,
  listUnitCells,
} from '../model/candidate-index.ts';
import type { Deduction } from '../model/deduction.ts';
import type { TechniqueMethod } from '../model/technique-method.ts';
import { createChainDeduction } from './chains.ts';

/** A row and a column through one box. The chain enters the box along `entry` and leaves along `exit`. */
interface Cross {
  entry: BoxLineIntersection;
  exit: BoxLineIntersection;
}

/** Indexed by box (0 to 8): every pair of a row and a column through the box, in both directions. */
const CROSSES_BY_BOX = Array.from({ length: 9 }, (_, box): Cross[] => {
  const intersections = BOX_LINE_INTERSECTIONS.filter((intersection) => intersection.box === 18 + box);
  return intersections.flatMap((entry) =>
    intersections.filter(({ line }) => line < 9 !== entry.line < 9).map((exit) => ({ entry, exit })),
  );
});

/**
 * Indexed by a 9-bit mask of a box's cells: the indexes in `CROSSES_BY_BOX[box]` of the crosses that cover
 * those cells. The indexes are the same for every box. Cells that all lie on one line are excluded, because
 * they match pointing, a simpler technique.
 */
const COVERING_CROSS_INDEXES = BIT_INDEXES.map((_, locationMask) =>
  [...CROSSES_BY_BOX[0].keys()].filter((crossIndex) => {
    const { entry, exit } = CROSSES_BY_BOX[0][crossIndex];
    return (
      !(locationMask & ~(entry.boxCellMask | exit.boxCellMask)) &&
      locationMask & ~entry.boxCellMask &&
      locationMask & ~exit.boxCellMask
    );
  }),
);

/** Empty rectangle: finds a digit confined to a row and a column in a box, and to two cells in a line. */
export const emptyRectangleMethod: TechniqueMethod = {
  findDeductions(index) {
    const deductions: Deduction[] = [];
    for (let digit = 1; digit <= 9; digit++) {
      for (let box = 0; box < 9; box++) {
        for (const crossIndex of COVERING_CROSS_INDEXES[getUnitCellMask(index, 18 + box, digit)])
          collectDeductions(index, CROSSES_BY_BOX[box][crossIndex], digit, deductions);
      }
    }
    return deductions;
  },
};

/** Appends to `deductions` each empty rectangle for `digit` that enters by `entry` and leaves by `exit`. */
function collectDeductions(
  index: CandidateIndex,
  { entry, exit }: Cross,
  digit: number,
  deductions: Deduction[],
): void {
  const { box } = entry;
  for (const location of BIT_INDEXES[getUnitCellMask(index, entry.line, digit) & ~entry.lineCellMask]) {
    const nearCell = UNITS[entry.line][location];
    // The line with two candidate cells intersects `entry.line` at `nearCell`, so it is parallel to
    // `exit.line`.
    const line = UNITS_BY_CELL[nearCell][exit.line < 9 ? 0 : 1];
    const pairMask = getUnitCellMask(index, line, digit);
    const farLocationMask = pairMask & ~exit.lineCellMask;
    if (BIT_COUNTS[pairMask] !== 2 || !farLocationMask) continue;
    const eliminations = listCandidates(
      index,
      listUnitCells(exit.line, farLocationMask),
      getDigitMask(digit),
    );
    if (!eliminations.length) continue;

    const locationMask = getUnitCellMask(index, box, digit);
    const claimCells = [
      listUnitCells(line, farLocationMask),
      [nearCell],
      listUnitCells(box, locationMask & entry.boxCellMask),
      listUnitCells(box, locationMask & ~entry.boxCellMask),
    ];
    const claims = claimCells.map((cells) => ({ cells, digit }));
    const premises = [line, box].map((unit) => ({ unit, digit }));
    deductions.push({ ...createChainDeduction(claims, premises, eliminations), focusUnits: [box] });
  }
}
