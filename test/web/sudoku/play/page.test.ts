import { describe, expect, it } from 'vitest';
import { MINUTE_MS, openSite } from '../../../support/site.ts';
import { openSamplePuzzle, SAMPLE_PUZZLE, winSudoku } from '../../../support/sudoku.ts';

const listConflictingCells = (page) =>
  page.queryAll('.clash input').map((input) => input.getAttribute('name'));

describe('conflict highlighting', () => {
  it('highlights conflicts in a row, a column and a box, without counting it as help', async () => {
    const page = await (await openSamplePuzzle(await openSite())).press('save', {
      r1c1: '6',
      r2c2: '2',
      r3c3: '2',
    });
    expect(listConflictingCells(page)).toEqual(['r1c1', 'r1c8', 'r2c2', 'r3c3']);
    expect(
      listConflictingCells(await page.reload().then((reloaded) => reloaded.press('save', { r1c1: '8' }))),
    ).toContain('r8c1');
    expect((await winSudoku(await page.reload())).getText('#status')).toContain('no help');
  });

  it('turns off for every game of the player, and saves the entries posted with its button', async () => {
    const site = await openSite();
    const unhighlighted = await (await openSamplePuzzle(site)).press('off', { r1c1: '5' });
    expect([unhighlighted.getValue('r1c1'), listConflictingCells(unhighlighted)]).toEqual(['5', []]);
    expect(
      (await unhighlighted.player.get('/sudoku/daily')).queryAll('#clashes[aria-pressed=false]'),
    ).toHaveLength(1);
    expect(listConflictingCells(await unhighlighted.press('on'))).toEqual(['r1c1', 'r1c2']);
  });

  it('rejects a setting other than on or off', async () => {
    const errorPage = await (await openSamplePuzzle(await openSite())).player.post('/sudoku', {
      clashes: 'maybe',
    });
    expect([errorPage.status, errorPage.getText()]).toEqual([400, expect.stringContaining('on, off')]);
  });
});

it('asks for confirmation of Solution only in a mode where giving up is final', async () => {
  const player = (await openSite()).createPlayer();
  const countConfirmations = async (path) =>
    (await player.get(path)).queryAll('details [value=solution]').length;
  expect([
    await countConfirmations('/sudoku'),
    await countConfirmations('/sudoku/pattern'),
    await countConfirmations('/sudoku/daily'),
  ]).toEqual([0, 0, 1]);
});

it('offers five levels for Classic, three for Pattern and none for the daily', async () => {
  const player = (await openSite()).createPlayer();
  const listLevelTitles = async (path) => (await player.get(path)).getTexts('[name=difficulty]');
  expect([
    await listLevelTitles('/sudoku'),
    await listLevelTitles('/sudoku/pattern'),
    await listLevelTitles('/sudoku/daily'),
  ]).toEqual([['Beginner', 'Easy', 'Medium', 'Hard', 'Expert'], ['Easy', 'Medium', 'Hard'], []]);
});

it('renders one Share control with a link to the givens, and adds the result after a win', async () => {
  const site = await openSite();
  const page = await (await openSamplePuzzle(site)).press('save', { r1c1: '1' });
  const link = `${site.baseUrl}/sudoku/shared/${SAMPLE_PUZZLE}`;
  expect(page.getTexts('[data-share] textarea')).toEqual([`Ninefour Sudoku: Easy ${link}`]);
  expect((await winSudoku(page)).getTexts('[data-share] textarea')).toEqual([
    `Ninefour Sudoku: Easy, solved in 0:00 with no help ${link}`,
  ]);
});

it('compares a win with the player’s best time, and shows the date and streak for a daily', async () => {
  const site = await openSite();
  const player = site.createPlayer();
  const winAfterMinutes = async (path, minutes) => {
    const page = await player.get(path);
    site.time += minutes * MINUTE_MS;
    return winSudoku(page);
  };
  const firstWin = await winAfterMinutes('/sudoku', 5);
  expect(firstWin.getText('.win')).toContain('solved in 5:00 with no help. That is your best so far.');
  await firstWin.press('new');
  expect((await winAfterMinutes('/sudoku', 4)).getText('.win')).toContain('A new best, ahead of 5:00!');
  const daily = await winAfterMinutes('/sudoku/daily', 6);
  expect(daily.getText('.win')).toMatch(
    /Daily streak: 1.*Ninefour daily Sudoku, 6 January 2027: Medium, solved in 6:00/,
  );
});
