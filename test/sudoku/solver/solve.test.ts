import { describe, expect, test } from 'vitest';
import { runToCompletion } from '../../../src/core/task.ts';
import { findConflict, parseGrid, serializeGrid } from '../../../src/sudoku/grid/grid.ts';
import { countSolutions, createSolveTask, solveGrid } from '../../../src/sudoku/solver/solve.ts';

const SAMPLE_PUZZLE = parseGrid(
  '050703060007000800000816000000030000005000100730040086906000204840572093000409000',
);
const SAMPLE_SOLUTION = parseGrid(
  '158723469367954821294816375619238547485697132732145986976381254841572693523469718',
);
const AMBIGUOUS_GRID = parseGrid(
  '349618572782359000651742389273895000195476238864231957527164893918523764436987125',
);
const EMPTY_GRID = new Uint8Array(81);

/** Sparse grids with no solution and no early contradiction, found by hill climbing on search length. */
const UNSOLVABLE_GRIDS = [
  '000040800020001500000000000000000000000008600000000000600850000000000030000000090',
  '000000008000000000000000070300000601000000000000000000060000000000028090000090082',
  '360004000000005800002000360000000002000000046000000000000009000000003000000000700',
  '910007000000008000040000000000002000060000000001000040000600401002000009009200000',
].map(parseGrid);

function expectValidSolution(solution, puzzle) {
  expect(serializeGrid(solution)).toMatch(new RegExp(`^${serializeGrid(puzzle).replaceAll('.', '[1-9]')}$`));
  expect(findConflict(solution)).toBeUndefined();
}

describe('solveGrid', () => {
  test('returns the unique solution without mutating the puzzle', () => {
    const puzzle = SAMPLE_PUZZLE.slice();
    expect(solveGrid(puzzle)).toEqual({ kind: 'one', solution: SAMPLE_SOLUTION });
    expect(puzzle).toEqual(SAMPLE_PUZZLE);
  });

  test('returns a complete valid grid as its own solution', () => {
    expect(solveGrid(SAMPLE_SOLUTION)).toEqual({ kind: 'one', solution: SAMPLE_SOLUTION });
  });

  test.each([
    ['a nearly full grid', AMBIGUOUS_GRID],
    ['the empty grid', EMPTY_GRID],
  ])('returns two different solutions for %s', (_, grid) => {
    const { kind, solutions } = solveGrid(grid);
    expect(kind).toBe('many');
    expect(solutions[0]).not.toEqual(solutions[1]);
    for (const solution of solutions) expectValidSolution(solution, grid);
  });

  test('reports no solution when a wrong digit conflicts with no given', () => {
    expect(solveGrid(SAMPLE_PUZZLE.with(0, 2))).toEqual({ kind: 'none' });
  });

  test('returns a solution that later calls do not mutate', () => {
    const { solution } = solveGrid(SAMPLE_PUZZLE);
    solveGrid(EMPTY_GRID);
    expect(solution).toEqual(SAMPLE_SOLUTION);
  });
});

describe('countSolutions', () => {
  test('writes the first solution into firstSolution when that argument is passed', () => {
    const firstSolution = new Uint8Array(81);
    expect([countSolutions(SAMPLE_PUZZLE, 2, firstSolution), firstSolution]).toEqual([1, SAMPLE_SOLUTION]);
  });

  test('stops counting when the count reaches the limit', () => {
    expect([0, 1, 2, 5000].map((limit) => countSolutions(EMPTY_GRID, limit))).toEqual([0, 1, 2, 5000]);
  });
});

describe('createSolveTask', () => {
  test.each(UNSOLVABLE_GRIDS.map(serializeGrid))(
    'reports no solution for %s after 1 to 1000 yields',
    (text) => {
      const task = createSolveTask(parseGrid(text));
      let yieldCount = 0;
      let iteration = task.next();
      for (; !iteration.done && yieldCount < 1000; yieldCount++) iteration = task.next();
      expect(iteration.value).toEqual({ kind: 'none' });
      expect(yieldCount).toBeGreaterThan(0);
    },
  );

  test('returns the correct result when other searches run between its yields', () => {
    const task = createSolveTask(UNSOLVABLE_GRIDS[0]);
    let iteration = task.next();
    expect(iteration.done).toBe(false);
    while (!iteration.done) {
      expect(solveGrid(EMPTY_GRID).kind).toBe('many');
      expect(runToCompletion(createSolveTask(SAMPLE_PUZZLE))).toEqual({
        kind: 'one',
        solution: SAMPLE_SOLUTION,
      });
      iteration = task.next();
    }
    expect(iteration.value).toEqual({ kind: 'none' });
  });
});
