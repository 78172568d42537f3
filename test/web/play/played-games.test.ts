import { describe, expect, it } from 'vitest';
import { enterLines } from '../../support/bulls.ts';
import { DAY_MS, openSite } from '../../support/site.ts';
import { listCellsInState, openSamplePuzzle } from '../../support/sudoku.ts';
import { enterCorrectDigit, getGameId, listGameIds } from './game-pages.ts';

describe('the game lists', () => {
  it('include only played games, and offer no link back to an unplayed game', async () => {
    const player = (await openSite()).createPlayer();
    const playedGame = await enterLines(player.get('/bulls'), '1234');
    for (const path of ['/sudoku', '/sudoku/pattern', '/sudoku/daily', '/bulls/daily', '/bulls/computer']) {
      await player.get(path);
    }
    expect((await player.post('/sudoku', { action: 'new' })).queryAll('[value=back]')).toHaveLength(0);
    expect([await listGameIds(player), (await player.get('/')).queryAll('[name=resume]').length]).toEqual([
      [getGameId(playedGame)],
      1,
    ]);
  });

  it('show each game’s last guess and last-played time, which Resume does not change', async () => {
    const site = await openSite({ secrets: ['9999'] });
    const firstPage = await enterLines(site.createPlayer().get('/bulls'), '1234', '5678');
    site.time += DAY_MS;
    await enterLines(firstPage.press('traditional'), '1234', '0987');
    site.time += DAY_MS;
    const listPage = await firstPage.player.get('/games');
    expect(listPage.getTexts('#unfinished li')).toEqual([
      expect.stringMatching(/the last 0987.*7 January 2027, 12:00/),
      expect.stringMatching(/the last 5678.*6 January 2027, 12:00/),
    ]);
    const resumedPage = await listPage.press(getGameId(firstPage));
    expect((await listPage.reload()).getTexts('#unfinished li')).toEqual(listPage.getTexts('#unfinished li'));

    await enterLines(resumedPage, '1111');
    expect((await listPage.reload()).getTexts('#unfinished li')[0]).toMatch(/the last 1111.*8 January/);
  });
});

it.each([
  ['on its first page', (page) => [page.path, `game=${getGameId(page)}&moves=[]&time=0&reply=quiet`]],
  ['after New Puzzle', (page) => [page.path, `game=${getGameId(page)}&action=new&reply=page`]],
])(
  'does not expire a Sudoku cached by the client script %s, so that offline moves can be saved',
  async (_, buildScriptPost) => {
    const site = await openSite();
    const { player } = await openSamplePuzzle(site);
    const scriptHeaders = { 'X-Requested-With': 'fetch' };
    const { headers } = await player.send(
      'post',
      ...buildScriptPost(await player.get('/sudoku')),
      scriptHeaders,
    );
    if (headers.location) await player.send('get', headers.location, undefined, scriptHeaders);
    const page = await player.get('/sudoku');
    site.time += 60 * DAY_MS;
    await site.storage.deleteExpiredRows();
    expect(listCellsInState(await enterCorrectDigit(page), 'entry')).toHaveLength(1);
    expect((await player.get('/games')).getText('#unfinished')).toContain('7 March 2027');
  },
);
