import { describe, expect, it } from 'vitest';
import { countRowsInTable } from '../../support/database.ts';
import { fetchPlayerKey, fetchSignInLink, linkDevice } from '../../support/devices.ts';
import { forceRaceCondition, MINUTE_MS, openSite } from '../../support/site.ts';
import { canOpenGame } from './game-access.ts';

/** Opens a site with one played game, and returns them with a sign-in link of the game's player. */
async function openSiteWithLink() {
  const site = await openSite();
  const gamePage = await site.createPlayer().post('/sudoku', { action: 'hint' });
  return { site, gamePage, linkUrl: await fetchSignInLink(gamePage.player) };
}

describe('a sign-in link', () => {
  it('signs in once, and does not hold the key', async () => {
    const { site, gamePage, linkUrl } = await openSiteWithLink();
    const [pageUrl, code] = linkUrl.split('#');
    expect([pageUrl, code]).toEqual([`${site.baseUrl}/devices`, expect.stringMatching(/^[\w-]{17}$/)]);
    expect(await fetchPlayerKey(gamePage.player)).not.toContain(code);

    const { player } = await linkDevice(site.createPlayer(), code);
    const secondPage = await linkDevice(site.createPlayer(), linkUrl);
    expect([await canOpenGame(player, gamePage), secondPage.status, secondPage.getText('#refusal')]).toEqual([
      true,
      422,
      expect.stringContaining('a link works once, for 10 minutes'),
    ]);
  });

  it('signs in only one of two concurrent requests', async () => {
    const { site, linkUrl } = await openSiteWithLink();
    forceRaceCondition([site], 2);
    const pages = await Promise.all([1, 2].map(() => linkDevice(site.createPlayer(), linkUrl)));
    expect(pages.map(({ status }) => status).sort()).toEqual([200, 422]);
  });

  it('expires after ten minutes, and is then deleted', async () => {
    const { site, gamePage, linkUrl } = await openSiteWithLink();
    const secondLinkUrl = await fetchSignInLink(gamePage.player);
    site.time += 10 * MINUTE_MS - 1;
    await site.storage.deleteExpiredRows();
    expect((await linkDevice(site.createPlayer(), linkUrl)).path).toBe('/games');
    site.time += 1;
    expect((await linkDevice(site.createPlayer(), secondLinkUrl)).status).toBe(422);
    await site.storage.deleteExpiredRows();
    expect(await countRowsInTable(site.databaseUrl, 'link_codes')).toBe(0);
  });

  it('stops working when the key is replaced', async () => {
    const { site, gamePage, linkUrl } = await openSiteWithLink();
    await gamePage.player.post('/devices', { action: 'replace' });
    expect((await linkDevice(site.createPlayer(), linkUrl)).status).toBe(422);
  });

  it('is not consumed by the question about the browser’s own games', async () => {
    const { site, gamePage, linkUrl } = await openSiteWithLink();
    const { player } = await site.createPlayer().post('/bulls', { input: 'help' });
    const questionPage = await linkDevice(player, linkUrl, {});
    await questionPage.press('link', { games: 'leave-out' });
    expect([questionPage.status, await canOpenGame(player, gamePage)]).toEqual([422, true]);
  });
});

it.each([
  ['a key', fetchPlayerKey],
  ['a sign-in link', fetchSignInLink],
])('keeps %s that is typed as a challenge code out of every URL and page', async (_, fetchSecret) => {
  const { site, gamePage } = await openSiteWithLink();
  const secret = await fetchSecret(gamePage.player);
  const homePage = await site.createPlayer().get('/');
  const { method, action } = homePage.queryAll('[name=code]')[0].closest('form').attributes;
  const page = await homePage.player.post(action, { code: secret });
  expect([method, page.path, page.html.includes(secret), page.getText('.notice')]).toEqual([
    'post',
    '/devices?misplaced',
    false,
    expect.stringContaining('not a challenge code'),
  ]);
});
