import { expect, it } from 'vitest';
import { serializeGrid } from '../../../../src/sudoku/grid/grid.ts';
import { getLessonExample } from '../../../../src/sudoku/techniques/lessons.ts';
import { openSite } from '../../../support/site.ts';
import { getPageGivens, listCellsInState, winSudoku } from '../../../support/sudoku.ts';

const listRecordRowHeaders = async (player) =>
  (await player.get('/games'))
    .queryAll('table')[0]
    .querySelectorAll('tbody th')
    .map((header) => header.text.trim());

it.each([
  ['beginner', 45],
  ['expert', 26],
])('generates %s with %i givens, and keeps that level on New Puzzle', async (level, givenCount) => {
  const firstGame = await (await (await openSite()).createPlayer().get('/sudoku')).press(level);
  const secondGame = await firstGame.press('new');
  expect([firstGame, secondGame].map((page) => listCellsInState(page, 'given').length)).toEqual([
    givenCount,
    givenCount,
  ]);
  expect(secondGame.getText('.levels [aria-current]').toLowerCase()).toBe(level);
});

it.each(['beginner', 'expert'])(
  'rejects the level %s for Pattern, and keeps the game and the posted entry',
  async (level) => {
    const player = (await openSite()).createPlayer();
    const pageBefore = await player.get('/sudoku/pattern');
    const [cellName] = listCellsInState(pageBefore, 'empty');
    const pageAfter = await player.post('/sudoku/pattern', { difficulty: level, [cellName]: '5' });
    expect(pageAfter.getText('#status')).toContain('Patterns are drawn only at Easy, Medium and Hard.');
    expect(getPageGivens(pageAfter)).toBe(getPageGivens(pageBefore));
    expect(listCellsInState(pageAfter, 'entry')).toEqual([cellName]);
  },
);

it.each([
  ['Extreme', serializeGrid(getLessonExample('forcing-chain').position.digits)],
  ['Beyond expert', '8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..'],
])(
  'adds a record row for %s after a win at that grade, and generates Expert on New Puzzle',
  async (title, puzzle) => {
    const levels = ['Beginner', 'Easy', 'Medium', 'Hard', 'Expert'];
    const player = (await openSite()).createPlayer();
    await winSudoku(await player.get('/sudoku'));
    expect(await listRecordRowHeaders(player)).toEqual(levels);
    const won = await winSudoku(await player.post('/sudoku/import', { puzzle }));
    expect(await listRecordRowHeaders(player)).toEqual([...levels, title]);
    expect(listCellsInState(await won.press('new'), 'given')).toHaveLength(26);
  },
);

it.each(['beginner', 'easy', 'medium', 'hard', 'expert'])(
  'opens a shared %s puzzle at the same level',
  async (level) => {
    const site = await openSite();
    const givens = getPageGivens(await site.createPlayer().post('/sudoku', { difficulty: level }));
    const friendPage = await site.createPlayer().get(`/sudoku/shared/${givens}`);
    expect(friendPage.getText('#topline strong').toLowerCase()).toBe(level);
  },
);
