/**
 * An *unavoidable set* is a set of cells of a solved grid whose digits can be rearranged to give another solved
 * grid. The smallest is a rectangle across two boxes:
 *
 *     1 . . | 2        2 . . | 1
 *     2 . . | 1   or   1 . . | 2
 *
 * A puzzle with no given in some unavoidable set has multiple solutions. Most selections of givens miss a small
 * set, and detecting that takes a few bitwise operations, whereas the solver would need a search.
 */

import { type CellSet, createCellSet, hasCommonCell, toggleCell } from '../grid/cell-set.ts';
import { arePeers, CELLS, type Grid, getColumnIndex, getRowIndex } from '../grid/grid.ts';

/** Counts the `unavoidableSets` that contain none of `givenCells`, stopping at `limit`. */
export function countSetsWithoutGiven(
  unavoidableSets: readonly CellSet[],
  givenCells: CellSet,
  limit: number,
): number {
  let missedCount = 0;
  for (let index = 0; index < unavoidableSets.length && missedCount < limit; index++) {
    if (!hasCommonCell(unavoidableSets[index], givenCells)) missedCount++;
  }
  return missedCount;
}

/**
 * Returns the cells in which two solved grids differ, which form an unavoidable set, or `undefined` if the grids
 * are equal.
 */
export function findDifferingCells(firstGrid: Grid, secondGrid: Grid): CellSet | undefined {
  const differingCells: CellSet = [0, 0, 0];
  for (let cell = 0; cell < 81; cell++)
    if (firstGrid[cell] !== secondGrid[cell]) toggleCell(differingCells, cell);
  return differingCells[0] | differingCells[1] | differingCells[2] ? differingCells : undefined;
}

/**
 * Returns the unavoidable sets of `solution` that swap two digits, two rows or two columns. They are sorted by
 * ascending size, because the smallest sets are the most likely to contain no given.
 */
export function findUnavoidableSets(solution: Grid): CellSet[] {
  const unavoidableSets: number[][] = [];
  // Each pair of indexes `a` < `b` selects two digits (`a + 1` and `b + 1`), two rows and two columns.
  for (let a = 0; a < 9; a++) {
    for (let b = a + 1; b < 9; b++) {
      // Two digits: if a cell changes from one digit to the other, its peers with either digit must change too.
      const digitPairCells = CELLS.filter((cell) => solution[cell] === a + 1 || solution[cell] === b + 1);
      unavoidableSets.push(...findConnectedComponents(digitPairCells, arePeers));

      // Two rows or columns: they must cross the same boxes, so that a swap keeps each digit in its box.
      if (Math.floor(a / 3) !== Math.floor(b / 3)) continue;
      for (const [getLineIndex, getOffsetInLine] of [
        [getRowIndex, getColumnIndex],
        [getColumnIndex, getRowIndex],
      ]) {
        // A cell swaps digits with the cell at the same offset in the other line. The cell in its own line that
        // already holds the incoming digit must then swap too.
        const linePairCells = CELLS.filter((cell) => getLineIndex(cell) === a || getLineIndex(cell) === b);
        const components = findConnectedComponents(
          linePairCells,
          (x, y) => getOffsetInLine(x) === getOffsetInLine(y) || solution[x] === solution[y],
        );
        // Skip the four-cell sets (rectangles), which the two-digit pass finds.
        unavoidableSets.push(...components.filter((component) => component.length > 4));
      }
    }
  }
  return unavoidableSets.sort((a, b) => a.length - b.length).map(createCellSet);
}

/** Partitions `cells` into the connected components of the graph whose edges `areConnected` defines. */
function findConnectedComponents(
  cells: readonly number[],
  areConnected: (a: number, b: number) => boolean,
): number[][] {
  const unvisited = new Set(cells);
  const components: number[][] = [];
  for (const startCell of unvisited) {
    unvisited.delete(startCell);
    // Breadth-first search: the `for…of` loop also visits the cells that it appends to `component`.
    const component = [startCell];
    for (const member of component) {
      for (const cell of unvisited)
        if (areConnected(member, cell) && unvisited.delete(cell)) component.push(cell);
    }
    components.push(component);
  }
  return components;
}
