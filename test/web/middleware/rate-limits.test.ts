import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { QUOTA_BYTES } from '../../../src/storage/repositories/quota.ts';
import { VISITOR_LIMIT_MULTIPLIER } from '../../../src/web/middleware/rate-limits.ts';
import { enterLines } from '../../support/bulls.ts';
import { createChallengeAs, joinChallengeAs } from '../../support/challenges.ts';
import { countRowsInTable, executeSql, failWrites } from '../../support/database.ts';
import { DAY_MS, MINUTE_MS, openSite } from '../../support/site.ts';

/** Calls `sendRequest` `requestCount` times in sequence, and returns the response statuses. */
async function collectStatuses(requestCount, sendRequest) {
  const statuses = [];
  while (statuses.length < requestCount) statuses.push((await sendRequest()).status);
  return statuses;
}

/** Mocks `performance.now`, and returns a function that advances it by `durationMs`. */
function mockMonotonicClock() {
  const getRealTime = performance.now.bind(performance);
  let offsetMs = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => getRealTime() + offsetMs);
  return (durationMs) => {
    offsetMs += durationMs;
  };
}

describe('rate limits', () => {
  it('reject only the player over the limit, and return the posted fields for a retry', async () => {
    const site = await openSite({ rateLimit: 3 });
    const page = await site.createPlayer().get('/bulls');
    expect(await collectStatuses(4, () => page.reload())).toEqual([200, 200, 200, 429]);
    const rejectedPage = await enterLines(page, '1234');
    expect([
      rejectedPage.getText('#reason'),
      rejectedPage.getValue('input'),
      rejectedPage.headers['retry-after'],
    ]).toEqual([expect.stringContaining('3 requests a minute'), '1234', '60']);
    expect((await site.createPlayer().get('/bulls')).status).toBe(200);
  });

  it('allow an IP address 40 times the player limit, ignoring an untrusted X-Forwarded-For', async () => {
    const site = await openSite({ rateLimit: 1 });
    let hostNumber = 0;
    const statuses = await collectStatuses(41, () =>
      site
        .createPlayer()
        .send('get', '/robots.txt', undefined, { 'X-Forwarded-For': `192.0.2.${hostNumber++}` }),
    );
    expect(statuses.indexOf(429)).toBe(40);
  });

  it.each([
    ['192.0.2.1', '192.0.2.2'],
    ['[2001:db8::1]', '[2001:db8:1::1]'],
  ])('ignore the port that a proxy forwards with the IP address %s', async (ipAddress, otherIpAddress) => {
    const site = await openSite({ rateLimit: 1, trustProxy: 1 });
    let port = 5000;
    const sendFrom = (host) =>
      site.createPlayer().send('get', '/robots.txt', undefined, { 'X-Forwarded-For': `${host}:${port++}` });
    expect((await collectStatuses(41, () => sendFrom(ipAddress))).indexOf(429)).toBe(40);
    expect((await sendFrom(otherIpAddress)).status).toBe(200);
  });

  it.each([2, 4])(
    'cap the number of players that one IP address creates at RATE_LIMIT=%i',
    async (rateLimit) => {
      const site = await openSite({ rateLimit });
      await collectStatuses(rateLimit * VISITOR_LIMIT_MULTIPLIER + 3, () =>
        site.createPlayer().send('get', '/bulls'),
      );
      expect(await countRowsInTable(site.databaseUrl, 'players')).toBe(rateLimit * VISITOR_LIMIT_MULTIPLIER);
    },
  );

  it('expire after one minute even if the system clock is set back an hour', async () => {
    const advanceClock = mockMonotonicClock();
    const page = await (await openSite({ rateLimit: 1 })).createPlayer().get('/bulls');
    expect(await collectStatuses(2, () => page.reload())).toEqual([200, 429]);
    vi.setSystemTime(Date.now() - 60 * MINUTE_MS);
    onTestFinished(() => vi.useRealTimers());
    advanceClock(MINUTE_MS / 2);
    expect((await page.reload()).status).toBe(429);
    advanceClock(MINUTE_MS);
    expect((await page.reload()).status).toBe(200);
  });
});

describe('the daily storage quota', () => {
  const getStoredSize = async (site) =>
    Number((await executeSql(site.databaseUrl, 'select sum(length(state)) as size from games'))[0].size);

  /** Sets the quota of `scope` to `bytes` until the test ends. */
  function overrideQuota(scope, bytes) {
    const originalBytes = QUOTA_BYTES[scope];
    QUOTA_BYTES[scope] = bytes;
    onTestFinished(() => void Object.assign(QUOTA_BYTES, { [scope]: originalBytes }));
  }

  /** Returns a function that posts a maximum-length input as `player`, to consume quota. */
  const createLongInputSender = (player, headers) => () =>
    player.send('post', '/bulls', `input=${'é'.repeat(100)}`, headers);

  it('rejects writes over the player quota until the next day, but allows reads and deletion', async () => {
    const advanceClock = mockMonotonicClock();
    overrideQuota('player', 4000);
    const site = await openSite({ rateLimit: 1200 });
    const player = site.createPlayer();
    expect((await collectStatuses(20, createLongInputSender(player))).at(-1)).toBe(429);
    expect(await getStoredSize(site)).toBeLessThan(4000);
    const rejectedPage = await player.post('/bulls', { input: 'é'.repeat(100) });
    expect([rejectedPage.getText('h1'), rejectedPage.getValue('input')]).toEqual([
      'Too much has been stored today',
      'é'.repeat(100),
    ]);
    expect([
      (await player.get('/bulls')).status,
      (await createLongInputSender(site.createPlayer())()).status,
    ]).toEqual([200, 303]);

    advanceClock(DAY_MS - MINUTE_MS);
    expect((await createLongInputSender(player)()).status).toBe(429);
    advanceClock(62 * MINUTE_MS);
    expect((await collectStatuses(20, createLongInputSender(player))).join()).toMatch(/^303.*429$/);
    await player.post('/games', { action: 'delete' });
    expect(await countRowsInTable(site.databaseUrl, 'players')).toBe(1);
  });

  it('does not count rejected moves', async () => {
    overrideQuota('player', 4000);
    const player = (await openSite({ rateLimit: 1200 })).createPlayer();
    expect((await collectStatuses(30, createLongInputSender(player))).slice(-10)).toEqual(
      Array(10).fill(429),
    );
    QUOTA_BYTES.player += 500;
    expect((await createLongInputSender(player)()).status).toBe(303);
  });

  it('refunds the moves that the database failed to save', async () => {
    overrideQuota('player', 4000);
    const site = await openSite({ rateLimit: 1200 });
    const { player } = await site.createPlayer().get('/bulls');
    const allowWrites = await failWrites(site.databaseUrl, 'update', 'games');
    expect(await collectStatuses(30, createLongInputSender(player))).toEqual(Array(30).fill(500));
    await allowWrites();
    expect((await createLongInputSender(player)()).status).toBe(303);
  });

  it('refunds every write of a transaction that was rolled back', async () => {
    const site = await openSite({ rateLimit: 1200 });
    const challengePage = await createChallengeAs(site.createPlayer(), { kind: 'bulls' });
    const { player } = await site.createPlayer().get('/bulls');
    overrideQuota('player', 5000);
    // A join inserts the game before the participant.
    const allowWrites = await failWrites(site.databaseUrl, 'insert', 'entries');
    const sendJoin = () => joinChallengeAs(player, challengePage);
    expect(await collectStatuses(10, sendJoin)).toEqual(Array(10).fill(500));
    await allowWrites();
    expect((await sendJoin()).status).toBe(200);
  });

  it('refunds the rows of a new player that the database failed to insert', async () => {
    overrideQuota('visitors', 5000);
    const site = await openSite({ rateLimit: 1200 });
    const allowWrites = await failWrites(site.databaseUrl, 'insert', 'players');
    const openFirstGame = () => site.createPlayer().get('/bulls');
    expect(await collectStatuses(5, openFirstGame)).toEqual(Array(5).fill(500));
    await allowWrites();
    expect((await openFirstGame()).status).toBe(200);
  });

  it('stops a browser that rejects cookies, logs that once, and serves the other browsers at its IP address', async () => {
    overrideQuota('visitors', 20_000);
    overrideQuota('address', 20_000);
    const site = await openSite({ rateLimit: 1200 });
    const { player } = await site.createPlayer().get('/bulls');
    const statuses = await collectStatuses(20, () => site.createPlayer().get('/sudoku'));
    expect(statuses.join()).toMatch(/^(200,)+(429,)+429$/);
    expect(site.logs.map((line) => JSON.parse(line))).toMatchObject([
      { scope: 'visitors', quotaBytes: 20_000 },
    ]);
    expect(site.logs[0]).not.toContain('127.0.0.1');

    expect((await createLongInputSender(player)()).status).toBe(303);
    const homePage = await site.createPlayer().get('/');
    expect((await homePage.player.get('/sudoku')).status).toBe(200);
    // A new browser that opens a game directly has sent no cookie yet. The error page sets one.
    const errorPage = await site.createPlayer().get('/sudoku');
    expect([errorPage.getText('#reason'), (await errorPage.reload()).status]).toEqual([
      expect.stringContaining('reload the page'),
      200,
    ]);
  });

  it('does not charge a player for moves that the IP address quota rejected', async () => {
    overrideQuota('player', 6000);
    overrideQuota('address', 6000);
    const player = (await openSite({ rateLimit: 1200 })).createPlayer();
    await player.get('/');
    expect((await collectStatuses(30, createLongInputSender(player))).slice(-10)).toEqual(
      Array(10).fill(429),
    );
    QUOTA_BYTES.address += 500;
    expect((await createLongInputSender(player)()).status).toBe(303);
  });

  it('applies to all players at one IP address together, and not to another IP address', async () => {
    overrideQuota('address', 20_000);
    const site = await openSite({ rateLimit: 1200, trustProxy: 1 });
    const createSenderAtIp = async (address) => {
      // The home page sets the visitor cookie, as it does in a browser.
      const { player } = await site.createPlayer().get('/');
      return createLongInputSender(player, { 'X-Forwarded-For': address });
    };
    // Each player has a different IPv6 address in the same subscriber subnet.
    for (let count = 1; count <= 12; count++)
      await collectStatuses(3, await createSenderAtIp(`2001:db8::${count}`));
    expect(await getStoredSize(site)).toBeLessThan(20_000);
    expect(await countRowsInTable(site.databaseUrl, 'players')).toBeLessThan(8);
    expect([
      (await (await createSenderAtIp('2001:db8::99'))()).status,
      (await (await createSenderAtIp('192.0.2.1'))()).status,
    ]).toEqual([429, 303]);
  });
});
