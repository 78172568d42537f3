import { describe, expect, it } from 'vitest';
import { createChallengeAs, fetchResultRows } from '../../support/challenges.ts';
import { CookieJarPlayer } from '../../support/cookie-jar.ts';
import { countRowsInTable } from '../../support/database.ts';
import { fetchPlayerKey, linkDevice } from '../../support/devices.ts';
import { MINUTE_MS, openSite } from '../../support/site.ts';
import { SAMPLE_PUZZLE } from '../../support/sudoku.ts';
import { canOpenGame, getGameId, listGameIds } from '../devices/game-access.ts';

describe('two first pages that are opened at once with no cookie', () => {
  it('both play, as one player', async () => {
    const site = await openSite();
    const player = new CookieJarPlayer(site.baseUrl);
    const pages = await Promise.all([player.get('/sudoku'), player.get('/sudoku/pattern')]);
    expect(await countRowsInTable(site.databaseUrl, 'players')).toBe(2);

    const nextPages = await Promise.all(pages.map((page) => page.press('hint')));
    expect(nextPages.map(getGameId)).toEqual(pages.map(getGameId));
    expect(await listGameIds(player)).toEqual(pages.map(getGameId).sort());
    expect(await countRowsInTable(site.databaseUrl, 'players')).toBe(1);
  });

  it('are not merged into a player who has signed in with a key', async () => {
    const site = await openSite();
    const phoneGame = await site.createPlayer().post('/sudoku', { action: 'hint' });
    const otherGame = await new CookieJarPlayer(site.baseUrl).post('/sudoku', { action: 'hint' });
    const { player } = await linkDevice(
      new CookieJarPlayer(site.baseUrl),
      await fetchPlayerKey(phoneGame.player),
    );
    player.cookies.set(...[...otherGame.player.cookies].find(([name]) => name.includes('-first-')));
    expect([await canOpenGame(player, phoneGame), await canOpenGame(player, otherGame)]).toEqual([
      true,
      false,
    ]);
  });
});

describe('a browser with cookies off', () => {
  const createPlayerWithoutCookies = (site) =>
    Object.assign(new CookieJarPlayer(site.baseUrl), { acceptsCookies: false });

  it('is told so when it joins a challenge, and adds no row', async () => {
    const site = await openSite();
    const ownerPage = await createChallengeAs(site.createPlayer());
    const challengePage = await createPlayerWithoutCookies(site).get(ownerPage.path);
    const page = await challengePage.press('join', { name: 'Ada' });
    expect([page.status, page.getText('h1')]).toEqual([403, 'This site needs cookies']);
    expect(await countRowsInTable(site.databaseUrl, 'entries')).toBe(0);
  });

  it('is told so by a shared link, and is shown no other puzzle', async () => {
    const site = await openSite();
    const page = await createPlayerWithoutCookies(site).get(`/sudoku/shared/${SAMPLE_PUZZLE}`);
    expect([page.status, page.getText('h1')]).toEqual([403, 'This site needs cookies']);
    expect(await countRowsInTable(site.databaseUrl, 'players')).toBe(0);
  });

  it('is told so when it makes a move', async () => {
    const page = await createPlayerWithoutCookies(await openSite()).get('/sudoku');
    expect((await page.press('hint')).getText('h1')).toBe('This site needs cookies');
  });
});

it('adds one row when a visitor joins again long after the response was lost', async () => {
  const site = await openSite();
  const ownerPage = await createChallengeAs(site.createPlayer());
  const page = await new CookieJarPlayer(site.baseUrl).get(ownerPage.path);
  const [path, fields] = page.buildFormPost('join', { name: 'Ada' });
  page.player.acceptsCookies = false;
  const lostResponse = await page.player.send('post', path, String(new URLSearchParams(fields)));
  page.player.acceptsCookies = true;
  site.time += 30 * MINUTE_MS;

  const gamePage = await (await page.reload()).press('join', { name: 'Ada' });
  expect([gamePage.status, gamePage.path]).toEqual([200, lostResponse.headers.location]);
  expect(await fetchResultRows(ownerPage)).toHaveLength(1);
});

it('tells a visitor who opens somebody else’s game that it is not this browser’s', async () => {
  const site = await openSite();
  const gamePage = await site.createPlayer().get('/sudoku');
  const page = await site.createPlayer().get(`/sudoku/games/${getGameId(gamePage)}`);
  expect([page.status, page.getText('h1')]).toEqual([404, 'That game is not this browser’s']);
});
