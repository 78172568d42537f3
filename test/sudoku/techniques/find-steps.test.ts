import { expect, test } from 'vitest';
import { runToCompletion } from '../../../src/core/task.ts';
import { parseGrid } from '../../../src/sudoku/grid/grid.ts';
import { solveGrid } from '../../../src/sudoku/solver/solve.ts';
import { TECHNIQUE_GRADES, TECHNIQUE_IDS, TECHNIQUES } from '../../../src/sudoku/techniques/catalogue.ts';
import { findSimplestStep, findTechniqueSteps } from '../../../src/sudoku/techniques/find-steps.ts';
import { getLessonExample } from '../../../src/sudoku/techniques/lessons.ts';
import { createPosition } from '../../../src/sudoku/techniques/model/position.ts';
import { getSampleSize } from '../../support/sample-size.ts';
import { generateMinimalPuzzles, iterateSimplestSteps } from './sample-puzzles.ts';
import { findStepDefects } from './step-defects.ts';

test('finds only steps that are consistent with the position and the solution, for every technique', () => {
  const checkedTechniques = new Set();
  function checkPosition(position, firstStep, solution) {
    // In a position with no singles, check the steps of every technique, not only the simplest step.
    const steps = firstStep.placements.length
      ? [firstStep]
      : TECHNIQUE_IDS.flatMap((id) =>
          runToCompletion(findTechniqueSteps(id, position, getSampleSize(3, 40))),
        );
    expect(steps.flatMap((step) => findStepDefects(step, position, solution))).toEqual([]);
    for (const { technique } of steps) checkedTechniques.add(technique);
  }
  for (const { puzzle, solution } of generateMinimalPuzzles(getSampleSize(6, 200), 'find')) {
    for (const { position, step } of iterateSimplestSteps(puzzle)) checkPosition(position, step, solution);
  }
  for (const { position, step } of TECHNIQUE_IDS.map(getLessonExample))
    checkPosition(position, step, solveGrid(position.digits).solution);
  expect(TECHNIQUE_IDS.filter((id) => !checkedTechniques.has(id))).toEqual([]);
});

test('orders the techniques by ascending grade', () => {
  const gradeIndexes = TECHNIQUE_IDS.map((id) => TECHNIQUE_GRADES.indexOf(TECHNIQUES[id].grade));
  expect(gradeIndexes).toEqual(gradeIndexes.toSorted());
});

test('returns chains in ascending order of length', () => {
  const { position } = getLessonExample('alternating-chain');
  const lengths = runToCompletion(findTechniqueSteps('alternating-chain', position)).map(
    ({ links }) => links.length,
  );
  expect(new Set(lengths).size).toBeGreaterThan(1);
  expect(lengths).toEqual(lengths.toSorted((a, b) => a - b));
});

test('starts and ends every W-wing and XY-chain on the same digit', () => {
  for (const id of ['w-wing', 'xy-chain']) {
    const steps = TECHNIQUE_IDS.flatMap((lessonId) =>
      runToCompletion(findTechniqueSteps(id, getLessonExample(lessonId).position)),
    );
    expect(steps.length).toBeGreaterThan(5);
    expect(steps.filter(({ links }) => links[0].from.digit !== links.at(-1).to.digit)).toEqual([]);
  }
});

test('finds no step in an empty grid', () => {
  expect(runToCompletion(findSimplestStep(createPosition(parseGrid(''))))).toBeUndefined();
});
