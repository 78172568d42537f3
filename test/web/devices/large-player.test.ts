import { describe, expect, it, vi } from 'vitest';
import { getDayStartTime } from '../../../src/core/dates.ts';
import { BATCH_SIZE } from '../../../src/storage/database/batches.ts';
import { createChallengeAs, fetchResultRows, joinChallengeAs } from '../../support/challenges.ts';
import { cloneGame } from '../../support/cloned-games.ts';
import { countRowsInTable, executeSql, failWrites } from '../../support/database.ts';
import { fetchPlayerKey, fetchSignInLink, linkDevice } from '../../support/devices.ts';
import { DAY_MS, forceRaceCondition, MINUTE_MS, openSite } from '../../support/site.ts';
import { canOpenGame, getGameId } from './game-access.ts';

/** A large player has this many dailies, and as many ordinary games. */
const DAILY_COUNT = 2 * BATCH_SIZE + 5;
const GAME_COUNT = 2 * DAILY_COUNT;

/** Creates a player with `GAME_COUNT` finished games, which ended later than those of any earlier player. */
async function createLargePlayer(site) {
  site.time += MINUTE_MS;
  const player = site.createPlayer();
  const dailyPage = await player.post('/sudoku/daily', { action: 'solution' });
  const page = await player.post('/sudoku', { action: 'solution' });
  for (const gamePage of [dailyPage, page])
    await cloneGame(site.databaseUrl, getGameId(gamePage), DAILY_COUNT - 1);
  return { player, page, dailyPage, key: await fetchPlayerKey(player) };
}

/** Starts a site with `playerCount` large players. Returns the site, followed by the players. */
async function openSiteWithPlayers(playerCount) {
  const site = await openSite();
  return [site, ...(await Array.fromAsync({ length: playerCount }, () => createLargePlayer(site)))];
}

/** Presses Delete all of it as `player`. */
const deletePlayer = async (player) => (await player.get('/games')).press('delete');

/** Runs `operation`, and omits every transaction after the retirement, as if the server had then been killed. */
async function interruptAfterRetirement(site, operation) {
  using _drain = vi.spyOn(site.storage.players, 'drain').mockResolvedValue();
  return await operation();
}

/** Returns the number of games in each row of `players`, in ascending order. */
const countGamesByPlayer = async ({ databaseUrl }) =>
  (
    await executeSql(
      databaseUrl,
      'select (select count(*) from games where player = players.id) as n from players order by n',
    )
  ).map(({ n }) => Number(n));

/** Asserts that the site has one player with `gameCount` games, and that the dailies of `firstPlayer` alone count. */
async function expectMerged(site, gameCount, firstPlayer) {
  expect(await countGamesByPlayer(site)).toEqual([gameCount]);
  const dailies = await executeSql(site.databaseUrl, 'select id from games where day is not null');
  expect(dailies.map(({ id }) => id.slice(0, 12))).toEqual(
    Array(DAILY_COUNT).fill(getGameId(firstPlayer.dailyPage).slice(0, 12)),
  );
}

describe('merging a player with many games', () => {
  it.each(['source', 'target'])('counts the dailies of the %s, who finished them first', async (role) => {
    const [site, first, second] = await openSiteWithPlayers(2);
    const [source, target] = role === 'source' ? [first, second] : [second, first];
    await linkDevice(source.player, target.key);
    await expectMerged(site, 2 * GAME_COUNT, first);
  });

  it('moves nothing for a wrong key or an unanswered merge question', async () => {
    const [site, source, target] = await openSiteWithPlayers(2);
    await linkDevice(source.player, 'A'.repeat(20));
    await linkDevice(source.player, target.key, {});
    await site.storage.deleteExpiredRows();
    expect(await countGamesByPlayer(site)).toEqual([GAME_COUNT, GAME_COUNT]);
    expect(await canOpenGame(source.player, target.page)).toBe(false);
  });

  it('needs no transaction after the first for a player with few games', async () => {
    const [site, target] = await openSiteWithPlayers(1);
    const page = await site.createPlayer().post('/sudoku', { action: 'hint' });
    await cloneGame(site.databaseUrl, getGameId(page), BATCH_SIZE - 1);
    await interruptAfterRetirement(site, () => linkDevice(page.player, target.key));
    expect(await countGamesByPlayer(site)).toEqual([GAME_COUNT + BATCH_SIZE]);
  });

  it('signs in and revokes the old key when a later batch fails, and completes at the next expiry run', async () => {
    const [site, source, target] = await openSiteWithPlayers(2);
    const oldBrowser = site.createPlayer(source.player.cookie);
    const allowWrites = await failWrites(site.databaseUrl, 'delete', 'players');
    expect((await linkDevice(source.player, target.key)).path).toBe('/games');
    expect([
      await countRowsInTable(site.databaseUrl, 'players'),
      await canOpenGame(source.player, source.page),
      await canOpenGame(oldBrowser, source.page),
      (await linkDevice(site.createPlayer(), source.key)).status,
    ]).toEqual([2, true, false, 422]);

    await allowWrites();
    await site.close();
    const restartedSite = await openSite({ databaseUrl: site.databaseUrl });
    await restartedSite.storage.deleteExpiredRows();
    await expectMerged(site, 2 * GAME_COUNT, source);
  });

  it('counts the first attempt at a daily that is played again during an interruption', async () => {
    const [site, source] = await openSiteWithPlayers(1);
    const target = (await site.createPlayer().post('/sudoku', { action: 'hint' })).player;
    const key = await fetchPlayerKey(target);
    await interruptAfterRetirement(site, () => linkDevice(source.player, key));
    // Move the dailies to future days, and advance the clock to one that the target has not received yet.
    await executeSql(site.databaseUrl, `update games set day = day + ${DAILY_COUNT}`);
    const [{ day }] = await executeSql(
      site.databaseUrl,
      'select day from games join players on players.id = player where retired = 1 and day is not null',
    );
    site.time = getDayStartTime(day);
    const secondAttempt = await target.post('/sudoku/daily', { action: 'solution' });
    await site.storage.deleteExpiredRows();
    await expectMerged(site, GAME_COUNT + 2, source);
    expect(await canOpenGame(target, secondAttempt)).toBe(true);
  });

  it('keeps one playable attempt at each challenge during an interruption', async () => {
    const [site, source, target] = await openSiteWithPlayers(2);
    const owner = site.createPlayer();
    const challenges = [await createChallengeAs(owner), await createChallengeAs(owner)];
    const firstAttempt = await joinChallengeAs(source.player, challenges[0]);
    // Join a second challenge, so that the first attempt is not the current game.
    await joinChallengeAs(source.player, challenges[1]);
    site.time += MINUTE_MS;
    await joinChallengeAs(target.player, challenges[0]);
    await interruptAfterRetirement(site, () => linkDevice(source.player, target.key));
    expect(await fetchResultRows(challenges[0])).toHaveLength(1);
    expect(await canOpenGame(target.player, firstAttempt)).toBe(true);
  });

  it('gives the remaining games to the player into whom the target is merged during an interruption', async () => {
    const [site, first, second, third] = await openSiteWithPlayers(3);
    await interruptAfterRetirement(site, () => linkDevice(first.player, second.key));
    await linkDevice(second.player, third.key);
    await site.storage.deleteExpiredRows();
    await expectMerged(site, 3 * GAME_COUNT, first);
  });

  it('deletes the remaining games if the target is deleted during an interruption', async () => {
    const [site, source, target] = await openSiteWithPlayers(2);
    await interruptAfterRetirement(site, () => linkDevice(source.player, target.key));
    await deletePlayer(target.player);
    await site.storage.deleteExpiredRows();
    expect(await countGamesByPlayer(site)).toEqual([]);
  });

  it('loses no game when two players submit each other’s keys concurrently', async () => {
    const [site, first, second] = await openSiteWithPlayers(2);
    forceRaceCondition([site], 2);
    await Promise.all([linkDevice(first.player, second.key), linkDevice(second.player, first.key)]);
    await expectMerged(site, 2 * GAME_COUNT, first);
  });

  it('loses no game or move when batches run concurrently with a move, another merge and another server', async () => {
    const [site, first, second, third] = await openSiteWithPlayers(3);
    const otherSite = await openSite({ databaseUrl: site.databaseUrl });
    const bullsPage = await third.player.get('/bulls');
    await interruptAfterRetirement(site, () => linkDevice(first.player, second.key));
    await Promise.all([
      site.storage.deleteExpiredRows(),
      otherSite.storage.deleteExpiredRows(),
      linkDevice(second.player, third.key),
      third.player.post('/bulls', { input: '1234' }),
    ]);
    await expectMerged(site, 3 * GAME_COUNT + 1, first);
    expect((await bullsPage.reload()).getText()).toContain('1234');
  });
});

describe('deleting a player with many games', () => {
  it('deletes every game and challenge before it responds, and nothing of another player', async () => {
    const [site, deleted, kept] = await openSiteWithPlayers(2);
    for (let count = 0; count < 7; count++) await createChallengeAs(deleted.player);
    await joinChallengeAs(kept.player, await createChallengeAs(deleted.player));
    await deletePlayer(deleted.player);
    expect(await countGamesByPlayer(site)).toEqual([GAME_COUNT + 1]);
    expect(await countRowsInTable(site.databaseUrl, 'challenges')).toBe(0);
  });

  it('revokes all access and hides the nickname at once, and completes at the next expiry run', async () => {
    const [site, { player, page, key }, owner] = await openSiteWithPlayers(2);
    const challenge = await createChallengeAs(owner.player);
    await joinChallengeAs(player, challenge);
    const link = await fetchSignInLink(player);
    const oldBrowser = site.createPlayer(player.cookie);
    await interruptAfterRetirement(site, () => deletePlayer(player));
    expect([
      await countRowsInTable(site.databaseUrl, 'players'),
      await canOpenGame(oldBrowser, page),
      (await linkDevice(site.createPlayer(), key)).status,
      (await linkDevice(site.createPlayer(), link)).status,
      await fetchResultRows(challenge),
    ]).toEqual([2, false, 422, 422, []]);
    await site.storage.deleteExpiredRows();
    expect(await countGamesByPlayer(site)).toEqual([GAME_COUNT]);
  });

  it.each([
    ['shows the key', (browser) => browser.post('/devices', { action: 'show' })],
    ['signs in', (_, site, key) => linkDevice(site.createPlayer(), key)],
  ])('gives no access to a request that %s while the deletion commits', async (_, sendRequest) => {
    const [site, { player, key }] = await openSiteWithPlayers(1);
    const runTransaction = site.storage.runTransaction.bind(site.storage);
    vi.spyOn(site.storage, 'runTransaction').mockImplementationOnce(async (callback) => {
      await interruptAfterRetirement(site, () => deletePlayer(player));
      return runTransaction(callback);
    });
    await sendRequest(site.createPlayer(player.cookie), site, key);
    const tables = ['players', 'sessions', 'keys', 'link_codes'];
    const rowCounts = await Array.fromAsync(tables, (table) => countRowsInTable(site.databaseUrl, table));
    expect(rowCounts).toEqual([1, 0, 0, 0]);
  });

  it('revokes an expired player’s key when a later batch fails, and completes at the next expiry run', async () => {
    const [site, { key }] = await openSiteWithPlayers(1);
    await site.storage.uptime.recordElapsedTime(0);
    await site.storage.uptime.recordElapsedTime(400 * DAY_MS);
    site.time += 400 * DAY_MS;
    const allowWrites = await failWrites(site.databaseUrl, 'delete', 'players');
    await expect(site.storage.deleteExpiredRows()).rejects.toThrow('injected failure');
    expect((await linkDevice(site.createPlayer(), key)).status).toBe(422);
    await allowWrites();
    await site.storage.deleteExpiredRows();
    expect(await countGamesByPlayer(site)).toEqual([]);
  });
});
