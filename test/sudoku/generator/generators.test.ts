import { describe, expect, test } from 'vitest';
import { createSeededRandom } from '../../../src/core/random.ts';
import { runToCompletion } from '../../../src/core/task.ts';
import { generateClassicPuzzle } from '../../../src/sudoku/generator/classic-generator.ts';
import { LEVEL_NAMES, PATTERN_LEVELS } from '../../../src/sudoku/generator/levels.ts';
import { generatePatternPuzzle } from '../../../src/sudoku/generator/pattern-generator.ts';
import { PATTERN_NAMES } from '../../../src/sudoku/generator/patterns.ts';
import { SOLVED_GRIDS } from '../../../src/sudoku/generator/solved-grids.ts';
import { generateFromSourceGrids } from '../../../src/sudoku/generator/source-grids.ts';
import { findUnavoidableSets } from '../../../src/sudoku/generator/unavoidable-sets.ts';
import { CELLS, findConflict, serializeGrid } from '../../../src/sudoku/grid/grid.ts';
import { runTasksInterleaved } from '../../support/interleave-tasks.ts';
import { getSampleSize } from '../../support/sample-size.ts';
import { listRuleViolations } from './rule-violations.ts';

const STORED_GRIDS = SOLVED_GRIDS.map((rows) => Uint8Array.from(rows.flat()));

/** Returns the sizes of the unavoidable sets of `solution` as a string, which is invariant under shuffling. */
function computeFingerprint(solution) {
  const countCells = (bands) =>
    bands
      .map((band) => band.toString(2))
      .join('')
      .replaceAll('0', '').length;
  return findUnavoidableSets(solution).map(countCells).join();
}

const FINGERPRINTS = STORED_GRIDS.map(computeFingerprint);

/** Generates `count` puzzles at `level`, using the level's name as the seed. */
function generatePuzzles(generatePuzzle, level, count) {
  const random = createSeededRandom(level);
  return Array.from({ length: count }, () => runToCompletion(generatePuzzle(level, random)));
}

test('stores ten valid solved grids, none of which is a shuffle of another', () => {
  for (const rows of SOLVED_GRIDS)
    expect(rows.map((row) => row.toSorted().join(''))).toEqual(Array(9).fill('123456789'));
  expect(STORED_GRIDS.filter(findConflict)).toEqual([]);
  expect(new Set(FINGERPRINTS).size).toBe(10);
});

describe.each([
  ['classic', generateClassicPuzzle, LEVEL_NAMES],
  ['pattern', generatePatternPuzzle, PATTERN_LEVELS],
])('the %s generator', (_, generatePuzzle, levels) => {
  test.each(levels)(
    'generates distinct %s puzzles that satisfy the level, from all ten stored grids and no other grid',
    (level) => {
      const generatedPuzzles = generatePuzzles(generatePuzzle, level, getSampleSize(15, 1000));
      expect(generatedPuzzles.flatMap((generated) => listRuleViolations(generated, level))).toEqual([]);
      expect(new Set(generatedPuzzles.map(({ puzzle }) => serializeGrid(puzzle))).size).toBe(
        generatedPuzzles.length,
      );
      const sourceFingerprints = new Set(
        generatedPuzzles.slice(0, 150).map(({ solution }) => computeFingerprint(solution)),
      );
      expect(FINGERPRINTS).toEqual(expect.arrayContaining([...sourceFingerprints]));
      expect(sourceFingerprints.size).toBeGreaterThanOrEqual(getSampleSize(5, 10));
    },
  );

  test('generates the same puzzles from the same seeds when the tasks are interleaved', () => {
    const createTasks = () =>
      [1, 2, 3, 4, 5, 6].map((seed) => generatePuzzle('hard', createSeededRandom(seed)));
    const { results, roundCount } = runTasksInterleaved(createTasks());
    expect(roundCount).toBeGreaterThan(2);
    expect(results).toEqual(createTasks().map(runToCompletion));
  });
});

test('distributes the givens of classic puzzles about uniformly over the cells', () => {
  const generatedPuzzles = generatePuzzles(generateClassicPuzzle, 'easy', 1000);
  const givenFrequencies = CELLS.map(
    (cell) => generatedPuzzles.filter(({ puzzle }) => puzzle[cell]).length / generatedPuzzles.length,
  );
  for (const frequency of givenFrequencies) expect(Math.abs(frequency - 32 / 81)).toBeLessThan(0.07);
});

test.each(PATTERN_LEVELS)('generates every pattern at level %s', (level) => {
  const patterns = generatePuzzles(generatePatternPuzzle, level, getSampleSize(20, 50)).map(
    ({ pattern }) => pattern,
  );
  expect(new Set(patterns)).toEqual(new Set(PATTERN_NAMES));
});

test.each(['beginner', 'expert'])('throws when a pattern puzzle is requested at level %s', (level) => {
  expect(() => runToCompletion(generatePatternPuzzle(level, createSeededRandom(1)))).toThrow(
    'only at Easy, Medium and Hard',
  );
});

test('throws when the search fails on every source grid', () => {
  function* searchWithoutResult() {
    yield;
  }
  expect(() => runToCompletion(generateFromSourceGrids(searchWithoutResult, createSeededRandom(1)))).toThrow(
    'No puzzle was found',
  );
});
