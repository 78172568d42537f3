import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createSeededRandom } from '../../../src/core/random.ts';
import { runToCompletion } from '../../../src/core/task.ts';
import { generateClassicPuzzle } from '../../../src/sudoku/generator/classic-generator.ts';
import { DIGITS } from '../../../src/sudoku/grid/grid.ts';
import { listGivenCells } from '../../../src/sudoku/import/typo-corrections.ts';
import { diagnoseTypos, validatePuzzle } from '../../../src/sudoku/import/validate-puzzle.ts';
import { countSolutions } from '../../../src/sudoku/solver/solve.ts';

const random = createSeededRandom(94);
const puzzles = ['easy', 'easy', 'medium', 'medium'].map(
  (level) => runToCompletion(generateClassicPuzzle(level, random)).puzzle,
);

/**
 * Replaces a random given with a value from `digitArbitrary` and, if the puzzle no longer has a unique solution,
 * calls `checkDiagnosis` with the diagnosis, the mistyped grid and the changed cell.
 */
function checkRandomTypos(digitArbitrary, checkDiagnosis) {
  const property = fc.property(
    fc.constantFrom(...puzzles),
    fc.nat(29),
    digitArbitrary,
    (puzzle, givenIndex, digit) => {
      const cell = listGivenCells(puzzle)[givenIndex];
      const grid = puzzle.with(cell, digit);
      fc.pre(countSolutions(grid, 2) !== 1);
      checkDiagnosis(runToCompletion(diagnoseTypos(grid, runToCompletion(validatePuzzle(grid)))), grid, cell);
    },
  );
  fc.assert(property, { seed: 94, numRuns: 100 });
}

test('suspects exactly the givens where another digit gives a unique solution, including the mistyped cell', () => {
  checkRandomTypos(fc.constantFrom(...DIGITS), ({ suspects }, grid, cell) => {
    const isCorrectable = (givenCell) =>
      DIGITS.some((digit) => countSolutions(grid.with(givenCell, digit), 2) === 1);
    expect(suspects).toEqual(listGivenCells(grid).filter(isCorrectable));
    expect(suspects).toContain(cell);
  });
});

test('reports a missing given when one given is removed', () => {
  checkRandomTypos(fc.constant(0), ({ sentences }) =>
    expect(sentences.join(' ')).toMatch(/a given .*missing/i),
  );
});
