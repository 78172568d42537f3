/** The pipeline of `solve` and `rate`: parses puzzles from a stream, and prints one line for each. */

import { createReadStream, fstatSync, statSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { findConflict, type Grid, getCellName } from '../sudoku/grid/grid.ts';
import type { ParseResult } from '../sudoku/import/parse-result.ts';
import { PuzzleParser } from '../sudoku/import/puzzle-parser.ts';
import { countSolutions } from '../sudoku/solver/solve.ts';
import { type OutputRecord, ResultPrinter } from './result-printer.ts';

/**
 * Returns the output line for a `puzzle` that has exactly one solution. The `solution` array is reused, so the next
 * puzzle overwrites it.
 */
type PuzzleHandler = (puzzle: Grid, solution: Grid) => string | Grid;

/**
 * Prints a line for each puzzle in `file`, or on standard input if `file` is undefined or `-`: the result of
 * `handlePuzzle`, `none` (no solution) or `many` (several solutions). Reports unreadable input on standard error and
 * sets the exit code to 1.
 */
export async function processPuzzles(file: string | undefined, handlePuzzle: PuzzleHandler): Promise<void> {
  const path = file === '-' ? undefined : file;
  if (path === undefined && process.stdin.isTTY) console.error('Paste puzzles, then press Enter and Ctrl+D.');
  try {
    const stats = path === undefined ? fstatSync(process.stdin.fd) : statSync(path);
    const input = path === undefined ? process.stdin : createReadStream(path);
    await processStream(input.setEncoding('utf8'), stats.isFile() ? stats.size : undefined, handlePuzzle);
  } catch (error) {
    const { errno } = error as NodeJS.ErrnoException;
    if (errno === undefined) throw error;
    console.error(
      `ninefour: cannot read ${path ?? 'standard input'}: ${getSystemErrorMap().get(errno)?.[1]}`,
    );
    process.exitCode = 1;
  }
}

/**
 * Parses and processes the puzzles in `chunks`. `totalBytes` is the input's size, or undefined for a pipe. Reads the
 * next chunk only after the previous chunk's output is written, so memory use is constant.
 */
async function processStream(
  chunks: AsyncIterable<string>,
  totalBytes: number | undefined,
  handlePuzzle: PuzzleHandler,
) {
  const parser = new PuzzleParser();
  const printer = new ResultPrinter(totalBytes);
  let progress = 0;
  for await (const chunk of chunks) {
    const parseResults = parser.parseChunk(chunk);
    // Progress is measured in bytes for a file, and in puzzles for a pipe, whose size is unknown.
    const progressDelta = totalBytes === undefined ? parseResults.length : Buffer.byteLength(chunk);
    await printer.printRecords(generateOutputRecords(parseResults, handlePuzzle, progress, progressDelta));
    progress += progressDelta;
    if (parser.isAborted) break;
  }
  await printer.printRecords(generateOutputRecords(parser.endInput(), handlePuzzle, progress, 0));
  printer.close();
}

/**
 * Solves each of `parseResults` and yields its output record. The records' progress rises evenly from `startProgress`
 * to `startProgress + progressDelta`.
 */
function* generateOutputRecords(
  parseResults: ParseResult[],
  handlePuzzle: PuzzleHandler,
  startProgress: number,
  progressDelta: number,
): Generator<OutputRecord> {
  const solution = new Uint8Array(81);
  for (let index = 0; index < parseResults.length; index++) {
    const parseResult = parseResults[index];
    const progress = startProgress + Math.floor((progressDelta * (index + 1)) / parseResults.length);
    if ('problem' in parseResult) {
      process.exitCode = 1;
      yield { diagnostic: `Line ${parseResult.line}: ${parseResult.problem}`, progress };
      continue;
    }
    const solutionCount = countSolutions(parseResult.grid, 2, solution);
    if (solutionCount === 0)
      yield { output: 'none', diagnostic: describeConflict(parseResult.grid, parseResult.line), progress };
    else yield { output: solutionCount === 1 ? handlePuzzle(parseResult.grid, solution) : 'many', progress };
  }
}

/** Returns a message that names two conflicting givens in `grid`, or undefined if there is no conflict. */
function describeConflict(grid: Grid, lineNumber: number): string | undefined {
  const conflict = findConflict(grid);
  return (
    conflict &&
    `Line ${lineNumber}: ${conflict.map(getCellName).join(' and ')} clash: both hold ${grid[conflict[0]]}.`
  );
}
