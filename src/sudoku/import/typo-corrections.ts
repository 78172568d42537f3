/** Finds single-given corrections for a mistyped puzzle that has no solution or multiple solutions. */
import type { Task } from '../../core/task.ts';
import { CELLS, DIGITS, type Grid, getColumnIndex, getRowIndex, PEERS } from '../grid/grid.ts';
import { createSolveTask } from '../solver/solve.ts';

/** A change to one given after which the puzzle has exactly one solution. */
export interface TypoCorrection {
  /** The cell whose given is changed or added, or that a given is moved from. */
  cell: number;
  /** The corrected puzzle. */
  puzzle: Grid;
  /** The solution of the corrected puzzle. */
  solution: Grid;
}

/** The minimum number of givens of any puzzle with a unique solution. */
export const MIN_GIVEN_COUNT = 17;

/**
 * The symmetries common in published layouts, each as a map from a cell to its image: the 180° rotation and the
 * four reflections.
 */
const SYMMETRIES: ((cell: number) => number)[] = [
  (cell) => 80 - cell,
  (cell) => getRowIndex(cell) * 9 + 8 - getColumnIndex(cell),
  (cell) => (8 - getRowIndex(cell)) * 9 + getColumnIndex(cell),
  (cell) => getColumnIndex(cell) * 9 + getRowIndex(cell),
  (cell) => 80 - (getColumnIndex(cell) * 9 + getRowIndex(cell)),
];

/** Returns the cells of `grid` that hold a digit. */
export const listGivenCells = (grid: Grid): number[] => CELLS.filter((cell) => grid[cell]);

/** Returns every correction of `grid` that changes the digit of one given. */
export function* findDigitCorrections(grid: Grid): Task<TypoCorrection[]> {
  const corrections: TypoCorrection[] = [];
  for (const cell of listGivenCells(grid)) corrections.push(...(yield* findCellCorrections(grid, cell)));
  return corrections;
}

/** Returns every correction of `grid` that moves one given to an orthogonally adjacent empty cell. */
export function* findPositionCorrections(grid: Grid): Task<TypoCorrection[]> {
  const corrections: TypoCorrection[] = [];
  for (const cell of listGivenCells(grid)) {
    for (const targetCell of PEERS[cell]) {
      if (grid[targetCell] || getManhattanDistance(cell, targetCell) > 1) continue;
      const puzzle = grid.with(cell, 0).with(targetCell, grid[cell]);
      const solverResult = yield* createSolveTask(puzzle);
      if (solverResult.kind === 'one') corrections.push({ cell, puzzle, solution: solverResult.solution });
    }
    yield;
  }
  return corrections;
}

/** Returns whether the givens of `grid` have a symmetric layout, as in most printed puzzles. */
export const hasSymmetricLayout = (grid: Grid): boolean =>
  SYMMETRIES.some((mapCell) => findSymmetryGaps(grid, mapCell).length === 0);

/**
 * Returns a correction of `grid` that adds one given, or `undefined` if there is none. Usually most empty cells
 * allow such a correction, so `cell` is significant only if `completesSymmetry` is true: the cell is the only gap
 * in an otherwise symmetric layout.
 */
export function* findMissingGivenCorrection(
  grid: Grid,
): Task<(TypoCorrection & { completesSymmetry: boolean }) | undefined> {
  const symmetryGaps = SYMMETRIES.map((mapCell) => findSymmetryGaps(grid, mapCell))
    .filter((cells) => cells.length === 1)
    .flat();
  for (const cell of new Set([...symmetryGaps, ...CELLS.filter((index) => !grid[index])])) {
    const [correction] = yield* findCellCorrections(grid, cell);
    if (correction) return { ...correction, completesSymmetry: symmetryGaps.includes(cell) };
  }
  return undefined;
}

/** Returns the empty cells of `grid` that `mapCell`, one of `SYMMETRIES`, maps to a given. */
const findSymmetryGaps = (grid: Grid, mapCell: (cell: number) => number): number[] =>
  CELLS.filter((cell) => !grid[cell] && grid[mapCell(cell)]);

const getManhattanDistance = (firstCell: number, secondCell: number): number =>
  Math.abs(getRowIndex(firstCell) - getRowIndex(secondCell)) +
  Math.abs(getColumnIndex(firstCell) - getColumnIndex(secondCell));

/** Returns every correction of `grid` that writes a different digit to `cell`. */
function* findCellCorrections(grid: Grid, cell: number): Task<TypoCorrection[]> {
  const corrections: TypoCorrection[] = [];
  for (const digit of DIGITS) {
    if (digit === grid[cell] || PEERS[cell].some((peer) => grid[peer] === digit)) continue;
    const puzzle = grid.with(cell, digit);
    const solverResult = yield* createSolveTask(puzzle);
    if (solverResult.kind === 'one') corrections.push({ cell, puzzle, solution: solverResult.solution });
  }
  yield;
  return corrections;
}
