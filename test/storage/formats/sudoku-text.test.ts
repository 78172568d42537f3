import { expect, it } from 'vitest';
import { z } from 'zod';
import { ExerciseV1, SudokuStateV2 } from '../../../src/storage/formats/schemas.ts';
import { SUDOKU_ACTIONS } from '../../../src/sudoku/actions/play.ts';
import { executeSql } from '../../support/database.ts';
import { listCorrectAnswers } from '../../support/practice.ts';
import { openSite } from '../../support/site.ts';
import { getPageSolution, openSamplePuzzle } from '../../support/sudoku.ts';

const GRID = /^[1-9.]{81}$/;
const PATCH = /^[\d, ]*$/;

/** The encoding of every stored string that is not an enum, by path, for a player who types only digits. */
const STRING_ENCODINGS = {
  '.puzzle': GRID,
  '.solution': GRID,
  '.digits': GRID,
  '.board.entries': /^[\d ]*$/,
  '.board.marks': /^[.ghscw]{81}$/,
  '.explanation.edits.entry': /^\d?$/,
  '.undo': PATCH,
  '.redo': PATCH,
  '.log': /^([\da-z]{2}0\*? )*$/,
};

/** Lists the paths in the JSON Schema `node` that accept any string. Array indexes are omitted. */
function listFreeStringPaths(node, path = '') {
  if (node.type === 'string') return node.enum || node.const ? [] : [path];
  const children = [node.items, node.additionalProperties, ...(node.anyOf ?? node.oneOf ?? [])];
  return [
    ...children.filter(Boolean).flatMap((child) => listFreeStringPaths(child, path)),
    ...Object.entries(node.properties ?? {}).flatMap(([key, child]) =>
      listFreeStringPaths(child, `${path}.${key}`),
    ),
  ];
}

/** Asserts that every string of `value` that is not an enum has the encoding of its path. */
function checkStringEncodings(value, path = '') {
  if (typeof value === 'string' && path in STRING_ENCODINGS)
    expect(value, path).toMatch(STRING_ENCODINGS[path]);
  if (typeof value !== 'object' || value === null) return;
  for (const [key, child] of Object.entries(value))
    checkStringEncodings(child, Array.isArray(value) ? path : `${path}.${key}`);
}

/** Checks the JSON in the first row of `query` against `schema` and `STRING_ENCODINGS`, and returns it parsed. */
async function checkStoredValue(site, query, schema) {
  const [{ json }] = await executeSql(site.databaseUrl, query);
  const value = schema.parse(JSON.parse(json));
  checkStringEncodings(value);
  return value;
}

it('has no free text in the schemas of a Sudoku and an exercise, apart from encoded boards and moves', () => {
  const paths = [SudokuStateV2, ExerciseV1].flatMap((schema) => listFreeStringPaths(z.toJSONSchema(schema)));
  expect(new Set(paths)).toEqual(new Set(Object.keys(STRING_ENCODINGS)));
});

it('stores no English in a Sudoku after any control', async () => {
  const site = await openSite();
  const page = await openSamplePuzzle(site);
  const explainPresses = [['explain'], ['explain'], ['explain']];
  const presses = [
    ['undo'],
    ['redo'],
    ['check', { r1c1: '2' }],
    ...explainPresses,
    ['rewind'],
    ['rewind', { r1c1: '5' }],
    ...explainPresses,
    ['fill'],
    ['notes', { r1c1: getPageSolution(page).r1c1 }],
    ...explainPresses,
    // Solution comes last, because it ends the game.
    ...SUDOKU_ACTIONS.filter((action) => action !== 'solution').map((action) => [action]),
    ['solution'],
  ];
  const query = `select state as json from games where id = '${page.getValue('game')}'`;
  const storedKinds = new Set();
  for (const [action, fields] of presses) {
    await page.player.post('/sudoku', { action, ...fields });
    const { report, explanation } = await checkStoredValue(site, query, SudokuStateV2);
    storedKinds.add(report?.kind).add(explanation?.subject.kind);
  }
  expect([...storedKinds]).toEqual(
    expect.arrayContaining([
      ...['nothing-to-undo', 'nothing-to-redo', 'checked', 'hint', 'applied', 'rewound', 'no-mistake'],
      ...['wrong-entry', 'wrong-elimination', 'step'],
    ]),
  );
});

it('stores no English in an exercise after any control', async () => {
  const site = await openSite();
  let page = await site.createPlayer().get('/sudoku/practice/naked-pair');
  const [answer] = listCorrectAnswers(page, 'naked-pair');
  const wrongAnswer = { ...answer, digit: String((Number(answer.digit) % 9) + 1) };
  for (const [action, fields] of [['answer', wrongAnswer], ['new'], ['show'], ['new']]) {
    page = await page.press(action, fields);
    await checkStoredValue(site, 'select exercise as json from practice', ExerciseV1);
  }
  await page.press('answer', listCorrectAnswers(page, 'naked-pair')[0]);
  const exercise = await checkStoredValue(site, 'select exercise as json from practice', ExerciseV1);
  expect(exercise).toMatchObject({ number: 3, finishedAt: site.time });
});
