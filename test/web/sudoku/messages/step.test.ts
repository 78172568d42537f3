import { expect, test } from 'vitest';
import { runToCompletion } from '../../../../src/core/task.ts';
import { getCellName, getUnitName } from '../../../../src/sudoku/grid/grid.ts';
import { TECHNIQUE_IDS } from '../../../../src/sudoku/techniques/catalogue.ts';
import { findTechniqueSteps } from '../../../../src/sudoku/techniques/find-steps.ts';
import { getLessonExample } from '../../../../src/sudoku/techniques/lessons.ts';
import { parsePosition } from '../../../../src/sudoku/techniques/model/position-text.ts';
import { PRACTICE_POSITIONS } from '../../../../src/sudoku/techniques/practice-positions.generated.ts';
import type { Step } from '../../../../src/sudoku/techniques/step.ts';
import { describeStep } from '../../../../src/web/sudoku/messages/step.ts';
import { generateMinimalPuzzles, iterateSimplestSteps } from '../../../sudoku/techniques/sample-puzzles.ts';
import { getSampleSize } from '../../../support/sample-size.ts';

const steps: Step[] = [
  ...TECHNIQUE_IDS.map((id) => getLessonExample(id).step),
  // These techniques have several variants, each with its own explanation text.
  ...['unique-rectangle', 'als-xz'].flatMap((id) =>
    PRACTICE_POSITIONS[id].flatMap((text) =>
      runToCompletion(findTechniqueSteps(id, parsePosition(text), getSampleSize(3, 100))),
    ),
  ),
  ...generateMinimalPuzzles(getSampleSize(10, 150), 'describe').flatMap(({ puzzle }) =>
    [...iterateSimplestSteps(puzzle)].map(({ step }) => step),
  ),
];

const extractCellNames = (text) => [...new Set(text.match(/r\dc\d/g))].sort();
const listCellNames = (cells) => [...new Set(cells.map(getCellName))].sort();

test('formats the `where` text as one sentence that names no cell', () => {
  for (const step of steps) expect(describeStep(step).where).toMatch(/^[A-Z](?!.*r\dc\d)[^.]+\.$/);
});

test('names exactly the step’s focus units in the `where` text', () => {
  for (const step of steps) {
    const unitMatches = describeStep(step).where.matchAll(/(row|column|box)(?:e?s)? (\d)(?: and (\d))?/g);
    const namedUnits = [...unitMatches].flatMap(([, unitType, ...numbers]) =>
      numbers.filter(Boolean).map((number) => `${unitType} ${number}`),
    );
    expect(step.focusUnits.map(getUnitName).sort()).toEqual(namedUnits.sort());
  }
});

test('adds a `visual` text, which names the yellow cell and no coordinates, only for singles', () => {
  for (const step of steps) {
    const { visual } = describeStep(step);
    expect(visual?.result).toBe(step.placements.map(({ digit }) => `Put ${digit} in the yellow cell.`)[0]);
    if (!visual) continue;
    expect(visual.why).toMatch(/yellow/);
    expect(`${visual.where} ${visual.why}`).not.toMatch(/r\dc\d|(row|column|box) \d|undefined/);
  }
});

test('names every pattern cell in the `why` text, in complete sentences', () => {
  for (const step of steps) {
    const { why } = describeStep(step);
    expect(extractCellNames(why)).toEqual(expect.arrayContaining(listCellNames(step.cells)));
    expect(why).toMatch(/^([A-Z][^.]+\. ?)+$/);
    expect(why).not.toMatch(/undefined|NaN| {2}| [,.]|\ba 8/);
  }
});

test('mentions each pair digit that a rectangle’s corner lacks in the `why` text', () => {
  const allMissingPhrases = steps
    .filter(({ rectangle }) => rectangle)
    .flatMap((step) => {
      const missingPhrases = step.cells
        .slice(0, 4)
        .flatMap((cell) =>
          step.rectangle.pair
            .filter(
              (digit) =>
                !step.candidates.some((candidate) => candidate.cell === cell && candidate.digit === digit),
            )
            .map((digit) => `${getCellName(cell)} has lost its ${digit}`),
        );
      expect(describeStep(step).why.match(/r\dc\d has lost its \d/g) ?? []).toEqual(missingPhrases);
      return missingPhrases;
    });
  expect(allMissingPhrases.length).toBeGreaterThan(0);
});

test('names exactly the changed cells in the `result` text', () => {
  for (const step of steps) {
    const changedCells = [...step.placements, ...step.eliminations].map(({ cell }) => cell);
    expect(extractCellNames(describeStep(step).result)).toEqual(listCellNames(changedCells));
  }
});

test.each([
  ['Remove 4 from r1c1.', [[0, 4]]],
  [
    'Remove 4 from r1c1, r1c2 and r1c3.',
    [
      [2, 4],
      [0, 4],
      [1, 4],
    ],
  ],
  [
    'Remove 4 and 7 from r1c1.',
    [
      [0, 7],
      [0, 4],
    ],
  ],
  [
    'Remove 4 from r1c1. Remove 7 from r1c1 and r1c2.',
    [
      [0, 4],
      [0, 7],
      [1, 7],
    ],
  ],
  [
    'Remove 1 from r1c1. Remove 2 from r1c2. Remove 3 from r1c3.',
    [
      [0, 1],
      [1, 2],
      [2, 3],
    ],
  ],
])('groups digits that are eliminated from the same cells: %s', (expected, pairs) => {
  const eliminations = pairs.map(([cell, digit]) => ({ cell, digit }));
  expect(describeStep({ ...getLessonExample('naked-triple').step, eliminations }).result).toBe(expected);
});

test('explains a hidden single by the digits that exclude the unit’s other cells', () => {
  expect(describeStep(getLessonExample('hidden-single').step)).toMatchInlineSnapshot(`
    {
      "result": "Place 7 in r2c7.",
      "visual": {
        "result": "Put 7 in the yellow cell.",
        "where": "Look at the shaded box. One digit fits in only one of its cells.",
        "why": "The shaded box needs a 7. The outlined 7s block every empty cell but the yellow one.",
      },
      "where": "Look for a digit that has only one place left in box 3.",
      "why": "Box 3 needs a 7. The 7s in r1c5, r6c8 and r8c9 rule out every empty cell of the box but r2c7.",
    }
  `);
});

test('explains a wing with one case for each pivot candidate', () => {
  expect(describeStep(getLessonExample('xy-wing').step)).toMatchInlineSnapshot(`
    {
      "result": "Remove 2 from r2c1, r2c3 and r3c6.",
      "where": "Look in box 2 for a cell with two candidates, then along its row, column and box for cells with two.",
      "why": "Cell r3c4 can only be 4 or 8. If r3c4 is 4, then r3c1 must be 2, its only other candidate. If r3c4 is 8, then r2c6 must be 2, its only other candidate. So r2c6 or r3c1 must be 2. Since r2c1, r2c3 and r3c6 each share a row, column or box with both, they cannot be 2.",
    }
  `);
});

test('explains a chain one link at a time', () => {
  expect(describeStep(getLessonExample('grouped-chain').step)).toMatchInlineSnapshot(`
    {
      "result": "Remove 9 from r6c8 and r6c9.",
      "where": "Start from a candidate 9 in box 4, and see what follows if it is wrong.",
      "why": "If r6c1 is not 9, then that cell must be 2, its only other candidate. That rules out 2 in r6c5, so the 2 of column 5 must be in r4c5. That rules out 9 in r4c5, so the 9 of row 4 must be in r4c8 or r4c9. So r6c1, r4c8 or r4c9 must be 9. Since r6c8 and r6c9 each share a row, column or box with all three, they cannot be 9.",
    }
  `);
});

test('numbers a forcing chain’s placements in the same order as the board overlay', () => {
  expect(describeStep(getLessonExample('forcing-chain').step)).toMatchInlineSnapshot(`
    {
      "result": "Remove 9 from r5c3.",
      "where": "Suppose that a cell of box 4 is 9, and follow the singles until something breaks.",
      "why": "Suppose that (1) r5c3 is 9. Then (2) r5c8 can only be 2. Then (3) the 2 of column 6 is in r6c6. Then (4) the 9 of row 6 is in r6c5. That leaves no place for 5 in box 5, so r5c3 cannot be 9.",
    }
  `);
});
