import { describe, expect, it } from 'vitest';
import { enterLines } from '../../support/bulls.ts';
import { countRowsInTable } from '../../support/database.ts';
import { DAY_MS, MINUTE_MS, openSite } from '../../support/site.ts';
import { getPageGivens, getPageSolution, listCellsInState, winSudoku } from '../../support/sudoku.ts';
import { enterCorrectDigit, getGameId, getStreaks } from './game-pages.ts';

describe('a daily game', () => {
  const puzzleOpeners = {
    'its share link': (player, digits) => player.get(`/sudoku/shared/${digits}`),
    import: (player, puzzle) => player.post('/sudoku/import', { puzzle }),
  };

  it.each(Object.keys(puzzleOpeners))(
    'opens as the player’s daily game when its puzzle is reached by %s',
    async (openerName) => {
      const site = await openSite();
      const digits = getPageGivens(await site.createPlayer().get('/sudoku/daily'));
      const page = await puzzleOpeners[openerName](site.createPlayer(), digits);
      expect(page.path).toBe('/sudoku/daily');
      await winSudoku(page);
      expect([await getStreaks(page.player), await countRowsInTable(site.databaseUrl, 'games')]).toEqual([
        ['1 day', '0 days'],
        2,
      ]);
    },
  );

  it('opens as the same game when its puzzle is imported with an extra given', async () => {
    const site = await openSite();
    const daily = await site.createPlayer().get('/sudoku/daily');
    const answers = Object.values(getPageSolution(daily));
    const puzzle = getPageGivens(daily).replace('0', (_, cell) => answers[cell]);
    expect(getGameId(await puzzleOpeners.import(daily.player, puzzle))).toBe(getGameId(daily));
  });

  it('stays given up after Back, Resume, import or posting the solution', async () => {
    const { player } = await (await openSite()).createPlayer().get('/sudoku/daily');
    const solutionPage = await player.post('/sudoku/daily', { action: 'solution' });
    const listPage = await player.get('/games');
    expect([solutionPage.queryAll('[value=back]').length, listPage.queryAll('[name=resume]').length]).toEqual(
      [0, 0],
    );

    await player.post('/sudoku/daily', { action: 'back' });
    await player.post('/games', { resume: getGameId(solutionPage) });
    await puzzleOpeners.import(player, getPageGivens(solutionPage));
    const afterPostPage = await player.post('/sudoku/daily', getPageSolution(solutionPage));
    expect(listCellsInState(afterPostPage, 'solution')).toEqual(listCellsInState(solutionPage, 'solution'));
    expect(await getStreaks(player)).toEqual(['0 days', '0 days']);
  });

  describe.each([
    ['/sudoku/daily', enterCorrectDigit, winSudoku],
    ['/bulls/daily', (page) => enterLines(page, '1234'), (page) => enterLines(page, '9999')],
  ])('at %s that is in progress at midnight', (path, startGame, finishGame) => {
    const startGameBeforeMidnight = async () => {
      const site = await openSite({ time: new Date(2027, 0, 6, 23, 56).getTime(), secrets: ['9999'] });
      const startedPage = await startGame(await site.createPlayer().get(path));
      site.time += 7 * MINUTE_MS;
      return startedPage;
    };

    it('is linked from today’s page until it ends', async () => {
      const startedPage = await startGameBeforeMidnight();
      const todayPage = await startGame(await startedPage.reload());
      const backLinkSelector = `main a[href$="/games/${getGameId(startedPage)}"]`;
      expect([
        getGameId(todayPage) === getGameId(startedPage),
        todayPage.queryAll(backLinkSelector).length,
      ]).toEqual([false, 1]);
      await finishGame(startedPage);
      expect((await todayPage.reload()).queryAll(backLinkSelector)).toHaveLength(0);
    });

    it('links to today’s game and shows no countdown when won', async () => {
      const wonPage = await finishGame(await startGameBeforeMidnight());
      expect([
        wonPage.queryAll(`main a[href="${path}"]`).length > 0,
        /begins in/.test(wonPage.getText()),
      ]).toEqual([true, false]);
    });
  });

  it('is not created again when the clock is set back to its day', async () => {
    const site = await openSite();
    const firstPage = await enterCorrectDigit(await site.createPlayer().get('/sudoku/daily'));
    site.time += DAY_MS;
    await enterCorrectDigit(await firstPage.reload());
    site.time -= DAY_MS;
    expect(getGameId(await firstPage.reload())).toBe(getGameId(firstPage));
  });
});
