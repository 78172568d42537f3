import { expect, test } from 'vitest';
import { runToCompletion } from '../../../src/core/task.ts';
import { solveGrid } from '../../../src/sudoku/solver/solve.ts';
import { TECHNIQUE_IDS } from '../../../src/sudoku/techniques/catalogue.ts';
import { findSimplestStep } from '../../../src/sudoku/techniques/find-steps.ts';
import { getLessonExample } from '../../../src/sudoku/techniques/lessons.ts';
import { LESSON_TEXTS } from '../../../src/web/sudoku/messages/lesson-texts.ts';
import { findStepDefects } from './step-defects.ts';

test.each(TECHNIQUE_IDS)('has a uniquely solvable lesson example whose simplest step is %s', (id) => {
  const { position, step } = getLessonExample(id);
  const solveResult = solveGrid(position.digits);
  expect(solveResult.kind).toBe('one');
  expect(step.technique).toBe(id);
  expect(findStepDefects(step, position, solveResult.solution)).toEqual([]);
  expect(runToCompletion(findSimplestStep(position))).toEqual(step);
});

test('has two to four sentences in every lesson text', () => {
  for (const text of Object.values(LESSON_TEXTS)) expect(text).toMatch(/^([A-Z][^.]+\. ?){2,4}$/);
});
