/**
 * Sudoku's symmetry transforms: transposition, row and column permutation, and digit relabelling. They change
 * how a grid looks, but neither its validity nor the techniques that solve it.
 */

import { pickRandom, type Random, shuffleInPlace } from '../../core/random.ts';
import { CELLS, DIGITS, type Grid, getColumnIndex, getRowIndex } from './grid.ts';

/** A permutation of the nine rows or columns: element `i` is the destination index of line `i`. */
export type LinePermutation = readonly number[];

/** The six permutations of `[0, 1, 2]`. */
const PERMUTATIONS_OF_THREE = [
  [0, 1, 2],
  [0, 2, 1],
  [1, 0, 2],
  [1, 2, 0],
  [2, 0, 1],
  [2, 1, 0],
];

/**
 * All 1,296 line permutations that keep boxes intact. Each combines a permutation of the three bands (groups of
 * three lines) with a permutation of the lines within each band.
 */
const LINE_PERMUTATIONS: readonly LinePermutation[] = PERMUTATIONS_OF_THREE.flatMap((bands) =>
  bands.reduce<LinePermutation[]>(
    (prefixes, band) =>
      prefixes.flatMap((prefix) =>
        PERMUTATIONS_OF_THREE.map((lines) => [...prefix, ...lines.map((line) => band * 3 + line)]),
      ),
    [[]],
  ),
);

/** Returns a uniformly random row or column permutation that keeps boxes intact. */
export const pickLinePermutation = (random: Random): LinePermutation => pickRandom(LINE_PERMUTATIONS, random);

/** One number per cell: a grid's digits, or a position's candidate masks. */
type CellValues = Grid | Uint16Array;

/** Returns a copy of `cells` with rows and columns exchanged. */
export const transposeCells = <Values extends CellValues>(cells: Values): Values =>
  cells.map((_, cell) => cells[getColumnIndex(cell) * 9 + getRowIndex(cell)]) as Values;

/** Returns a copy of `cells` with the rows reordered by `rowPermutation` and the columns by `columnPermutation`. */
export function permuteLines<Values extends CellValues>(
  cells: Values,
  rowPermutation: LinePermutation,
  columnPermutation: LinePermutation,
): Values {
  const result = cells.slice() as Values;
  for (const cell of CELLS)
    result[rowPermutation[getRowIndex(cell)] * 9 + columnPermutation[getColumnIndex(cell)]] = cells[cell];
  return result;
}

/**
 * Returns a random digit permutation: element `d` is the digit that replaces `d`. Element 0 is 0, so that empty
 * cells stay empty.
 */
export const pickDigitPermutation = (random: Random): number[] => [0, ...shuffleInPlace([...DIGITS], random)];

/** Returns a copy of `grid` in which each digit `d` is replaced by `digitPermutation[d]`. */
export const relabelDigits = (grid: Grid, digitPermutation: readonly number[]): Grid =>
  grid.map((digit) => digitPermutation[digit]);
