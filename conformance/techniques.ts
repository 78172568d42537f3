/**
 * Checks the techniques against published third-party puzzles and positions.
 *
 *     node conformance/techniques.ts <data directory>
 */

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { printTable } from '../bench/timing.ts';
import { runToCompletion } from '../src/core/task.ts';
import { getDigitMask, parseGrid } from '../src/sudoku/grid/grid.ts';
import { solveGrid } from '../src/sudoku/solver/solve.ts';
import type { TechniqueId } from '../src/sudoku/techniques/catalogue.ts';
import { findSimplestStep, findTechniqueSteps } from '../src/sudoku/techniques/find-steps.ts';
import type { Candidate } from '../src/sudoku/techniques/model/deduction.ts';
import { applyStep, createPosition, isPositionFilled } from '../src/sudoku/techniques/model/position.ts';

/** For each puzzle set, the minimum percentage of puzzles that the techniques must solve. */
const MIN_SOLVED_PERCENT_BY_SET = {
  'rated/easy': 100,
  'rated/medium': 100,
  'rated/hard': 100,
  'rated/diabolical': 100,
  'speed/top1465': 99.5,
};

/** The technique codes of HoDoKu's regression library for which every listed step must be found. */
const REQUIRED_CODES: Record<string, TechniqueId> = {
  '0000': 'full-house',
  '0002': 'hidden-single',
  '0003': 'naked-single',
  '0100': 'pointing',
  '0101': 'claiming',
  '0200': 'naked-pair',
  '0201': 'naked-triple',
  '0202': 'naked-quad',
  '0210': 'hidden-pair',
  '0211': 'hidden-triple',
  '0212': 'hidden-quad',
  '0300': 'x-wing',
  '0301': 'swordfish',
  '0302': 'jellyfish',
  '0310': 'finned-x-wing',
  '0311': 'finned-swordfish',
  '0312': 'finned-jellyfish',
  '0320': 'sashimi-x-wing',
  '0321': 'sashimi-swordfish',
  '0322': 'sashimi-jellyfish',
  '0400': 'skyscraper',
  '0401': 'two-string-kite',
  '0402': 'empty-rectangle',
  '0403': 'turbot-fish',
  '0600': 'unique-rectangle',
  '0601': 'unique-rectangle',
  '0602': 'unique-rectangle',
  '0603': 'unique-rectangle',
  '0604': 'unique-rectangle',
  '0605': 'unique-rectangle',
  '0606': 'hidden-rectangle',
  '0610': 'bug-plus-one',
  '0800': 'xy-wing',
  '0801': 'xyz-wing',
  '0803': 'w-wing',
  '0901': 'als-xz',
};

/**
 * The HoDoKu technique codes whose results are reported but cannot fail the check. Their cases include chains
 * through almost locked sets, which this project does not search for.
 */
const OPTIONAL_CODES: Record<string, TechniqueId> = {
  '0701': 'x-chain',
  '0702': 'xy-chain',
  '0708': 'alternating-chain',
  '0711': 'grouped-chain',
};

const dataDirectory = process.argv[2];
if (!dataDirectory) {
  console.error('Usage: node conformance/techniques.ts <data directory>');
  process.exit(2);
}

/** Returns the non-empty lines of the file at `path`, which is relative to `dataDirectory`. */
const readLines = (path: string): string[] =>
  readFileSync(join(dataDirectory, path), 'utf8').split(/\r?\n/).filter(Boolean);

function reportFailure(message: string): void {
  console.error(`FAILED: ${message}`);
  process.exitCode = 1;
}

/**
 * Returns whether the techniques solve the puzzle `text`. Reports a failure if any step contradicts the solver's
 * solution.
 */
function isSolvedByTechniques(text: string): boolean {
  const puzzle = parseGrid(text);
  const solveResult = solveGrid(puzzle);
  if (solveResult.kind !== 'one') throw new Error(`Puzzle ${text} does not have exactly one solution.`);
  const matchesSolution = ({ cell, digit }: Candidate) => solveResult.solution[cell] === digit;
  const position = createPosition(puzzle);
  while (!isPositionFilled(position)) {
    const step = runToCompletion(findSimplestStep(position));
    if (!step) return false;
    if (!step.placements.every(matchesSolution) || step.eliminations.some(matchesSolution)) {
      reportFailure(`${step.technique} contradicts the solution of ${text}`);
      return false;
    }
    applyStep(position, step);
  }
  return true;
}

/** Returns the table row for the puzzle set `set`. Reports a failure if under `minPercent` percent are solved. */
function checkPuzzleSet([set, minPercent]: [string, number]) {
  const puzzles = readLines(`${set}.txt`).flatMap((line) => line.match(/[\d.]{81}/) ?? []);
  const solvedCount = puzzles.filter(isSolvedByTechniques).length;
  const requiredCount = Math.ceil((puzzles.length * minPercent) / 100);
  if (!puzzles.length || solvedCount < requiredCount)
    reportFailure(`${set}: ${solvedCount} of ${puzzles.length} finished`);
  return { set, puzzles: puzzles.length, finished: solvedCount, needed: requiredCount };
}

/** Parses HoDoKu's candidate notation: three characters (digit, row, column) for each candidate in `text`. */
const parseTriples = (text: string): Candidate[] =>
  (text.match(/\d{3}/g) ?? []).map(([digit, row, column]) => ({
    cell: (Number(row) - 1) * 9 + Number(column) - 1,
    digit: Number(digit),
  }));

/** Returns a string that is equal for any two lists of the same `candidates`, in any order. */
const toComparisonKey = (candidates: Candidate[]): string =>
  candidates
    .map(({ cell, digit }) => cell * 10 + digit)
    .sort()
    .join();

/**
 * Returns whether `technique` finds a step with exactly the eliminations and placements of the library case
 * `line`. A negative case, whose code ends in `-x`, passes if the technique finds no step.
 */
function passesLibraryCase(technique: TechniqueId, line: string): boolean {
  const [, code, , grid, deleted, eliminations, placements] = line.split(':');
  const position = createPosition(parseGrid(grid.replaceAll('+', '')));
  for (const { cell, digit } of parseTriples(deleted)) position.candidates[cell] &= ~getDigitMask(digit);
  const steps = runToCompletion(findTechniqueSteps(technique, position));
  if (code.endsWith('-x')) return !steps.length;
  return steps.some(
    (step) =>
      toComparisonKey(step.eliminations) === toComparisonKey(parseTriples(eliminations)) &&
      toComparisonKey(step.placements) === toComparisonKey(parseTriples(placements)),
  );
}

/**
 * Runs the library cases of each code in `codes`, and returns one table row per code. If `isRequired`, reports a
 * failure for a code with a failing case or no cases.
 */
function checkCodes(codes: Record<string, TechniqueId>, isRequired: boolean) {
  const library = readLines('techniques/reglib.txt');
  return Object.entries(codes).map(([code, technique]) => {
    const cases = library.filter((line) => line.startsWith(`:${code}:`) || line.startsWith(`:${code}-`));
    const foundCount = cases.filter((line) => passesLibraryCase(technique, line)).length;
    if (isRequired && (!cases.length || foundCount < cases.length))
      reportFailure(`${technique}: ${foundCount} of ${cases.length} found`);
    return { code, technique, cases: cases.length, found: foundCount, required: isRequired ? 'all' : '' };
  });
}

printTable(Object.entries(MIN_SOLVED_PERCENT_BY_SET).map(checkPuzzleSet));
console.log();
printTable([...checkCodes(REQUIRED_CODES, true), ...checkCodes(OPTIONAL_CODES, false)]);
