import { UNITS, UNITS_BY_CELL } from '../../grid/grid.ts';

/** The three cells that a box shares with a row or a column, as a 9-bit cell mask within each of the two units. */
export interface BoxLineIntersection {
  box: number;
  boxCellMask: number;
  line: number;
  lineCellMask: number;
}

/** Returns the cell mask, within `unit`, of the cells that `unit` shares with `otherUnit`. */
const getIntersectionMask = (unit: number, otherUnit: number): number =>
  UNITS[unit].reduce(
    (cellMask, cell, cellOffset) =>
      UNITS_BY_CELL[cell].includes(otherUnit) ? cellMask | (1 << cellOffset) : cellMask,
    0,
  );

const LINES = [...UNITS.keys()].slice(0, 18);
const BOXES = [...UNITS.keys()].slice(18);

/** All 54 intersections of a box with a row or a column, ordered by box. */
export const BOX_LINE_INTERSECTIONS: readonly BoxLineIntersection[] = BOXES.flatMap((box) =>
  LINES.filter((line) => getIntersectionMask(box, line)).map(
    (line): BoxLineIntersection => ({
      box,
      boxCellMask: getIntersectionMask(box, line),
      line,
      lineCellMask: getIntersectionMask(line, box),
    }),
  ),
);
