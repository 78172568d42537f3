/**
 * The grid's geometry, and the terms that all Sudoku code uses.
 *
 * - A *cell* is an index from 0 to 80, in row-major order. Players call cell 0 `r1c1`.
 * - A *unit* is a row (0 to 8), a column (9 to 17) or a box (18 to 26). A *line* is a row or a column.
 * - A cell's *peers* are the 20 other cells that share a unit with the cell.
 * - A *digit mask* is a number in which bit `d - 1` represents digit `d`. Candidates and notes are digit masks.
 */

/** The digits of the 81 cells in row-major order, with 0 for an empty cell. */
export type Grid = Uint8Array;

/** All cell indexes, 0 to 80. */
export const CELLS: readonly number[] = Array.from({ length: 81 }, (_, cell) => cell);

/** All digits that a cell can hold, in ascending order. */
export const DIGITS: readonly number[] = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/** Returns the index (0 to 8) of the row that contains `cell`. */
export const getRowIndex = (cell: number): number => Math.floor(cell / 9);

/** Returns the index (0 to 8) of the column that contains `cell`. */
export const getColumnIndex = (cell: number): number => cell % 9;

/** Returns the index (0 to 8, in row-major order) of the box that contains `cell`. */
export const getBoxIndex = (cell: number): number =>
  Math.floor(cell / 27) * 3 + Math.floor(getColumnIndex(cell) / 3);

/** Indexed by cell: the three units that contain the cell, as `[row, column, box]`. */
export const UNITS_BY_CELL: readonly (readonly number[])[] = CELLS.map((cell) => [
  getRowIndex(cell),
  9 + getColumnIndex(cell),
  18 + getBoxIndex(cell),
]);

/** Indexed by unit: the unit's nine cells, in ascending order. */
export const UNITS: readonly (readonly number[])[] = Array.from({ length: 27 }, (_, unit) =>
  CELLS.filter((cell) => UNITS_BY_CELL[cell].includes(unit)),
);

/** Returns whether `a` and `b` are different cells that share a row, a column or a box. */
export const arePeers = (a: number, b: number): boolean =>
  a !== b &&
  (getRowIndex(a) === getRowIndex(b) ||
    getColumnIndex(a) === getColumnIndex(b) ||
    getBoxIndex(a) === getBoxIndex(b));

/** Indexed by cell: the cell's 20 peers, in ascending order. */
export const PEERS: readonly (readonly number[])[] = CELLS.map((cell) =>
  CELLS.filter((otherCell) => arePeers(cell, otherCell)),
);

/** The digit mask that contains all nine digits. */
export const ALL_DIGITS_MASK = 0b111_111_111;

/** Returns the digit mask that contains only `digit`. */
export const getDigitMask = (digit: number): number => 1 << (digit - 1);

/** Returns the digits in `digitMask`, in ascending order. */
export const listDigits = (digitMask: number): number[] =>
  DIGITS.filter((digit) => digitMask & getDigitMask(digit));

/** Returns the name that players see for `cell`: `r1c1` to `r9c9`. */
export const getCellName = (cell: number): string => `r${getRowIndex(cell) + 1}c${getColumnIndex(cell) + 1}`;

/** Indexed by cell: the name that players see, `r1c1` to `r9c9`. */
export const CELL_NAMES: readonly string[] = CELLS.map(getCellName);

const UNIT_TYPES = ['row', 'column', 'box'] as const;

/** Returns the type of `unit`: `row`, `column` or `box`. */
export const getUnitType = (unit: number): (typeof UNIT_TYPES)[number] => UNIT_TYPES[Math.floor(unit / 9)];

/** Returns the name that players see for `unit`, such as `row 1`, `column 5` or `box 9`. */
export const getUnitName = (unit: number): string => `${getUnitType(unit)} ${(unit % 9) + 1}`;

/**
 * Parses the first 81 characters of `text` without validation: any character but 1 to 9 is an empty cell. Use
 * this only for text that the application serialized. User input is parsed by `formats/`.
 */
export function parseGrid(text: string): Grid {
  const grid = new Uint8Array(81);
  for (let cell = 0; cell < 81; cell++) {
    const digit = text.charCodeAt(cell) - 48;
    if (digit >= 1 && digit <= 9) grid[cell] = digit;
  }
  return grid;
}

/** Serializes `grid` as 81 characters, with `.` for an empty cell. */
export function serializeGrid(grid: Grid): string {
  const charCodes = new Array<number>(81);
  for (let cell = 0; cell < 81; cell++) charCodes[cell] = grid[cell] ? 48 + grid[cell] : 46;
  return String.fromCharCode(...charCodes);
}

/** Returns the first pair of peers that hold the same digit in `grid`, or `undefined` if there is none. */
export function findConflict(grid: Grid): [number, number] | undefined {
  for (const cell of CELLS) {
    if (!grid[cell]) continue;
    const peer = PEERS[cell].find((otherCell) => grid[otherCell] === grid[cell]);
    if (peer !== undefined) return [cell, peer];
  }
  return undefined;
}
