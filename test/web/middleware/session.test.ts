import { describe, expect, it } from 'vitest';
import { enterLines } from '../../support/bulls.ts';
import { countRowsInTable, executeSql } from '../../support/database.ts';
import { DAY_MS, MINUTE_MS, openSite } from '../../support/site.ts';
import { openSamplePuzzle } from '../../support/sudoku.ts';

/** Returns the visitor cookie of a new browser that has requested only the home page of `site`. */
const getVisitorCookie = async (site) => (await site.createPlayer().get('/')).player.cookie;

const listPlayerIds = async (site) =>
  (await executeSql(site.databaseUrl, 'select id from players')).map(({ id }) => id);

describe('a visitor', () => {
  it('becomes one player, under either session cookie, after opening both dailies concurrently on two servers', async () => {
    const site = await openSite();
    const otherSite = await openSite({ databaseUrl: site.databaseUrl });
    const cookie = await getVisitorCookie(site);
    expect([
      await countRowsInTable(site.databaseUrl, 'players'),
      await countRowsInTable(site.databaseUrl, 'sessions'),
    ]).toEqual([0, 0]);

    const [sudoku, bulls] = await Promise.all([
      site.createPlayer(cookie).get('/sudoku/daily'),
      otherSite.createPlayer(cookie).get('/bulls/daily'),
    ]);
    for (const { player } of [sudoku, bulls]) {
      expect((await player.post(...sudoku.buildFormPost('check'))).status).toBe(200);
      expect((await player.post(...bulls.buildFormPost('guess', { input: '1234' }))).status).toBe(200);
    }
    expect(await listPlayerIds(site)).toHaveLength(1);
  });

  it('gets a separate player when the visitor cookie is forged or was first used a minute ago', async () => {
    const site = await openSite();
    const cookie = await getVisitorCookie(site);
    const { player } = await site.createPlayer(cookie).get('/bulls');
    await site.createPlayer(cookie.replace(/\.[\w-]+$/, `.${'A'.repeat(43)}`)).get('/bulls');
    expect(await listPlayerIds(site)).toHaveLength(2);
    site.time += MINUTE_MS;
    await site.createPlayer(cookie).get('/bulls');
    site.time += DAY_MS;
    await player.get('/');
    await site.createPlayer(cookie).get('/bulls');
    expect(await listPlayerIds(site)).toHaveLength(4);
  });

  it('has the visitor cookie cleared once a session exists', async () => {
    const site = await openSite();
    const cookie = await getVisitorCookie(site);
    const { player } = await site.createPlayer(cookie).get('/bulls');
    const { headers } = await site.createPlayer(`${cookie}; ${player.cookie}`).send('get', '/');
    expect(headers['set-cookie']).toEqual([expect.stringMatching(/^ninefour-\w+-visitor=;.*1970/)]);
  });
});

describe('a deleted player', () => {
  it('is not restored by their visitor cookie or their session cookie', async () => {
    const site = await openSite();
    const visitorCookie = await getVisitorCookie(site);
    const page = await enterLines(site.createPlayer(visitorCookie).get('/bulls'), '1234');
    const [sessionCookie, [id]] = [page.player.cookie, await listPlayerIds(site)];
    await page.player.post('/games', { action: 'delete' });

    for (const cookie of [visitorCookie, sessionCookie]) {
      const newPage = await site.createPlayer(cookie).get('/bulls');
      expect([newPage.getText('#transcript'), newPage.player.cookie]).toEqual([
        expect.not.stringContaining('1234'),
        expect.not.stringContaining(sessionCookie),
      ]);
    }
    expect(await listPlayerIds(site)).not.toContain(id);
  });

  it('stays deleted when other posts run concurrently with the deletion', async () => {
    const site = await openSite({ secrets: Array(40).fill('1234') });
    for (let round = 0; round < 6; round++) {
      const sudoku = await openSamplePuzzle(site);
      const wonPage = await enterLines(sudoku.player.get('/bulls'), '1234');
      // Advance a day, so that each request also writes the player row and the session row.
      site.time += DAY_MS;
      const openTab = () => site.createPlayer(sudoku.player.cookie);
      const sendPost = ([path, fields]) => openTab().send('post', path, String(new URLSearchParams(fields)));
      const posts = [
        wonPage.buildFormPost('name', { name: 'Racer' }),
        sudoku.buildFormPost('save', { r1c1: '1' }),
        sudoku.buildFormPost('check'),
      ];
      posts.splice(round % 4, 0, ['/games', { action: 'delete' }]);
      const statuses = (await Promise.all(posts.map(sendPost))).map(({ status }) => status);
      expect(
        statuses.filter((status) => status !== 303 && status !== 404),
        site.logs.join(''),
      ).toEqual([]);
      for (const table of ['players', 'sessions', 'games'])
        expect(await countRowsInTable(site.databaseUrl, table)).toBe(0);
    }
  });
});

it('sets a one-year Max-Age on the session cookie, and renews it on the first request of each day', async () => {
  const site = await openSite();
  const player = site.createPlayer();
  const getSetCookieHeader = async (path) => (await player.send('get', path)).headers['set-cookie'];
  const oneYearCookie = [expect.stringMatching(/; Max-Age=31622400; Path=\/;.*HttpOnly; SameSite=Lax$/)];
  expect([await getSetCookieHeader('/bulls'), await getSetCookieHeader('/bulls')]).toEqual([
    [...oneYearCookie, expect.stringMatching(/-first-.*; Max-Age=86400;.*HttpOnly; SameSite=Lax$/)],
    undefined,
  ]);
  site.time += DAY_MS;
  expect([await getSetCookieHeader('/'), await getSetCookieHeader('/')]).toEqual([oneYearCookie, undefined]);
});
