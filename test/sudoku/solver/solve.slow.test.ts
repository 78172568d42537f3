import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createSeededRandom, shuffleInPlace } from '../../../src/core/random.ts';
import { CELLS, DIGITS, findConflict, PEERS, parseGrid } from '../../../src/sudoku/grid/grid.ts';
import { countSolutions, solveGrid } from '../../../src/sudoku/solver/solve.ts';
import * as texts from '../import/layouts.ts';

const [SAMPLE_PUZZLE, SAMPLE_SOLUTION] = [texts.PUZZLE, texts.SOLUTION].map(parseGrid);
const EMPTY_GRID = new Uint8Array(81);

/** Counts the solutions of `grid`, up to `limit`, with a reference algorithm independent of the solver. */
function countSolutionsByBacktracking(grid, limit) {
  const emptyCells = CELLS.filter((cell) => !grid[cell]).map((cell) => ({
    cell,
    digits: DIGITS.filter((digit) => PEERS[cell].every((peer) => grid[peer] !== digit)),
  }));
  if (emptyCells.length === 0) return 1;
  const { cell, digits } = emptyCells.reduce((a, b) => (b.digits.length < a.digits.length ? b : a));
  let count = 0;
  for (const digit of digits)
    if (count < limit) count += countSolutionsByBacktracking(grid.with(cell, digit), limit - count);
  return count;
}

describe('the solver', () => {
  test('reports no solution for every pair of conflicting givens', () => {
    for (const cell of CELLS) {
      for (const peer of PEERS[cell]) {
        expect(solveGrid(EMPTY_GRID.with(cell, 7).with(peer, 7)).kind).toBe('none');
        expect(solveGrid(SAMPLE_SOLUTION.with(cell, SAMPLE_SOLUTION[peer])).kind).toBe('none');
      }
    }
  });

  test('matches the reference solution count on valid and corrupted grids', () => {
    const resultKinds = new Set();
    const property = fc.property(
      fc.nat(),
      fc.integer({ min: 28, max: 45 }),
      fc.boolean(),
      (seed, givenCount, shouldCorrupt) => {
        const random = createSeededRandom(seed);
        const givenCells = shuffleInPlace([...CELLS], random).slice(0, givenCount);
        const grid = SAMPLE_SOLUTION.map((digit, cell) => (givenCells.includes(cell) ? digit : 0));
        if (shouldCorrupt) grid[givenCells[0]] = 1 + random(9);
        expect(countSolutions(grid, 50)).toBe(
          findConflict(grid) ? 0 : countSolutionsByBacktracking(grid, 50),
        );
        resultKinds.add(solveGrid(grid).kind);
      },
    );
    fc.assert(property, { seed: 94, numRuns: 1000 });
    expect(resultKinds).toEqual(new Set(['none', 'one', 'many']));
  });

  test('returns the sum of the per-digit counts of a cell when the search switches heuristics', () => {
    const grid = SAMPLE_PUZZLE.map((digit, cell) =>
      cell < 14 || [52, 54, 63, 66, 67].includes(cell) ? 0 : digit,
    );
    const countsByDigit = DIGITS.map((digit) =>
      countSolutions(grid.with(40, digit), Number.POSITIVE_INFINITY),
    );
    expect(countSolutions(grid, Number.POSITIVE_INFINITY)).toBe(
      countsByDigit.reduce((sum, count) => sum + count),
    );
  });
});
