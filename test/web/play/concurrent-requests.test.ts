import { expect, it } from 'vitest';
import { countRowsInTable } from '../../support/database.ts';
import { forceRaceCondition, MINUTE_MS, openSite } from '../../support/site.ts';
import { openSamplePuzzle } from '../../support/sudoku.ts';
import { getGameId } from './game-pages.ts';

it.each(['/sudoku', '/sudoku/daily', '/bulls', '/bulls/daily', '/bulls/computer'])(
  'creates one game for two concurrent first views of %s on two servers',
  async (path) => {
    const sites = [await openSite()];
    sites.push(await openSite({ databaseUrl: sites[0].databaseUrl, seed: 2 }));
    const { player } = await sites[0].createPlayer().get('/sudoku/pattern');
    forceRaceCondition(sites, 2);
    const pages = await Promise.all(sites.map((site) => site.createPlayer(player.cookie).get(path)));
    expect([getGameId(pages[0]), await countRowsInTable(sites[0].databaseUrl, 'games')]).toEqual([
      getGameId(pages[1]),
      2,
    ]);
  },
);

it('returns the same page for both posts of a double-clicked answer to the computer', async () => {
  const startPage = await (await openSite()).createPlayer().get('/bulls/computer');
  const firstPage = await startPage.press('answer', { bulls: 0, cows: 1 });
  expect((await startPage.press('answer', { bulls: 0, cows: 1 })).getText()).toBe(firstPage.getText());
});

it('keeps both a pause and a concurrent move', async () => {
  const site = await openSite();
  const page = await openSamplePuzzle(site);
  forceRaceCondition([site], 2);
  await Promise.all([page.press('pause'), page.press('save', { r1c1: '1' })]);
  site.time += MINUTE_MS;
  const reloadedPage = await page.reload();
  expect([reloadedPage.getValue('r1c1'), reloadedPage.getText('#timer')]).toEqual(['1', '0:00']);
});
