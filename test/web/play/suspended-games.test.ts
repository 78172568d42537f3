import { describe, expect, it } from 'vitest';
import { enterLines } from '../../support/bulls.ts';
import { countRowsInTable } from '../../support/database.ts';
import { MINUTE_MS, openSite } from '../../support/site.ts';
import { SAMPLE_PUZZLE, winSudoku } from '../../support/sudoku.ts';
import { enterCorrectDigit, getGameId, listGameIds } from './game-pages.ts';

const getCurrentRules = (page) => page.queryAll('[name=rules][aria-current]')[0].getAttribute('value');

describe('a game in progress that another game replaces', () => {
  it.each([
    [
      'a won game’s permanent path',
      async (player) => player.get(`/sudoku/games/${(await listGameIds(player, 'finished'))[0]}`),
    ],
    ['a shared puzzle', (player) => player.get(`/sudoku/shared/${SAMPLE_PUZZLE}`)],
  ])('is suspended and can be resumed when New Puzzle is pressed on %s', async (_, openOtherPage) => {
    const site = await openSite();
    const player = site.createPlayer();
    const generatedGame = await (await winSudoku(await player.get('/sudoku'))).press('new');
    site.time += 3000;
    const suspendedGame = await enterCorrectDigit(generatedGame);
    const newGame = await (await openOtherPage(player)).press('new');
    site.time += 5 * MINUTE_MS;
    const resumedPage = await newGame.press('back');
    expect([resumedPage.path, getGameId(resumedPage), resumedPage.getText('#timer')]).toEqual([
      '/sudoku',
      getGameId(suspendedGame),
      '0:03',
    ]);
  });

  it('is offered by "Back to my game" after moves in the new game, until it is finished', async () => {
    const oldGame = await enterCorrectDigit(await (await openSite()).createPlayer().get('/sudoku'));
    const newGame = await enterCorrectDigit(await oldGame.press('new'));
    const resumedPage = await newGame.press('back');
    expect(getGameId(resumedPage)).toBe(getGameId(oldGame));
    await winSudoku(resumedPage);
    const newGamePage = await oldGame.player.get(`/sudoku/games/${getGameId(newGame)}`);
    expect(newGamePage.queryAll('#back')).toEqual([]);
  });

  it('is suspended and listed when the computer’s rules change, and resumes when they change back', async () => {
    let page = await (await openSite()).createPlayer().get('/bulls/computer');
    for (let count = 0; count < 2; count++) page = await page.press('answer', { bulls: 0, cows: 1 });
    const traditionalPage = await page.press('traditional');
    expect([traditionalPage.queryAll('#history li').length, await listGameIds(page.player)]).toEqual([
      0,
      [getGameId(page)],
    ]);
    expect((await traditionalPage.press('standard')).getTexts('#history li')).toEqual(
      page.getTexts('#history li'),
    );
  });

  it('is ended when a new computer game starts, and can be continued only with Undo', async () => {
    const player = (await openSite()).createPlayer();
    const page = await player.post('/bulls/computer', { bulls: 0, cows: 1 });
    await (await (await page.press('new')).press('answer', { bulls: 0, cows: 1 })).press('new');
    expect([await listGameIds(player), (await listGameIds(player, 'finished')).length]).toEqual([[], 2]);

    const endedPage = await player.post(`/bulls/computer/games/${getGameId(page)}`, { bulls: 0, cows: 1 });
    expect(endedPage.getText('#status')).toBe(
      'This game is over. You ended this game. Press Undo to continue it.',
    );
    expect(endedPage.queryAll('#guess')).toEqual([]);
    const reopenedPage = await endedPage.press('undo');
    expect(reopenedPage.getTexts('#guess, #history li')).toEqual(page.getTexts('#guess, #history li'));
    expect(await listGameIds(player)).toEqual([getGameId(page)]);
  });

  it.each([
    ['a guess and a mark', { input: '1234' }],
    ['a mark alone', { mark: '7' }],
  ])('resumes with %s after switching to Traditional and back to Standard', async (_, fields) => {
    const site = await openSite({ secrets: ['9999'] });
    const player = site.createPlayer();
    await player.post('/bulls', fields);
    const suspendedGame = await player.post('/bulls', { mark: '3' });
    const resumedPage = await (await suspendedGame.press('traditional')).press('standard');
    expect([
      getGameId(resumedPage),
      resumedPage.getText('#transcript'),
      await countRowsInTable(site.databaseUrl, 'games'),
    ]).toEqual([getGameId(suspendedGame), suspendedGame.getText('#transcript'), 2]);
  });

  it('is suspended for a game under the rules selected on a finished game’s page', async () => {
    const endedPage = await enterLines(
      (await openSite({ secrets: ['9999'] })).createPlayer().get('/bulls'),
      '1234',
      'exit',
    );
    const currentPage = await enterLines(endedPage.press('restart'), '1234');
    const page = await (await endedPage.player.get(`/bulls/games/${getGameId(endedPage)}`)).press(
      'traditional',
    );
    expect([page.path, getCurrentRules(page), await listGameIds(page.player)]).toEqual([
      '/bulls',
      'traditional',
      [getGameId(currentPage)],
    ]);
  });
});
