import { describe, expect, it } from 'vitest';
import { createChallengeAs, joinChallengeAs } from '../../support/challenges.ts';
import { countRowsInTable } from '../../support/database.ts';
import { fetchPlayerKey, linkDevice } from '../../support/devices.ts';
import { openSite } from '../../support/site.ts';
import { listCellsInState } from '../../support/sudoku.ts';
import { canOpenGame, getGameId } from './game-access.ts';

/** Opens a site with one played game, and returns them with the key of the game's player. */
async function openSiteWithKey() {
  const site = await openSite();
  const gamePage = await site.createPlayer().post('/sudoku', { action: 'hint' });
  return { site, gamePage, key: await fetchPlayerKey(gamePage.player) };
}

describe('a key that is used in a browser with another player', () => {
  it.each([
    ['1 game', (player) => player.post('/bulls', { input: 'help' })],
    ['1 game', (player) => player.post('/bulls/computer', { action: 'answer', bulls: '1', cows: '1' })],
    ['1 game', async (player, owner) => joinChallengeAs(player, await createChallengeAs(owner))],
    ['1 challenge', (player) => createChallengeAs(player)],
    ['a practice record', async (player) => (await player.get('/sudoku/practice/x-wing')).press('show')],
    ['a key of its own', (player) => player.get('/bulls').then(() => fetchPlayerKey(player))],
  ])('asks first, and changes nothing, if that player has %s (%#)', async (inventoryText, createData) => {
    const { site, gamePage, key } = await openSiteWithKey();
    const player = site.createPlayer();
    await createData(player, gamePage.player);

    const page = await (await player.get('/devices')).press('link', { key });
    expect([page.status, page.getText('legend'), page.queryAll('[name=games][checked]')]).toEqual([
      422,
      `This browser already has ${inventoryText}`,
      [],
    ]);
    expect([
      await countRowsInTable(site.databaseUrl, 'players'),
      await canOpenGame(player, gamePage),
    ]).toEqual([2, false]);

    await page.press('link', { games: 'merge' });
    expect([
      await countRowsInTable(site.databaseUrl, 'players'),
      await canOpenGame(player, gamePage),
    ]).toEqual([1, true]);
  });

  it('asks again if the choice was made on the page of a player who has since been merged', async () => {
    const { site, key } = await openSiteWithKey();
    const [{ player }, phoneGame] = [
      await site.createPlayer().post('/sudoku', { action: 'hint' }),
      await site.createPlayer().post('/sudoku', { action: 'hint' }),
    ];
    const oldPage = await player.get('/devices');
    await linkDevice(player, await fetchPlayerKey(phoneGame.player));
    const page = await oldPage.press('link', { key, games: 'merge' });
    expect([page.status, page.getText('legend')]).toEqual([422, expect.stringContaining('2 games')]);
  });

  it.each([
    ['/sudoku/daily', 'check'],
    ['/bulls/daily', 'guess'],
  ])('leads from an unplayed %s to the daily game of the key’s owner', async (path, button) => {
    const { site, gamePage, key } = await openSiteWithKey();
    const [ownerPage, oldPage] = [await gamePage.player.get(path), await site.createPlayer().get(path)];
    await linkDevice(oldPage.player, key, {});
    expect(getGameId(await oldPage.press(button, { input: '1234' }))).toBe(getGameId(ownerPage));
  });

  it('saves a digit typed in a daily that two merges have replaced, and for no other player', async () => {
    const { site, gamePage, key } = await openSiteWithKey();
    const ownerPage = await gamePage.player.get('/sudoku/daily');
    const oldPage = await site.createPlayer().get('/sudoku/daily');
    await linkDevice(oldPage.player, key, {});
    const laptopPage = await site.createPlayer().post('/sudoku/daily', { action: 'hint' });
    await linkDevice(laptopPage.player, key);

    const [cellName] = listCellsInState(laptopPage, 'empty');
    await oldPage.press('check', { [cellName]: '7' });
    const keptPage = await ownerPage.reload();
    expect([getGameId(keptPage), keptPage.getValue(cellName)]).toEqual([getGameId(laptopPage), '7']);
    const { player: otherPlayer } = await site.createPlayer().get('/sudoku');
    expect((await otherPlayer.get(`/sudoku/games/${getGameId(oldPage)}`)).status).toBe(404);
  });

  it.each(['/sudoku', '/sudoku/pattern', '/sudoku/daily'])(
    'asks nothing if that player has only opened %s, whose page keeps working',
    async (path) => {
      const { site, gamePage, key } = await openSiteWithKey();
      const oldPage = await site.createPlayer().get(path);
      expect((await linkDevice(oldPage.player, key, {})).path).toBe('/games');
      expect(getGameId(await gamePage.reload())).toBe(getGameId(gamePage));
      const page = await oldPage.press('hint');
      expect([getGameId(page), page.queryAll('[data-state=hint]').length]).toEqual([getGameId(oldPage), 1]);
    },
  );
});
