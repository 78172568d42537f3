/**
 * Times the classic and pattern generators at every level against qqwing, and validates every timed puzzle.
 *
 *     node bench/generation.ts
 */

import assert from 'node:assert/strict';
import { randomInt } from 'node:crypto';
import QQWing from 'qqwing';
import type { Task } from '../src/core/task.ts';
import { generateClassicPuzzle } from '../src/sudoku/generator/classic-generator.ts';
import type { GeneratedPuzzle } from '../src/sudoku/generator/generated-puzzle.ts';
import { LEVEL_NAMES, type Level, PATTERN_LEVELS } from '../src/sudoku/generator/levels.ts';
import { generatePatternPuzzle } from '../src/sudoku/generator/pattern-generator.ts';
import { parseGrid } from '../src/sudoku/grid/grid.ts';
import { countSolutions } from '../src/sudoku/solver/solve.ts';
import { listRuleViolations } from '../test/sudoku/generator/rule-violations.ts';
import {
  computeMean,
  computePercentile,
  formatTime,
  printTable,
  runInterleavedRounds,
  timeCall,
  timeTask,
} from './timing.ts';

const ROUND_COUNT = 10;
const PUZZLES_PER_ROUND = 100;

/** qqwing is slower, so it generates fewer puzzles per round. */
const QQWING_PUZZLES_PER_ROUND = 3;

/** The qqwing difficulty names that are closest to each level. */
const QQWING_GRADES: Record<Level, string[]> = {
  beginner: ['Simple', 'Easy'],
  easy: ['Simple', 'Easy'],
  medium: ['Intermediate'],
  hard: ['Expert'],
  expert: ['Expert'],
};

/**
 * Returns the time that qqwing takes to generate a puzzle of `level`. qqwing cannot target a difficulty, so this
 * generates and grades puzzles until one matches, as qqwing's own command does.
 */
function timeQQWing(level: Level): number {
  const { result, elapsedMs } = timeCall(() => {
    for (;;) {
      const generator = new QQWing();
      generator.generatePuzzle();
      generator.setRecordHistory(true);
      generator.solve();
      if (QQWING_GRADES[level].includes(generator.getDifficultyAsString())) return generator;
    }
  });
  result.setPrintStyle(QQWing.PrintStyle.ONE_LINE);
  assert.equal(countSolutions(parseGrid(result.getPuzzleString()), 2), 1);
  return elapsedMs;
}

/** Runs a generator `task`, validates its puzzle for `level`, and returns its duration. Appends to `sliceTimesMs`. */
function timeGeneration(task: Task<GeneratedPuzzle>, level: Level, sliceTimesMs: number[]): number {
  const { result, elapsedMs } = timeTask(task, sliceTimesMs);
  assert.deepEqual(listRuleViolations(result, level), []);
  return elapsedMs;
}

/** Calls `measureOnce` `count` times, and returns the durations. */
const collectSamples = (count: number, measureOnce: () => number): number[] =>
  Array.from({ length: count }, measureOnce);

/** Times every generator at `level`, and returns a table row for each Ninefour generator that supports the level. */
function measureLevel(level: Level) {
  // Slice times include the warm-up round, because a server's first puzzles must not block its event loop either.
  const sliceTimesMs = { classic: [], pattern: [] };
  const hasPattern = PATTERN_LEVELS.includes(level);
  const timesMs = runInterleavedRounds(ROUND_COUNT, {
    classic: () =>
      collectSamples(PUZZLES_PER_ROUND, () =>
        timeGeneration(generateClassicPuzzle(level, randomInt), level, sliceTimesMs.classic),
      ),
    pattern: () =>
      collectSamples(hasPattern ? PUZZLES_PER_ROUND : 0, () =>
        timeGeneration(generatePatternPuzzle(level, randomInt), level, sliceTimesMs.pattern),
      ),
    qqwing: () => collectSamples(QQWING_PUZZLES_PER_ROUND, () => timeQQWing(level)),
  });
  const generatorNames: (keyof typeof sliceTimesMs)[] = hasPattern ? ['classic', 'pattern'] : ['classic'];
  return generatorNames.map((generatorName) => ({
    generator: generatorName,
    level,
    mean: formatTime(computeMean(timesMs[generatorName])),
    p99: formatTime(computePercentile(timesMs[generatorName], 99)),
    'qqwing mean': formatTime(computeMean(timesMs.qqwing)),
    'qqwing p99': formatTime(computePercentile(timesMs.qqwing, 99)),
    ratio: `${(computeMean(timesMs.qqwing) / computeMean(timesMs[generatorName])).toFixed(1)}×`,
    'slice p99': formatTime(computePercentile(sliceTimesMs[generatorName], 99)),
    'longest slice': formatTime(computePercentile(sliceTimesMs[generatorName], 100)),
  }));
}

printTable(LEVEL_NAMES.flatMap(measureLevel).sort((a, b) => a.generator.localeCompare(b.generator)));
