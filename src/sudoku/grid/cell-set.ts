/** Bit sets of cells, for the searches that compare thousands of sets. */

import { PEERS } from './grid.ts';

/** A set of cells: one 27-bit mask for each band (three rows), with the bits in row-major order. */
export type CellSet = [top: number, middle: number, bottom: number];

/** Returns the set of `cells`, which must contain no duplicates. */
export function createCellSet(cells: readonly number[]): CellSet {
  const set: CellSet = [0, 0, 0];
  for (const cell of cells) toggleCell(set, cell);
  return set;
}

/** Returns the cells in `set`, in ascending order. */
export function listCells(set: CellSet): number[] {
  const cells: number[] = [];
  for (let band = 0; band < 3; band++) {
    for (let remainingBits = set[band]; remainingBits; remainingBits &= remainingBits - 1)
      cells.push(band * 27 + 31 - Math.clz32(remainingBits & -remainingBits));
  }
  return cells;
}

/** Adds `cell` to `set` if the cell is absent, and removes the cell otherwise. Mutates `set`. */
export function toggleCell(set: CellSet, cell: number): void {
  set[Math.floor(cell / 27)] ^= 1 << (cell % 27);
}

/** Returns a new set of the cells that are in `a`, in `b` or in both. */
export const uniteCellSets = (a: CellSet, b: CellSet): CellSet => [a[0] | b[0], a[1] | b[1], a[2] | b[2]];

/** Returns a new set of the cells that are in both `a` and `b`. */
export const intersectCellSets = (a: CellSet, b: CellSet): CellSet => [a[0] & b[0], a[1] & b[1], a[2] & b[2]];

/** Returns whether at least one cell is in both `a` and `b`. */
export const hasCommonCell = (a: CellSet, b: CellSet): boolean =>
  ((a[0] & b[0]) | (a[1] & b[1]) | (a[2] & b[2])) !== 0;

/** Returns whether every cell of `a` is also in `b`. */
export const isCellSubset = (a: CellSet, b: CellSet): boolean =>
  ((a[0] & ~b[0]) | (a[1] & ~b[1]) | (a[2] & ~b[2])) === 0;

/** Indexed by cell: the cell's 20 peers, as a `CellSet`. */
export const PEER_SETS: readonly CellSet[] = PEERS.map(createCellSet);
