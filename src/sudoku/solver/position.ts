/**
 * The solver's memory layout for a position. Positions are stored contiguously in one array, the search's
 * `stack`, and are identified by their start index `base`, so that searching allocates nothing.
 *
 * A position's first 27 elements are its *layers*: layer `9 * band + digit - 1` is the mask of the band's
 * cells that have the digit as a candidate or as their value. The constants below index the other elements.
 */
import type { Grid } from '../grid/grid.ts';
import * as bands from './bands.ts';

const { toNonZeroBit, getHighestBitIndex, getLowestBitIndex, ROW_MASKS, ALL_BAND_CELLS } = bands;

/** Index in a position of three masks, one per band, of the *open* cells: cells with no placed digit. */
export const OPEN_CELLS = 27;

/** Index in a position of the guess that was last placed or eliminated in that position. */
export const LAST_GUESS = 30;

/**
 * Index in a position of three masks, one per band, of the cells with exactly two candidates.
 * `propagateConstraints` writes the masks and `GuessSelector` reads them.
 */
export const BIVALUE_CELLS = 31;

/** Index in a position of three masks, one per band, of the cells with exactly three candidates. */
export const TRIVALUE_CELLS = 34;

/** The number of `stack` elements that one position occupies. */
export const POSITION_SIZE = 37;

/** The mask of all 27 layers, in which bit `n` represents layer `n`. */
export const ALL_LAYERS = 2 ** 27 - 1;

/** Indexed by layer: the layer's band, from 0 to 2. */
export const BAND_BY_LAYER = Uint8Array.from({ length: 27 }, (_, layer) => Math.floor(layer / 9));

/** Indexed by layer: the same digit's layer in the next band. The last band wraps to the first. */
export const LAYER_BELOW = Uint8Array.from({ length: 27 }, (_, layer) => (layer + 9) % 27);

/** Indexed by layer: the same digit's layer in the previous band. The first band wraps to the last. */
export const LAYER_ABOVE = Uint8Array.from({ length: 27 }, (_, layer) => (layer + 18) % 27);

/**
 * Places the digit of the layer `stack[layerIndex]` in the cell at `offset`, by eliminating the digit from
 * the rest of the row. `propagateConstraints` makes the other eliminations.
 */
export function placeDigit(stack: Int32Array, layerIndex: number, offset: number): void {
  stack[layerIndex] = (stack[layerIndex] & ~ROW_MASKS[offset]) | (1 << offset);
}

/** Removes `cells` from the layer `stack[layerIndex]`. Returns 1 if the layer changed, else 0. */
export function removeCells(stack: Int32Array, layerIndex: number, cells: number): number {
  const previousCells = stack[layerIndex];
  stack[layerIndex] = previousCells & ~cells;
  return toNonZeroBit(previousCells & cells);
}

/**
 * Returns the digit mask of the candidates in `cells`, for the band whose nine layers start at
 * `stack[bandStart]`.
 */
export function getCandidateMask(stack: Int32Array, bandStart: number, cells: number): number {
  // Unrolled manually, because V8 does not unroll loops.
  return (
    toNonZeroBit(stack[bandStart] & cells) |
    (toNonZeroBit(stack[bandStart + 1] & cells) << 1) |
    (toNonZeroBit(stack[bandStart + 2] & cells) << 2) |
    (toNonZeroBit(stack[bandStart + 3] & cells) << 3) |
    (toNonZeroBit(stack[bandStart + 4] & cells) << 4) |
    (toNonZeroBit(stack[bandStart + 5] & cells) << 5) |
    (toNonZeroBit(stack[bandStart + 6] & cells) << 6) |
    (toNonZeroBit(stack[bandStart + 7] & cells) << 7) |
    (toNonZeroBit(stack[bandStart + 8] & cells) << 8)
  );
}

/** Returns whether the three band masks that start at `stack[startIndex]` are all zero. */
export const isCellSetEmpty = (stack: Int32Array, startIndex: number): boolean =>
  (stack[startIndex] | stack[startIndex + 1] | stack[startIndex + 2]) === 0;

/** Writes `grid` as the first position of `stack`. Conflicting givens are detected later, by propagation. */
export function loadGrid(stack: Int32Array, grid: Grid): void {
  for (let band = 0; band < 3; band++) {
    let givens = 0;
    for (let offset = 0; offset < 27; offset++) givens |= toNonZeroBit(grid[band * 27 + offset]) << offset;
    const openCells = ALL_BAND_CELLS & ~givens;
    stack[OPEN_CELLS + band] = openCells;
    for (let digit = 0; digit < 9; digit++) stack[band * 9 + digit] = openCells;
    for (; givens; givens &= givens - 1) {
      const offset = getLowestBitIndex(givens);
      placeDigit(stack, band * 9 + grid[band * 27 + offset] - 1, offset);
    }
  }
}

/**
 * Copies the solved position at `stack[base]` into `grid`, and returns `grid`. Each layer of a solved
 * position has exactly three cells.
 */
export function readSolution(stack: Int32Array, base: number, grid: Grid): Grid {
  for (let band = 0; band < 3; band++) {
    for (let digit = 1; digit <= 9; digit++) {
      const cells = stack[base + band * 9 + digit - 1];
      grid[band * 27 + getLowestBitIndex(cells)] = digit;
      grid[band * 27 + getLowestBitIndex(cells & (cells - 1))] = digit;
      grid[band * 27 + getHighestBitIndex(cells)] = digit;
    }
  }
  return grid;
}
