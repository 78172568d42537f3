/**
 * Checks the puzzle parser against sample files of saved and pasted puzzles.
 *
 *     node conformance/formats.ts <data directory>
 */
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runToCompletion } from '../src/core/task.ts';
import { findConflict, getCellName, parseGrid, serializeGrid } from '../src/sudoku/grid/grid.ts';
import { parsePuzzles } from '../src/sudoku/import/puzzle-parser.ts';
import { solveGrid } from '../src/sudoku/solver/solve.ts';
import { gradePuzzle } from '../src/sudoku/techniques/grade.ts';

const dataDirectory = process.argv[2];
assert(dataDirectory, 'Usage: node conformance/formats.ts <data directory>');

const readDataFile = (path: string) => readFileSync(join(dataDirectory, path), 'utf8');

/** Returns the grids in `text`. Throws on the first parse error. */
function parseGridsOrThrow(text: string) {
  return parsePuzzles(text).map((result) =>
    'grid' in result ? result.grid : assert.fail(`line ${result.line}: ${result.problem}`),
  );
}

/** Throws if `text` is parsed incorrectly, and otherwise returns a summary of the result. */
type FileCheck = (text: string) => string;

/** Returns a check that a text holds `count` unsolved puzzles, each with a unique solution. */
const createPuzzleCountCheck =
  (count: number): FileCheck =>
  (text) => {
    const grids = parseGridsOrThrow(text);
    assert.equal(grids.length, count);
    for (const grid of grids) assert(grid.includes(0) && solveGrid(grid).kind === 'one', serializeGrid(grid));
    return `${count} read, with one solution each`;
  };

const checkFirstEasyPuzzle: FileCheck = (text) => {
  const expected = solveGrid(parseGrid(readDataFile('rated/easy.txt').split(' ')[1]));
  assert.equal(expected.kind, 'one');
  assert.deepEqual(parseGridsOrThrow(text).map(solveGrid), [expected]);
  return '1 read, with the solution of the first easy puzzle';
};

const checkConflictingGivens: FileCheck = (text) => {
  const [grid, ...extraResults] = parseGridsOrThrow(text);
  const conflict = findConflict(grid);
  assert(conflict && extraResults.length === 0);
  return `${conflict.map(getCellName).join(' and ')} clash`;
};

const checkOversizedGridError: FileCheck = (text) => {
  const [result, ...extraResults] = parsePuzzles(text);
  assert('problem' in result && extraResults.length === 0);
  assert.match(result.problem, /Only 9×9 is supported/);
  return `refused: ${result.problem}`;
};

/** The solution of all but one of the files in `pasted/`. */
const PASTED_SOLUTION = '475689213236415978891372645169238457347591862528764139712856394683947521954123786';

/** Returns a check that a text holds `count` unsolved puzzles, each with the solution `PASTED_SOLUTION`. */
const createPastedSolutionCheck =
  (count: number): FileCheck =>
  (text) => {
    const grids = parseGridsOrThrow(text);
    assert(grids.every((grid) => grid.includes(0)));
    assert.deepEqual(
      grids.map(solveGrid),
      Array(count).fill({ kind: 'one', solution: parseGrid(PASTED_SOLUTION) }),
    );
    return `${count} read, with the known solution`;
  };

const checkFirstPuzzleIsMedium: FileCheck = (text) => {
  assert.equal(runToCompletion(gradePuzzle(parseGridsOrThrow(text)[0])).grade, 'medium');
  return 'the Medium puzzle is read first';
};

const FORMAT_CHECKS: Record<string, FileCheck> = {
  'clashing.sdk': checkConflictingGivens,
  'collection.opensudoku': createPuzzleCountCheck(100),
  'euler96.txt': createPuzzleCountCheck(50),
  'example.sdk': createPuzzleCountCheck(1),
  'example.sdm': createPuzzleCountCheck(8),
  'example.sdx': createPuzzleCountCheck(1),
  'example_new.ss': createPuzzleCountCheck(1),
  'example_old.ss': createPuzzleCountCheck(1),
  'forum-candidates.txt': checkFirstEasyPuzzle,
  'forum-grid.txt': checkFirstEasyPuzzle,
  'link.txt': checkFirstEasyPuzzle,
  'qqwing.csv': createPuzzleCountCheck(2),
  'qqwing.txt': createPuzzleCountCheck(1),
  'sixteen.sdk': checkOversizedGridError,
  'spreadsheet-copy.txt': checkFirstEasyPuzzle,
  'spreadsheet.csv': checkFirstEasyPuzzle,
};

const PASTE_CHECKS: Record<string, FileCheck> = {
  'box-drawn-blanks.txt': createPastedSolutionCheck(1),
  'candidates-one-line.txt': createPastedSolutionCheck(1),
  'export.opensudoku': createPastedSolutionCheck(1),
  'hodoku-placed.txt': createPastedSolutionCheck(1),
  'json-null-beside-solution.json': checkFirstPuzzleIsMedium,
  'labelled-rows.txt': createPastedSolutionCheck(1),
  'python-minus-one.txt': createPastedSolutionCheck(1),
  'python-name-on-first-row.txt': createPastedSolutionCheck(1),
  'three-puzzles.txt': createPastedSolutionCheck(3),
  'trimmed-tabs.txt': createPastedSolutionCheck(1),
};

for (const [subdirectory, checks] of Object.entries({ formats: FORMAT_CHECKS, pasted: PASTE_CHECKS })) {
  for (const fileName of new Set([
    ...Object.keys(checks),
    ...readdirSync(join(dataDirectory, subdirectory)),
  ])) {
    const path = join(subdirectory, fileName);
    try {
      assert(fileName in checks, 'no check is defined for this file');
      console.log(`ok    ${path}: ${checks[fileName](readDataFile(path))}`);
    } catch (error) {
      console.log(`FAIL  ${path}: ${error}`);
      process.exitCode = 1;
    }
  }
}
