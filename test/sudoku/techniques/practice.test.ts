import { describe, expect, test } from 'vitest';
import { createSeededRandom } from '../../../src/core/random.ts';
import { runToCompletion } from '../../../src/core/task.ts';
import { solveGrid } from '../../../src/sudoku/solver/solve.ts';
import { TECHNIQUE_IDS } from '../../../src/sudoku/techniques/catalogue.ts';
import { findSimplestStep, findTechniqueSteps } from '../../../src/sudoku/techniques/find-steps.ts';
import { parsePosition, serializePosition } from '../../../src/sudoku/techniques/model/position-text.ts';
import { generatePracticePosition } from '../../../src/sudoku/techniques/practice.ts';
import { findPracticeAnswers } from '../../../src/sudoku/techniques/practice-answers.ts';
import { PRACTICE_POSITIONS } from '../../../src/sudoku/techniques/practice-positions.generated.ts';
import { getSampleSize } from '../../support/sample-size.ts';
import { findStepDefects } from './step-defects.ts';

const toCandidateKey = ({ cell, digit }) => `${cell} ${digit}`;
const listChangeKeys = (step) => [...step.placements, ...step.eliminations].map(toCandidateKey);

describe.each(TECHNIQUE_IDS)('practice positions for %s', (id) => {
  test('stores uniquely solvable positions in which the technique is the simplest step', () => {
    expect(PRACTICE_POSITIONS[id].length).toBeGreaterThanOrEqual(12);
    for (const text of PRACTICE_POSITIONS[id].slice(0, getSampleSize(2, Infinity))) {
      const position = parsePosition(text);
      expect(serializePosition(position)).toBe(text);
      expect(solveGrid(position.digits).kind).toBe('one');
      expect(runToCompletion(findSimplestStep(position)).technique).toBe(id);
    }
  });

  test('generates positions in which the technique is the simplest step, with answers from all of its steps', () => {
    const random = createSeededRandom(id);
    for (let count = 0; count < getSampleSize(2, 40); count++) {
      const { position, solution } = generatePracticePosition(id, random);
      expect(runToCompletion(findSimplestStep(position)).technique).toBe(id);
      const answers = runToCompletion(findPracticeAnswers(id, position));
      const changes = new Set(runToCompletion(findTechniqueSteps(id, position)).flatMap(listChangeKeys));
      expect(answers.map(toCandidateKey)).toEqual([...changes]);
      expect(
        answers.filter((answer) => !listChangeKeys(answer.step).includes(toCandidateKey(answer))),
      ).toEqual([]);
      expect(answers.flatMap(({ step }) => findStepDefects(step, position, solution))).toEqual([]);
    }
  });

  test('generates a different position on every call', () => {
    const random = createSeededRandom(id);
    const generated = Array.from({ length: getSampleSize(40, 1000) }, () =>
      generatePracticePosition(id, random),
    );
    expect(new Set(generated.map(({ position }) => position.digits.join(''))).size).toBe(generated.length);
  });
});
