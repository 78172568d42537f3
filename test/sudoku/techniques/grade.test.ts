import { expect, test } from 'vitest';
import { runToCompletion } from '../../../src/core/task.ts';
import { parseGrid } from '../../../src/sudoku/grid/grid.ts';
import { TECHNIQUE_GRADES, TECHNIQUES } from '../../../src/sudoku/techniques/catalogue.ts';
import { findTechniqueSteps } from '../../../src/sudoku/techniques/find-steps.ts';
import { type Grading, gradePuzzle } from '../../../src/sudoku/techniques/grade.ts';
import { getLessonExample } from '../../../src/sudoku/techniques/lessons.ts';
import {
  applyStep,
  createPosition,
  isPositionFilled,
} from '../../../src/sudoku/techniques/model/position.ts';
import { getSampleSize } from '../../support/sample-size.ts';
import { generateMinimalPuzzles, iterateSimplestSteps } from './sample-puzzles.ts';

const EASY_TECHNIQUES = ['hidden-single', 'naked-single'];
const SUBSET_TECHNIQUES = ['pair', 'triple', 'quad'].flatMap((size) => [`naked-${size}`, `hidden-${size}`]);
const MEDIUM_TECHNIQUES = [...EASY_TECHNIQUES, 'pointing', 'claiming', ...SUBSET_TECHNIQUES];
const HARD_TECHNIQUES = [...MEDIUM_TECHNIQUES, 'x-wing', 'swordfish', 'jellyfish', 'xy-wing', 'xyz-wing'];

/** Arto Inkala's puzzle of 2012, which requires nested assumptions and so has the grade `beyond`. */
const BEYOND_GRADE_PUZZLE =
  '8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..';

const PUZZLES = [
  ...generateMinimalPuzzles(getSampleSize(40, 600), 'grade'),
  { puzzle: getLessonExample('forcing-chain').position.digits },
  { puzzle: parseGrid(BEYOND_GRADE_PUZZLE) },
];

/**
 * Returns whether `techniques` solve `puzzle`. Applies the hardest technique first, the reverse of the grader's
 * order, to show that the order does not affect the result.
 */
function isSolvedByTechniques(techniques, puzzle) {
  const position = createPosition(puzzle);
  for (let isStuck = false; !isStuck;) {
    isStuck = true;
    for (const technique of techniques.toReversed()) {
      const [step] = runToCompletion(findTechniqueSteps(technique, position, 1));
      if (!step) continue;
      applyStep(position, step);
      isStuck = false;
    }
  }
  return isPositionFilled(position);
}

test('assigns the lowest grade whose techniques solve the puzzle', () => {
  const seenGrades = new Set();
  for (const { puzzle } of PUZZLES) {
    const level = Object.entries({
      easy: EASY_TECHNIQUES,
      medium: MEDIUM_TECHNIQUES,
      hard: HARD_TECHNIQUES,
    }).find(([, techniques]) => isSolvedByTechniques(techniques, puzzle));
    const actualGrade = runToCompletion(gradePuzzle(puzzle)).grade;
    expect(level ? [level[0]] : ['expert', 'extreme', 'beyond']).toContain(actualGrade);
    seenGrades.add(actualGrade);
  }
  expect([...seenGrades].sort()).toEqual(['beyond', 'easy', 'expert', 'extreme', 'hard', 'medium']);
});

test('assigns the grade of the hardest step in Explain’s sequence of simplest steps', () => {
  for (const { puzzle } of PUZZLES) {
    const steps = [...iterateSimplestSteps(puzzle)].map(({ step }) => step);
    const isSolved =
      steps.filter(({ placements }) => placements.length).length === puzzle.filter((digit) => !digit).length;
    const hardestGrade = TECHNIQUE_GRADES.findLast((techniqueGrade) =>
      steps.some(({ technique }) => TECHNIQUES[technique].grade === techniqueGrade),
    );
    expect(runToCompletion(gradePuzzle(puzzle)).grade).toBe(isSolved ? hardestGrade : 'beyond');
  }
});

test('returns the hardest required technique with the grade', () => {
  const puzzle = parseGrid(
    '050703060007000800000816000000030000005000100730040086906000204840572093000409000',
  );
  expect(runToCompletion(gradePuzzle(puzzle))).toEqual<Grading>({
    grade: 'easy',
    hardestTechnique: 'hidden-single',
  });
});

test('grades a full grid as easy, with no hardest technique', () => {
  const [{ solution }] = generateMinimalPuzzles(1, 'full');
  expect(runToCompletion(gradePuzzle(solution))).toEqual({ grade: 'easy' });
});

test('does not mutate the graded grid', () => {
  const [{ puzzle }] = generateMinimalPuzzles(1, 'untouched');
  const original = puzzle.slice();
  runToCompletion(gradePuzzle(puzzle));
  expect(puzzle).toEqual(original);
});
