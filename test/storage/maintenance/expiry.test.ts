import { expect, it } from 'vitest';
import { openStorage } from '../../../src/storage/storage.ts';
import { enterLines, listNamesOnScoreboard, winAndSubmitName } from '../../support/bulls.ts';
import { countRowsInTable, createEmptyDatabase, executeSql } from '../../support/database.ts';
import { DAY_MS, MINUTE_MS, NOON, openSite } from '../../support/site.ts';
import { openSamplePuzzle } from '../../support/sudoku.ts';

it('keeps games, undo history and scores after a restart 300 days later', async () => {
  const oldSite = await openSite();
  const { player } = await (await openSamplePuzzle(oldSite)).press('save', { r1c1: '1' });
  await winAndSubmitName(oldSite, 'kept', 3);
  await oldSite.close();

  const newSite = await openSite({ databaseUrl: oldSite.databaseUrl, time: NOON + 300 * DAY_MS });
  await newSite.storage.deleteExpiredRows();
  const page = await newSite.createPlayer(player.cookie).get('/sudoku');
  expect([page.getValue('r1c1'), (await page.press('undo')).getValue('r1c1')]).toEqual(['1', '']);
  expect(listNamesOnScoreboard(await newSite.createPlayer().get('/bulls'))).toEqual(['kept']);
});

it('expires unplayed games and players after a month, and other players a year after their latest visit', async () => {
  const site = await openSite();
  for (let count = 0; count < 60; count++) await site.createPlayer().send('get', '/bulls');
  const playedPage = await (await openSamplePuzzle(site)).press('new', { r1c1: '1' });
  /** Advances the clock and the uptime by `days`, runs expiry, and returns the session count and the game count. */
  const expireAfterDays = async (days) => {
    await site.storage.uptime.recordElapsedTime(site.time);
    site.time += days * DAY_MS;
    await site.storage.uptime.recordElapsedTime(site.time);
    await site.storage.deleteExpiredRows();
    return [
      await countRowsInTable(site.databaseUrl, 'sessions'),
      await countRowsInTable(site.databaseUrl, 'games'),
    ];
  };
  expect(await expireAfterDays(29)).toEqual([61, 62]);
  expect(await expireAfterDays(3)).toEqual([1, 1]);
  expect(await expireAfterDays(300)).toEqual([1, 1]);

  const visit = await playedPage.player.send('get', '/');
  const expires = Date.parse(/Expires=([^;]+)/.exec(visit.headers['set-cookie'][0])[1]);
  expect(Math.round((expires - Date.now()) / DAY_MS)).toBe(366);
  expect(await expireAfterDays(365)).toEqual([1, 1]);
  expect(await expireAfterDays(2)).toEqual([0, 0]);
});

it.each([
  ['/sudoku', 'action=explain'],
  ['/bulls', 'input=1234'],
  ['/bulls', 'mark=3'],
  ['/bulls/computer', 'bulls=0&cows=1'],
])('does not expire a game at %s whose only move was %s', async (path, move) => {
  const site = await openSite();
  const page = await site.createPlayer().post(path, move);
  site.time += 60 * DAY_MS;
  await site.storage.deleteExpiredRows();
  expect((await page.reload()).getValue('game')).toBe(page.getValue('game'));
});

it('writes no row when an unchanged page is reloaded', async () => {
  const site = await openSite();
  const page = await openSamplePuzzle(site);
  const readRows = async () => [
    await executeSql(site.databaseUrl, 'select * from sessions'),
    await executeSql(site.databaseUrl, 'select * from games'),
  ];
  const before = await readRows();
  site.time += 900;
  await page.reload();
  expect(await readRows()).toEqual(before);
});

it('rejects a database from a newer release without modifying it', async () => {
  const url = await createEmptyDatabase();
  await (await openStorage(url)).close();
  await executeSql(url, "insert into kysely_migration values ('9999-later', '2099-01-01T00:00:00.000Z')");
  const countRows = () =>
    Promise.all(['kysely_migration', 'settings'].map((table) => countRowsInTable(url, table)));
  const before = await countRows();
  await expect(openStorage(url)).rejects.toThrow(/newer release.*untouched/);
  expect(await countRows()).toEqual(before);
});

it('rejects only the invalid write among concurrent writes', async () => {
  const { storage, databaseUrl } = await openSite();
  const results = await Promise.allSettled([
    storage.players.create(),
    storage.sessions.create('id', 'nobody', {}),
    storage.players.create(),
  ]);
  expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
  expect(await countRowsInTable(databaseUrl, 'players')).toBe(2);
});

it('does not expire an unplayed game that was rendered two minutes ago', async () => {
  const site = await openSite();
  const { player } = await (await winAndSubmitName(site, 'a', 2)).reload();
  site.time += 3 * DAY_MS - MINUTE_MS;
  const page = await player.get('/bulls');
  site.time += 2 * MINUTE_MS;
  await site.storage.deleteExpiredRows();
  expect((await enterLines(page, '1234')).status).toBe(200);
});

it.each([
  ['starts once 368 days ahead', [368, 0]],
  ['starts once ten years ahead', [3650, 0]],
  ['runs 400 days behind, and is then corrected', [-400, 0]],
])('does not expire a player who has played when the system clock %s', async (_, clockOffsetsInDays) => {
  const site = await openSite();
  const page = await (await openSamplePuzzle(site)).press('save', { r1c1: '1' });
  // Give the site a long uptime, so that the player survives only if the visit records the current uptime.
  await site.storage.uptime.recordElapsedTime(0);
  await site.storage.uptime.recordElapsedTime(1000 * DAY_MS);
  site.time += DAY_MS;
  await page.reload();
  for (const days of clockOffsetsInDays) {
    site.time = NOON + days * DAY_MS;
    await site.storage.deleteExpiredRows();
    expect((await page.reload()).getValue('r1c1')).toBe('1');
  }
});

it('counts overlapping server uptime once, and excludes the time when no server ran', async () => {
  const site = await openSite();
  const startServerUptime = async () => (await openSite({ databaseUrl: site.databaseUrl })).storage.uptime;
  const [firstUptime, secondUptime] = [site.storage.uptime, await startServerUptime()];
  for (const hour of [0, 1, 2]) {
    await firstUptime.recordElapsedTime(hour * 60 * MINUTE_MS);
    await secondUptime.recordElapsedTime(7 * DAY_MS + hour * 60 * MINUTE_MS);
  }
  const thirdUptime = await startServerUptime();
  await thirdUptime.recordElapsedTime(500 * DAY_MS);
  await thirdUptime.recordElapsedTime(500 * DAY_MS + MINUTE_MS);
  expect(await executeSql(site.databaseUrl, "select value from settings where name = 'uptime'")).toEqual([
    { value: String(121 * MINUTE_MS) },
  ]);
});
