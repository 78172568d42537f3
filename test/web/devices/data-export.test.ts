import { once } from 'node:events';
import { get } from 'node:http';
import { expect, it } from 'vitest';
import { winAndSubmitName } from '../../support/bulls.ts';
import { createChallengeAs, joinChallengeAs } from '../../support/challenges.ts';
import { countRowsInTable, executeSql } from '../../support/database.ts';
import { fetchPlayerKey } from '../../support/devices.ts';
import { openSite } from '../../support/site.ts';
import { getPageSolution, listCellsInState, openSamplePuzzle } from '../../support/sudoku.ts';
import { getGameId } from './game-access.ts';

it('exports every game and the name as JSON, without the key or another player’s games', async () => {
  const site = await openSite();
  await openSamplePuzzle(site);
  const { player } = await winAndSubmitName(site, 'Зима', 2);
  for (let count = 0; count < 30; count++) await player.post('/bulls', { input: 'restart' });
  const page = await player.get('/sudoku');
  const [cell] = listCellsInState(page, 'empty');
  await page.press('save', { [cell]: getPageSolution(page)[cell] });
  const key = await fetchPlayerKey(player);

  const { headers, html } = await player.get('/devices/data.json');
  const data = JSON.parse(html);
  expect([headers['content-disposition'], data.name]).toEqual(['attachment; filename=ninefour.json', 'Зима']);
  expect(data.games).toHaveLength((await countRowsInTable(site.databaseUrl, 'games')) - 1);
  expect(data.games.find(({ id }) => id === getGameId(page)).state.board.entries).toContain(
    getPageSolution(page)[cell],
  );
  expect([html.includes('"secret":"4711"'), html.includes(key.replaceAll('-', ''))]).toEqual([true, false]);
});

it('logs no error when the client cancels the download', async () => {
  const site = await openSite();
  const { player } = await site.createPlayer().post('/bulls', { input: '1234' });
  // The stubbed `streamGames` never ends, so the download is still in progress when it is cancelled.
  let isStopped = false;
  const [{ id }] = await executeSql(site.databaseUrl, 'select id from players');
  const batch = await site.storage.getPlayerStats(id).listGames('unfinished', 1, 0);
  site.storage.getPlayerStats = () => ({
    async *streamGames() {
      try {
        while (true) yield batch;
      } finally {
        isStopped = true;
      }
    },
  });
  const download = get(`${site.baseUrl}/devices/data.json`, { headers: { cookie: player.cookie } });
  const [response] = await once(download, 'response');
  response.destroy();
  await expect.poll(() => isStopped).toBe(true);
  await player.get('/healthz');
  expect(site.logs).toEqual([]);
});

it('omits the solution of a game that was given up without showing it', async () => {
  const site = await openSite();
  const page = await joinChallengeAs(
    site.createPlayer(),
    await createChallengeAs(site.createPlayer(), { kind: 'sudoku', help: 'off' }),
  );
  await page.press('give-up');
  const [{ state }] = JSON.parse((await page.player.get('/devices/data.json')).html).games;
  expect([state.status, state.solution]).toEqual(['given-up', undefined]);
});
