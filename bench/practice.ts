/**
 * Times generating a practice position and finding its answers, for each technique. Asserts that no position repeats.
 */
import assert from 'node:assert/strict';
import { randomInt } from 'node:crypto';
import { serializeGrid } from '../src/sudoku/grid/grid.ts';
import { TECHNIQUE_IDS, type TechniqueId } from '../src/sudoku/techniques/catalogue.ts';
import { generatePracticePosition } from '../src/sudoku/techniques/practice.ts';
import { findPracticeAnswers } from '../src/sudoku/techniques/practice-answers.ts';
import { PRACTICE_POSITIONS } from '../src/sudoku/techniques/practice-positions.generated.ts';
import { computeMean, computePercentile, formatTime, printTable, timeCall, timeTask } from './timing.ts';

const POSITION_COUNT = 1000;

/** Finding the answers is slower than generating a position, so it is timed on only this many positions. */
const ANSWER_SEARCH_COUNT = 100;

/** Returns the table row for `technique`. */
function measureTechnique(technique: TechniqueId) {
  const generations = Array.from({ length: POSITION_COUNT }, () =>
    timeCall(() => generatePracticePosition(technique, randomInt).position),
  );
  assert.equal(new Set(generations.map(({ result }) => serializeGrid(result.digits))).size, POSITION_COUNT);
  const sliceTimesMs: number[] = [];
  const answerSearches = generations
    .slice(0, ANSWER_SEARCH_COUNT)
    .map(({ result }) => timeTask(findPracticeAnswers(technique, result), sliceTimesMs));
  assert(answerSearches.every(({ result }) => result.length));
  const generationTimesMs = generations.map(({ elapsedMs }) => elapsedMs);
  return {
    technique,
    stored: PRACTICE_POSITIONS[technique].length,
    'generation mean': formatTime(computeMean(generationTimesMs)),
    'generation p99': formatTime(computePercentile(generationTimesMs, 99)),
    'answers mean': formatTime(computeMean(answerSearches.map(({ elapsedMs }) => elapsedMs))),
    'slice p99': formatTime(computePercentile(sliceTimesMs, 99)),
  };
}

printTable(TECHNIQUE_IDS.map(measureTechnique));
