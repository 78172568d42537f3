import { expect, test } from 'vitest';
import { SOLVED_GRIDS } from '../../../src/sudoku/generator/solved-grids.ts';
import {
  countSetsWithoutGiven,
  findDifferingCells,
  findUnavoidableSets,
} from '../../../src/sudoku/generator/unavoidable-sets.ts';
import { createCellSet } from '../../../src/sudoku/grid/cell-set.ts';
import { solveGrid } from '../../../src/sudoku/solver/solve.ts';

const STORED_GRIDS = SOLVED_GRIDS.map((rows) => Uint8Array.from(rows.flat()));

const isCellInSet = (unavoidableSet, cell) =>
  countSetsWithoutGiven([unavoidableSet], createCellSet([cell]), 1) === 0;

test('finds only sets whose cells, when emptied, leave multiple solutions', () => {
  for (const solution of STORED_GRIDS) {
    const unavoidableSets = findUnavoidableSets(solution);
    // Each of the 36 digit pairs produces at least one unavoidable set.
    expect(unavoidableSets.length).toBeGreaterThanOrEqual(36);
    for (const unavoidableSet of unavoidableSets) {
      const solverResult = solveGrid(
        solution.map((digit, cell) => (isCellInSet(unavoidableSet, cell) ? 0 : digit)),
      );
      expect(solverResult.kind).toBe('many');
    }
  }
});

test('counts the unavoidable sets that contain no given, up to the limit', () => {
  const unavoidableSets = [
    [0, 1],
    [30, 31],
    [79, 80],
  ].map(createCellSet);
  expect(countSetsWithoutGiven(unavoidableSets, createCellSet([31]), 9)).toBe(2);
  expect(countSetsWithoutGiven(unavoidableSets, createCellSet([31]), 1)).toBe(1);
  expect(countSetsWithoutGiven(unavoidableSets, createCellSet([0, 31, 80]), 9)).toBe(0);
});

test('returns the cells in which two grids differ, or undefined for equal grids', () => {
  const relabelled = STORED_GRIDS[0].map((digit) => (digit <= 2 ? 3 - digit : digit));
  const onesAndTwos = [...STORED_GRIDS[0].keys()].filter((cell) => STORED_GRIDS[0][cell] <= 2);
  expect(findDifferingCells(STORED_GRIDS[0], relabelled)).toEqual(createCellSet(onesAndTwos));
  expect(findDifferingCells(STORED_GRIDS[0], STORED_GRIDS[0])).toBeUndefined();
});
