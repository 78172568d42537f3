/** Tests the ways in which pages other than a game's own could reveal that game's solution. */
import { describe, expect, it } from 'vitest';
import { parseGrid } from '../../../../src/sudoku/grid/grid.ts';
import { encodeSheet } from '../../../../src/web/sudoku/print/sheet.ts';
import { DAY_MS, openSite } from '../../../support/site.ts';
import { getDifferentDigit, getPageGivens, getPageSolution, winSudoku } from '../../../support/sudoku.ts';
import { enterCorrectDigit, getGameId } from '../../play/game-pages.ts';

/** Returns the givens on `page` with one more: the solution's digit, after `transformDigit`, in the first empty cell. */
function addGiven(page, transformDigit = String) {
  const solutionDigits = Object.values(getPageSolution(page));
  return getPageGivens(page).replace('0', (_, cell) => transformDigit(solutionDigits[cell]));
}

const getPrintPath = (puzzle) => `/sudoku/print?puzzle=${puzzle}&solution=on`;
const getSheetPath = (puzzle) =>
  `/sudoku/sheets/${encodeSheet({ level: 'easy', puzzles: [parseGrid(puzzle)] })}`;
const openGeneratedGame = async () => (await openSite()).createPlayer().get('/sudoku');

describe('an ordinary game in progress', () => {
  it.each([
    ['its givens', (page) => getPrintPath(getPageGivens(page))],
    ['its givens plus one', (page) => getPrintPath(addGiven(page))],
    ['a sheet', (page) => getSheetPath(getPageGivens(page))],
  ])('counts one look at the solution when that is printed twice from %s', async (_, getPath) => {
    const page = await openGeneratedGame();
    const printPage = await (await page.player.get(getPath(page))).reload();
    expect(printPage.queryAll('.solutions .board')).toHaveLength(1);
    expect((await winSudoku(page)).getText('.win')).toContain('with 1 look at the solution');
  });

  it.each([
    ['alone', (page) => `/sudoku/print?puzzle=${getPageGivens(page)}`],
    ['on a sheet', (page) => `${getSheetPath(getPageGivens(page))}?parts=puzzles`],
  ])('stays unhelped, with a warning, when it is printed %s without its solution', async (_, getPath) => {
    const page = await openGeneratedGame();
    expect((await page.player.get(getPath(page))).getText('.notice')).toContain('counts as help');
    expect((await winSudoku(page)).getText('.win')).toContain('with no help');
  });

  it('includes the help used in an imported copy with one more given', async () => {
    const page = await openGeneratedGame();
    const copyPage = await page.player.post('/sudoku/import', { puzzle: addGiven(page) });
    await (await copyPage.press('hint')).press('solution');
    expect((await winSudoku(page)).getText('.win')).toContain('with 1 hint and 1 look at the solution');
  });

  it('has no entry checked by the typo diagnosis of Import', async () => {
    const page = await openGeneratedGame();
    const importPage = await page.player.post('/sudoku/import', {
      puzzle: addGiven(page, getDifferentDigit),
    });
    expect(importPage.getText()).toContain('Typos are not highlighted');
    expect(importPage.queryAll('.suspect')).toEqual([]);
  });
});

it('keeps a won game unhelped when its solution is printed', async () => {
  const wonPage = await winSudoku(await openGeneratedGame());
  await wonPage.player.get(getPrintPath(getPageGivens(wonPage)));
  expect((await wonPage.reload()).getText('.win')).toContain('with no help');
});

describe.each([
  ['with a move', enterCorrectDigit],
  ['without a move', (page) => page],
])('a daily %s that is still in progress after midnight', (_, playDaily) => {
  async function openYesterdaysDaily() {
    const site = await openSite();
    const page = await playDaily(await site.createPlayer().get('/sudoku/daily'));
    site.time += DAY_MS;
    return page;
  }

  it('is opened by a link to its givens plus one', async () => {
    const page = await openYesterdaysDaily();
    expect(getGameId(await page.player.get(`/sudoku/shared/${addGiven(page)}`))).toBe(getGameId(page));
  });

  it.each([getPrintPath, getSheetPath])(
    'has no solution printed for its givens plus one (%#)',
    async (getPath) => {
      const page = await openYesterdaysDaily();
      const printPage = await page.player.get(getPath(addGiven(page)));
      expect(printPage.getText('.notice')).toContain('It is in play');
      expect(printPage.queryAll('.solutions .board')).toEqual([]);
    },
  );
});
