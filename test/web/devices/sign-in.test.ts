import { describe, expect, it } from 'vitest';
import { enterLines, winAndSubmitName } from '../../support/bulls.ts';
import { countRowsInTable } from '../../support/database.ts';
import { fetchPlayerKey, linkDevice } from '../../support/devices.ts';
import { forceRaceCondition, MINUTE_MS, openSite } from '../../support/site.ts';
import { getPageCellNotes, openSamplePuzzle, winSudoku } from '../../support/sudoku.ts';
import { canOpenGame, getGameId, listGameIds } from './game-access.ts';

describe('signing in with a key', () => {
  it('continues a game with its notes, history and time on another server', async () => {
    const site = await openSite();
    const secondSite = await openSite({ databaseUrl: site.databaseUrl });
    const startPage = await (await openSamplePuzzle(site)).press('notes', { r1c3: '48' });
    site.time += 2 * MINUTE_MS;
    secondSite.time = site.time;
    const phonePage = await startPage.press('save', { r1c1: '1' });

    const laptop = (await secondSite.createPlayer().get('/sudoku')).player;
    const oldCookie = laptop.cookie;
    await linkDevice(laptop, await fetchPlayerKey(phonePage.player));
    const page = await laptop.get('/sudoku');
    expect([
      getGameId(page),
      page.getValue('r1c1'),
      getPageCellNotes(page, 'r1c3'),
      page.getText('#timer'),
    ]).toEqual([getGameId(phonePage), '1', '48', '2:00']);
    await page.press('undo');
    expect((await phonePage.reload()).getValue('r1c1')).toBe('');
    // Signing in regenerates the session id, which prevents session fixation.
    expect([laptop.cookie === oldCookie, await canOpenGame(site.createPlayer(oldCookie), phonePage)]).toEqual(
      [false, false],
    );
  });

  it('counts and merges the browser’s existing games, and revokes their old key and sessions', async () => {
    const site = await openSite({ secrets: ['9999'] });
    const ownGame = await site.createPlayer().post('/sudoku', { action: 'hint' });
    const localGame = await (await openSamplePuzzle(site)).press('save', { r1c1: '1' });
    const bullsGame = await enterLines(localGame.player.get('/bulls'), '1234');
    const oldKey = await fetchPlayerKey(localGame.player);
    const thirdBrowser = site.createPlayer();
    await linkDevice(thirdBrowser, oldKey);

    const devicesPage = await localGame.player.get('/devices');
    expect(devicesPage.getText('legend')).toContain('2 games');
    await devicesPage.press('link', { key: await fetchPlayerKey(ownGame.player), games: 'merge' });
    expect(await listGameIds(ownGame.player)).toEqual([ownGame, localGame, bullsGame].map(getGameId).sort());
    expect([getGameId(await localGame.reload()), getGameId(await bullsGame.reload())]).toEqual([
      getGameId(ownGame),
      getGameId(bullsGame),
    ]);
    expect([
      await canOpenGame(thirdBrowser, localGame),
      (await linkDevice(thirdBrowser, oldKey)).status,
    ]).toEqual([false, 422]);
    expect(await countRowsInTable(site.databaseUrl, 'players')).toBe(1);
  });

  it('skips the merge on request, and leaves the browser’s games accessible by their own key', async () => {
    const site = await openSite();
    const ownGame = await site.createPlayer().post('/sudoku', { action: 'hint' });
    const otherPlayerGame = await (await openSamplePuzzle(site)).press('save', { r1c1: '1' });
    const otherPlayerKey = await fetchPlayerKey(otherPlayerGame.player);
    await linkDevice(otherPlayerGame.player, await fetchPlayerKey(ownGame.player), { games: 'leave-out' });
    const newBrowser = site.createPlayer();
    await linkDevice(newBrowser, otherPlayerKey);
    expect([await listGameIds(otherPlayerGame.player), await listGameIds(newBrowser)]).toEqual([
      [getGameId(ownGame)],
      [getGameId(otherPlayerGame)],
    ]);
  });

  it('keeps both players’ games of the same puzzle', async () => {
    const site = await openSite();
    const firstGame = await (await openSamplePuzzle(site)).press('save', { r1c1: '1' });
    const secondGame = await (await openSamplePuzzle(site)).press('save', { r1c3: '8' });
    await linkDevice(secondGame.player, await fetchPlayerKey(firstGame.player));
    expect(await listGameIds(firstGame.player)).toEqual([firstGame, secondGame].map(getGameId).sort());
  });

  it.each([
    ['the key’s owner', (firstPlayer, secondPlayer) => [secondPlayer, firstPlayer]],
    ['this browser', (firstPlayer, secondPlayer) => [firstPlayer, secondPlayer]],
  ])(
    'counts the earlier attempt at a daily game when it was by %s, and keeps the later game',
    async (_, assignRoles) => {
      const site = await openSite({ secrets: ['9999'] });
      const [firstPlayer, secondPlayer] = [site.createPlayer(), site.createPlayer()];
      // Viewing a daily game does not count as an attempt.
      const viewedDaily = await secondPlayer.get('/sudoku/daily');
      site.time += MINUTE_MS;
      const givenUpGames = [
        await firstPlayer.post('/sudoku/daily', { action: 'solution' }),
        await firstPlayer.post('/bulls/daily', { input: 'exit' }),
      ];
      site.time += MINUTE_MS;
      const laterGames = [
        await winSudoku(viewedDaily),
        await secondPlayer.post('/bulls/daily', { input: '1234' }),
      ];

      const [browser, owner] = assignRoles(firstPlayer, secondPlayer);
      await linkDevice(browser, await fetchPlayerKey(owner));
      await browser.post(`/bulls/games/${getGameId(laterGames[1])}`, { input: '9999' });
      expect([
        getGameId(await owner.get('/sudoku/daily')),
        getGameId(await owner.get('/bulls/daily')),
      ]).toEqual(givenUpGames.map(getGameId));
      const gameListPage = await owner.get('/games');
      expect(await listGameIds(owner)).toEqual(expect.arrayContaining(laterGames.map(getGameId)));
      expect([
        gameListPage.getTexts('.streaks dd'),
        /[1-9]/.test(gameListPage.getText('#record td')),
      ]).toEqual([['0 days', '0 days'], false]);
    },
  );

  it('prefers this browser’s played daily game to one that the key’s owner only viewed', async () => {
    const site = await openSite();
    const { player } = await site.createPlayer().get('/sudoku/daily');
    site.time += MINUTE_MS;
    const wonPage = await winSudoku(await site.createPlayer().get('/sudoku/daily'));
    await linkDevice(wonPage.player, await fetchPlayerKey(player));
    expect([
      getGameId(await player.get('/sudoku/daily')),
      (await player.get('/games')).getTexts('.streaks dd')[0],
    ]).toEqual([getGameId(wonPage), '1 day']);
  });

  it('copies the last scoreboard name to a player who has none', async () => {
    const site = await openSite();
    const namedPage = await winAndSubmitName(site, 'here', 2);
    site.secrets.push('4711');
    const gamePage = await site.createPlayer().get('/bulls');
    await linkDevice(namedPage.player, await fetchPlayerKey(gamePage.player));
    expect((await enterLines(gamePage, '4711')).getValue('name')).toBe('here');
  });

  it('loses no game when two browsers submit each other’s keys concurrently', async () => {
    const site = await openSite();
    const pages = [
      await site.createPlayer().post('/sudoku', { action: 'hint' }),
      await site.createPlayer().post('/sudoku', { action: 'hint' }),
    ];
    const keys = [await fetchPlayerKey(pages[0].player), await fetchPlayerKey(pages[1].player)];
    forceRaceCondition([site], 2);
    const responses = await Promise.all(
      pages.map(({ player }, index) => linkDevice(player, keys[1 - index])),
    );
    const signedInPage = responses.find(({ path }) => path === '/games');
    expect([await listGameIds(signedInPage.player), responses.some(({ status }) => status >= 500)]).toEqual([
      pages.map(getGameId).sort(),
      false,
    ]);
  });

  it('changes nothing when the key is the browser’s own', async () => {
    const page = await (await openSamplePuzzle(await openSite())).press('save', { r1c1: '1' });
    expect((await linkDevice(page.player, await fetchPlayerKey(page.player))).getText()).toContain(
      'had that key already',
    );
    expect(await listGameIds(page.player)).toEqual([getGameId(page)]);
  });
});
