/**
 * Checks the solver against puzzles whose number of solutions is known.
 *
 *     node conformance/solver.ts <data directory>
 */
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findConflict, type Grid, parseGrid, serializeGrid } from '../src/sudoku/grid/grid.ts';
import { countSolutions, solveGrid } from '../src/sudoku/solver/solve.ts';

const dataDirectory = process.argv[2];
assert(dataDirectory, 'Usage: node conformance/solver.ts <data directory>');

const isValidSolution = (puzzle: Grid, grid: Grid) =>
  grid.every((digit, cell) => digit >= 1 && digit <= 9 && [0, digit].includes(puzzle[cell])) &&
  !findConflict(grid);

function hasUniqueSolution(text: string): boolean {
  const puzzle = parseGrid(text);
  const result = solveGrid(puzzle);
  return result.kind === 'one' && isValidSolution(puzzle, result.solution);
}

function hasMultipleSolutions(text: string): boolean {
  const puzzle = parseGrid(text);
  const result = solveGrid(puzzle);
  if (result.kind !== 'many') return false;
  const [first, second] = result.solutions;
  return (
    isValidSolution(puzzle, first) &&
    isValidSolution(puzzle, second) &&
    serializeGrid(first) !== serializeGrid(second)
  );
}

/** Returns whether the solver agrees with `line`, whose format is `puzzle:count[:solution]`. */
function hasExpectedSolutionCount(line: string): boolean {
  const [text, expectedCount, expectedSolution] = line.split(':');
  const puzzle = parseGrid(text);
  if (countSolutions(puzzle, Number.POSITIVE_INFINITY) !== Number(expectedCount)) return false;
  const result = solveGrid(puzzle);
  if (expectedCount === '1')
    return result.kind === 'one' && serializeGrid(result.solution) === expectedSolution;
  return expectedCount === '0' ? result.kind === 'none' : hasMultipleSolutions(text);
}

/** Tests each line of the file at `path` with `isExpectedResult`. Prints failures and sets the exit code. */
function checkPuzzleFile(
  path: string,
  description: string,
  isExpectedResult: (line: string) => boolean,
): void {
  const lines = readFileSync(join(dataDirectory, path), 'utf8').trim().split(/\r?\n/);
  const failedLines = lines.filter((line) => !isExpectedResult(line));
  console.log(
    `${failedLines.length ? 'FAIL' : 'ok  '}  ${path}: ${lines.length - failedLines.length} of ${lines.length} ${description}`,
  );
  for (const line of failedLines) console.log(`      ${line}`);
  if (failedLines.length > 0) process.exitCode = 1;
}

for (const name of ['17-clue', 'top1465', 'hardest-1106'])
  checkPuzzleFile(`speed/${name}.txt`, 'have one solution', hasUniqueSolution);
for (const name of readdirSync(join(dataDirectory, 'rated'))) {
  checkPuzzleFile(`rated/${name}`, 'have one solution', (line) => hasUniqueSolution(line.split(' ')[1]));
}
checkPuzzleFile('speed/many-solutions.txt', 'have two different solutions', hasMultipleSolutions);
checkPuzzleFile('speed/solution-counts.txt', 'have the listed count', hasExpectedSolutionCount);
