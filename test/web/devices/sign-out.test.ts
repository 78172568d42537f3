import { describe, expect, it, vi } from 'vitest';
import { LEAVE_COOKIE_PREFIX } from '../../../src/core/leave-cookie.ts';
import { SessionRepository } from '../../../src/storage/repositories/sessions.ts';
import { createChallengeAs, fetchResultRows, joinChallengeAs } from '../../support/challenges.ts';
import { CookieJarPlayer } from '../../support/cookie-jar.ts';
import { countRowsInTable } from '../../support/database.ts';
import { fetchPlayerKey, fetchSignInLink, linkDevice } from '../../support/devices.ts';
import { openSite } from '../../support/site.ts';
import { canOpenGame } from './game-access.ts';

/** Opens a site, and returns it with the page of a game that has been played in a browser with a cookie jar. */
async function openSiteWithGame() {
  const site = await openSite();
  const gamePage = await new CookieJarPlayer(site.baseUrl).post('/sudoku', { action: 'hint' });
  return { site, gamePage, player: gamePage.player };
}

const WRITE_ERROR = new Error('The write failed.');

it('keeps the session and its cookie if leaving fails, and leaves at the next attempt', async () => {
  const { site, gamePage, player } = await openSiteWithGame();
  const devicesPage = await player.get('/devices');
  vi.spyOn(site.storage.sessions, 'delete').mockRejectedValueOnce(WRITE_ERROR);
  const errorPage = await devicesPage.press('leave');
  expect([errorPage.status, errorPage.headers['set-cookie'], await canOpenGame(player, gamePage)]).toEqual([
    500,
    undefined,
    true,
  ]);
  await devicesPage.press('leave');
  expect(await countRowsInTable(site.databaseUrl, 'sessions')).toBe(0);
});

it('merges nothing, and keeps the session and the link, if signing in fails', async ({ onTestFinished }) => {
  const { site, gamePage, player } = await openSiteWithGame();
  const phoneGame = await site.createPlayer().post('/sudoku', { action: 'hint' });
  const linkUrl = await fetchSignInLink(phoneGame.player);
  const createSpy = vi.spyOn(SessionRepository.prototype, 'create').mockRejectedValueOnce(WRITE_ERROR);
  onTestFinished(() => createSpy.mockRestore());
  expect((await linkDevice(player, linkUrl)).status).toBe(500);
  expect([await canOpenGame(player, gamePage), await canOpenGame(player, phoneGame)]).toEqual([true, false]);
  expect((await linkDevice(player, linkUrl)).path).toBe('/games');
});

describe('the leave cookie', () => {
  const setLeaveCookie = (page) =>
    page.player.cookies.set(LEAVE_COOKIE_PREFIX + page.getValue('player'), '1');

  it('ends the session before the first request is handled, and is then cleared', async () => {
    const { site, gamePage, player } = await openSiteWithGame();
    setLeaveCookie(gamePage);
    expect((await player.get('/sudoku')).getValue('player')).not.toBe(gamePage.getValue('player'));
    expect(await countRowsInTable(site.databaseUrl, 'sessions')).toBe(1);
    expect([...player.cookies.keys()].filter((name) => name.startsWith(LEAVE_COOKIE_PREFIX))).toEqual([]);
  });

  it('shows no page of the player while the session cannot be deleted', async () => {
    const { site, gamePage, player } = await openSiteWithGame();
    setLeaveCookie(gamePage);
    vi.spyOn(site.storage.sessions, 'delete').mockRejectedValueOnce(WRITE_ERROR);
    const errorPage = await player.get('/games');
    expect([errorPage.status, errorPage.html.includes(gamePage.getValue('player'))]).toEqual([500, false]);
    expect(await canOpenGame(player, gamePage)).toBe(false);
  });

  it('does not end the session of another player', async () => {
    const { gamePage, player } = await openSiteWithGame();
    player.cookies.set(`${LEAVE_COOKIE_PREFIX}another-tag`, '1');
    expect(await canOpenGame(player, gamePage)).toBe(true);
  });

  it('does not end a later session of the same player', async () => {
    const { gamePage, player } = await openSiteWithGame();
    const key = await fetchPlayerKey(player);
    await player.post('/devices', { action: 'leave' });
    setLeaveCookie(gamePage);
    await linkDevice(player, key);
    expect(await canOpenGame(player, gamePage)).toBe(true);
  });
});

it('leads from “Not you?” on a challenge to an empty nickname form, and keeps the first participant', async () => {
  const site = await openSite();
  const [ownerPage, player] = [await createChallengeAs(site.createPlayer()), site.createPlayer()];
  const firstGame = await joinChallengeAs(player, ownerPage, 'Ada');
  const challengePage = await player.get(ownerPage.path);
  expect(challengePage.getText('#confirm-leave summary')).toBe('Not you?');

  const page = await challengePage.press('leave');
  expect([page.path, page.getValue('name'), await canOpenGame(player, firstGame)]).toEqual([
    ownerPage.path,
    '',
    false,
  ]);
  await page.press('join', { name: 'Ben' });
  expect(String(await fetchResultRows(ownerPage))).toMatch(/Ada.*Ben/);
});

it('does not report a deletion to a browser that has no player', async () => {
  const page = await (await openSite()).createPlayer().post('/games', { action: 'delete' });
  expect([page.status, page.getText()]).toEqual([404, expect.stringContaining('was signed out')]);
});

it('does not show a mistyped key to the next person who resubmits its form', async () => {
  const site = await openSite();
  const key = await fetchPlayerKey((await site.createPlayer().get('/bulls')).player);
  const mistypedKey = key.slice(0, -1);
  const page = await new CookieJarPlayer(site.baseUrl).get('/devices');
  const rejectionPage = await page.press('link', { key: mistypedKey });
  expect(rejectionPage.getValue('key')).toBe(mistypedKey);
  await rejectionPage.press('link', { key });
  await page.player.post('/devices', { action: 'leave' });

  const resubmittedPage = await page.press('link', { key: mistypedKey });
  expect([resubmittedPage.status, resubmittedPage.getValue('key')]).toEqual([422, '']);
});
