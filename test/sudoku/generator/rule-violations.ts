import { runToCompletion } from '../../../src/core/task.ts';
import { listPatternCells } from '../../../src/sudoku/generator/patterns.ts';
import { CELLS, getBoxIndex, serializeGrid } from '../../../src/sudoku/grid/grid.ts';
import { solveGrid } from '../../../src/sudoku/solver/solve.ts';
import { gradePuzzle } from '../../../src/sudoku/techniques/grade.ts';

/** An independent copy of the limits in `LEVELS`, so that a typo there fails the tests. */
const EXPECTED_LIMITS = {
  beginner: { givenCount: 45, maxGivensPerBox: 6, maxGivensPerDigit: 6 },
  easy: { givenCount: 32, maxGivensPerBox: 4, maxGivensPerDigit: 4 },
  medium: { givenCount: 30, maxGivensPerBox: 4, maxGivensPerDigit: 5 },
  hard: { givenCount: 28, maxGivensPerBox: 5, maxGivensPerDigit: 5 },
  expert: { givenCount: 26, maxGivensPerBox: 5, maxGivensPerDigit: 5 },
};

/** Returns the number of occurrences of the most frequent item of `values`. */
const getMaxFrequency = (values) =>
  Math.max(...values.map((value) => values.filter((otherValue) => otherValue === value).length));

/**
 * Returns a message for each rule of `level` that a generated puzzle violates, according to the solver and the
 * grader. The generator benchmark also uses this check.
 */
export function listRuleViolations({ puzzle, solution, pattern }, level) {
  const givenCells = CELLS.filter((cell) => puzzle[cell]);
  const solverResult = solveGrid(puzzle);
  const passedByRule = {
    'given count': givenCells.length === EXPECTED_LIMITS[level].givenCount,
    'max givens per box':
      getMaxFrequency(givenCells.map(getBoxIndex)) <= EXPECTED_LIMITS[level].maxGivensPerBox,
    'max givens per digit':
      getMaxFrequency(givenCells.map((cell) => puzzle[cell])) <= EXPECTED_LIMITS[level].maxGivensPerDigit,
    'unique solution':
      solverResult.kind === 'one' && serializeGrid(solverResult.solution) === serializeGrid(solution),
    'required grade': runToCompletion(gradePuzzle(puzzle)).grade === (level === 'beginner' ? 'easy' : level),
    pattern: !pattern || givenCells.join() === listPatternCells(pattern, level).join(),
  };
  return Object.keys(passedByRule)
    .filter((rule) => !passedByRule[rule])
    .map((rule) => `${rule}: ${serializeGrid(puzzle)}`);
}
