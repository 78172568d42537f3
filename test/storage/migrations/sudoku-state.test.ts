import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { runToCompletion } from '../../../src/core/task.ts';
import { explanationCodec } from '../../../src/storage/formats/explanation.ts';
import { ExplanationV2, StatusMessageV2 } from '../../../src/storage/formats/schemas.ts';
import { statusMessageCodec } from '../../../src/storage/formats/status-message.ts';
import { convertSudokuState } from '../../../src/storage/migrations/0007-sudoku-state.ts';
import { TECHNIQUE_IDS } from '../../../src/sudoku/techniques/catalogue.ts';
import { findTechniqueSteps } from '../../../src/sudoku/techniques/find-steps.ts';
import { parsePosition } from '../../../src/sudoku/techniques/model/position-text.ts';
import { describeSubject } from '../../../src/web/sudoku/messages/explanation.ts';
import { formatStatusMessage } from '../../../src/web/sudoku/messages/status-message.ts';
import { describeStep } from '../../../src/web/sudoku/messages/step.ts';
import { checkStoredJson } from '../formats/columns.ts';

/** Converts the released report `text`, checks its stored form, and returns the text that a page displays for it. */
function migrateReport(text) {
  const { report } = convertSudokuState(Object.freeze({ report: text }));
  checkStoredJson(StatusMessageV2, statusMessageCodec, JSON.stringify(report));
  return formatStatusMessage(statusMessageCodec.decode(report));
}

it.each([
  'Checked: 2 wrong, 41 empty.',
  'Checked: 0 wrong, 0 empty.',
  'Hint: r9c1 is 4.',
  'There is nothing to undo.',
  'There is nothing to redo.',
  'There is no mistake to go back from.',
  'Went back 1 move, to the last position with no mistake.',
  'Went back 300 moves, to the last position with no mistake.',
  'The first mistake is too old to undo, so the wrong entries were cleared.',
  'None of our techniques leads to a digit from here. Hint will reveal one.',
  'Done: Place 8 in r1c1.',
  'Done: Clear r2c1.',
  'Done: Note 3 in r9c9 again.',
  'Done: Remove 1, 2 and 6 from r1c4, r1c5 and r1c6.',
])('keeps the text of the released report "%s"', (text) => {
  expect(migrateReport(text)).toBe(text);
});

it.each([
  [
    'Done: Remove 1 and 6 from r1c4, and 7 from r1c4 and r1c5.',
    'Done: Remove 1 and 6 from r1c4. Remove 7 from r1c4 and r1c5.',
  ],
  [
    'Done: Remove 1 from r1c1; 2 from r1c2 and r1c4; and 3 from r1c3.',
    'Done: Remove 1 from r1c1. Remove 2 from r1c2 and r1c4. Remove 3 from r1c3.',
  ],
])('keeps every elimination of the released report "%s"', (text, expected) => {
  expect(migrateReport(text)).toBe(expected);
});

it.each([
  'This game is over.',
  'There is no empty or wrong cell to reveal.',
  'This puzzle is Hard (hardest step: X-wing).',
])('removes the notice "%s" that release 1.0.0 stored as a report', (report) => {
  expect(JSON.stringify(convertSudokuState({ moves: 1, report }))).toBe('{"moves":1}');
});

/**
 * Explanations whose text each release's own code produced: one for each technique and each form of sentence, with
 * the position that it explains. Their diagrams are reduced to the cells with a circled candidate.
 */
const RELEASED_SAMPLES = readFileSync(new URL('released-explanations.jsonl', import.meta.url), 'utf8')
  .trimEnd()
  .split('\n')
  .map((line) => JSON.parse(line));

/** Converts the released `explanation`, checks its stored form, and returns it decoded. */
function migrateExplanation(explanation) {
  const state = convertSudokuState({ explanation });
  expect(convertSudokuState(state)).toBe(state);
  checkStoredJson(ExplanationV2, explanationCodec, JSON.stringify(state.explanation));
  return explanationCodec.decode(state.explanation);
}

/** Returns a released explanation with empty diagrams, the reasoning `whyText` and the instruction `result`. */
const createReleasedExplanation = (whyText, result, fields = {}) => ({
  stage: 'where',
  where: { text: 'Look at row 1.', illustration: {} },
  why: { text: whyText, illustration: {} },
  result,
  edits: [],
  ...fields,
});

const extractCellNames = (text) => text.match(/r\dc\d/g);

it('has a released explanation of every technique', () => {
  expect(new Set(RELEASED_SAMPLES.map(({ explanation }) => explanation.technique))).toEqual(
    new Set(TECHNIQUE_IDS),
  );
});

it.each(RELEASED_SAMPLES)(
  'recovers the step of a $explanation.technique of release $release (sample %$)',
  ({ position, explanation }) => {
    const text = describeSubject(migrateExplanation(explanation).subject);
    const steps = runToCompletion(findTechniqueSteps(explanation.technique, parsePosition(position), 40));
    expect(steps.map(describeStep)).toContainEqual(text);
    expect([text.where, extractCellNames(text.why), extractCellNames(text.result)]).toEqual([
      explanation.where.text,
      extractCellNames(explanation.why.text),
      extractCellNames(explanation.result),
    ]);
  },
);

it('keeps the stage, the diagrams and the edits of an explanation', () => {
  const released = JSON.parse(readFileSync(new URL('explanation-1.0.0.json', import.meta.url), 'utf8'));
  released.why.text += ' This builds on what your notes already rule out.';
  expect(explanationCodec.encode(migrateExplanation(released))).toEqual({
    stage: 'where',
    subject: { kind: 'step', step: expect.objectContaining({ cells: [26, 44] }), wrongNotes: [] },
    where: { illustration: released.where.illustration },
    why: { illustration: released.why.illustration },
    edits: released.edits,
  });
});

it.each([
  ['Only a digit from 1 to 9 can go in r2c1.', 'Clear r2c1.'],
  ['The 1 in r2c1 is wrong: it clashes with the one in r1c1.', 'Clear r2c1.'],
  ['The 4 in r9c9 clashes with nothing yet, but the puzzle cannot be finished with it there.', 'Clear r9c9.'],
  ['You removed 6 from the notes in r8c7, but nothing rules it out.', 'Note 6 in r8c7 again.'],
])('keeps the text of the released mistake "%s"', (why, result) => {
  const { subject } = migrateExplanation(createReleasedExplanation(why, result));
  expect(describeSubject(subject)).toMatchObject({ why, result });
});

it.each([
  ['Your note 1 in r1c9 is struck out: it clashes with a digit.', 0b1],
  ['Your notes 1 in r1c9 and 2 in r1c9 are struck out: each clashes with a digit.', 0b11],
  ['Some of your notes are struck out: each clashes with a digit.', 0b1111],
])('keeps the released sentence "%s"', (sentence, remove) => {
  const why = `Row 1 needs an 8, and r1c3 is its only cell that still has 8 as a candidate. ${sentence}`;
  const edits = [
    { cell: 8, remove },
    { cell: 2, entry: '8' },
  ];
  const released = createReleasedExplanation(why, 'Place 8 in r1c3.', { technique: 'hidden-single', edits });
  expect(describeSubject(migrateExplanation(released).subject).why).toBe(why);
});

it('returns the same object for a state that holds no text', () => {
  for (const state of [{ moves: 1 }, { moves: 1, report: { kind: 'no-step' } }])
    expect(convertSudokuState(state)).toBe(state);
});
