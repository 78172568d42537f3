import { describe, expect, it, vi } from 'vitest';
import { createChallengeAs, joinChallengeAs } from '../../support/challenges.ts';
import { fetchPlayerKey, linkDevice } from '../../support/devices.ts';
import { openSite } from '../../support/site.ts';
import { SAMPLE_PUZZLE } from '../../support/sudoku.ts';
import { canOpenGame } from '../devices/game-access.ts';

/** Returns the Sudoku page of a new player who has played that game. */
const createPlayedGame = (site) => site.createPlayer().post('/sudoku', { action: 'hint' });

/** Returns the values of the `player` fields of each form on `page` that has `method`. */
const listFormTags = (page, method) =>
  page
    .queryAll('form')
    .filter((form) => (form.getAttribute('method') ?? 'get').toLowerCase() === method)
    .map((form) => form.querySelectorAll('[name=player]').map((input) => input.getAttribute('value')));

/** Follows links from `startPaths`, and returns one page for each kind of path. */
async function crawlPages(player, startPaths) {
  const pagesByPattern = new Map();
  const paths = [...startPaths];
  for (const path of paths) {
    const pattern = path.replace(/[?#].*/, '').replace(/(lessons|practice|shared)\/.*/, '$1/*');
    if (pagesByPattern.has(pattern)) continue;
    const page = await player.get(path.split('#')[0]);
    pagesByPattern.set(pattern, page);
    paths.push(...page.queryAll('a[href^="/"]:not([download])').map((link) => link.getAttribute('href')));
  }
  return [...pagesByPattern.values()];
}

describe('the player field', () => {
  it('is in every POST form of every page exactly once, and in no GET form', async () => {
    const { player } = await createPlayedGame(await openSite());
    const tag = (await player.get('/')).queryAll('html')[0].getAttribute('data-player');
    const challengePage = await createChallengeAs(player);
    const pages = [
      ...(await crawlPages(player, ['/', challengePage.path, '/c'])),
      // These two pages are cached for Back.
      await player.post('/sudoku/import', { puzzle: '123' }),
      await player.post('/sudoku/import', { puzzle: `${SAMPLE_PUZZLE}\n${SAMPLE_PUZZLE}` }),
      await joinChallengeAs(player, challengePage),
      await challengePage.reload(),
    ];
    const postFormTags = pages.flatMap((page) => listFormTags(page, 'post'));
    expect(tag).toHaveLength(12);
    expect(postFormTags.length).toBeGreaterThan(15);
    expect(postFormTags).toEqual(postFormTags.map(() => [tag]));
    expect(pages.flatMap((page) => listFormTags(page, 'get')).flat()).toEqual([]);
    expect(pages.flatMap((page) => page.queryAll('[formmethod]'))).toEqual([]);
  });

  it('is empty on a visitor’s page, whose form still works after another tab has opened a game', async () => {
    const player = (await openSite()).createPlayer();
    const page = await player.get('/challenges/new');
    await player.get('/bulls');
    expect([listFormTags(page, 'post'), (await page.press('create')).path]).toEqual([
      [[''], ['']],
      expect.stringMatching(/^\/c\//),
    ]);
  });

  it('keeps the posted tag in the retry form of an error page', async () => {
    const site = await openSite();
    const page = await (await createPlayedGame(site)).player.get('/games');
    vi.spyOn(site.storage.sessions, 'findById').mockRejectedValueOnce(new Error('The lookup failed.'));
    const errorPage = await page.press('delete');
    expect([errorPage.status, listFormTags(errorPage, 'post')]).toEqual([500, [[page.getValue('player')]]]);
  });
});

describe('a form of a player who has left the browser', () => {
  it.each([
    ['/games', 'delete'],
    ['/devices', 'replace'],
    ['/devices', 'leave'],
    ['/challenges/new', 'create'],
    ['/sudoku', 'new'],
    ['/bulls', 'restart'],
  ])('is rejected, and does not act on the next player: %s, %s', async (path, action) => {
    const site = await openSite();
    const [{ player }, phoneGame] = [await createPlayedGame(site), await createPlayedGame(site)];
    const [oldPage, key] = [await player.get(path), await fetchPlayerKey(phoneGame.player)];
    await player.post('/devices', { action: 'leave' });
    await linkDevice(player, key);
    const fetchData = async () => (await phoneGame.player.send('get', '/devices/data.json')).text;
    const dataBefore = await fetchData();

    const page = await oldPage.press(action);
    expect([page.status, page.getText('h1')]).toEqual([404, 'Another player is here now']);
    expect([await fetchData(), await fetchPlayerKey(phoneGame.player)]).toEqual([dataBefore, key]);
    expect(await canOpenGame(player, phoneGame)).toBe(true);
  });

  it.each([
    ['it has left', (player) => player.post('/devices', { action: 'leave' })],
    ['another device has replaced the key', (_, phone) => phone.post('/devices', { action: 'replace' })],
  ])('says that the browser is signed out when %s', async (_, signOut) => {
    const site = await openSite();
    const [gamePage, phone] = [await createPlayedGame(site), site.createPlayer()];
    await linkDevice(phone, await fetchPlayerKey(gamePage.player));
    const oldPage = await gamePage.player.get('/games');
    await signOut(gamePage.player, phone);
    const page = await oldPage.press('delete');
    expect([page.status, page.getText('h1')]).toEqual([404, 'This browser is signed out']);
    expect(await canOpenGame(phone, gamePage)).toBe(true);
  });
});

it('treats a repeated leave form as a success, on the devices page and on a challenge', async () => {
  const site = await openSite();
  const [{ player }, ownerPage] = [
    await createPlayedGame(site),
    await createChallengeAs(site.createPlayer()),
  ];
  await joinChallengeAs(player, ownerPage);
  const [devicesPage, challengePage] = [await player.get('/devices'), await player.get(ownerPage.path)];
  await devicesPage.press('leave');
  expect((await devicesPage.press('leave')).getText('.notice')).toContain('You have left this browser');
  expect((await challengePage.press('leave')).getValue('name')).toBe('');
});

describe('a form of a player who was merged into the browser’s player', () => {
  it('still plays its game, also after a second merge', async () => {
    const site = await openSite();
    const oldPage = await createPlayedGame(site);
    for (const { player } of [await createPlayedGame(site), await createPlayedGame(site)])
      await linkDevice(oldPage.player, await fetchPlayerKey(player), { games: 'merge' });
    const page = await oldPage.press('hint');
    expect([page.getValue('game'), page.queryAll('[data-state=hint]').length]).toEqual([
      oldPage.getValue('game'),
      2,
    ]);
  });

  it.each([
    ['/games', 'delete'],
    ['/devices', 'replace'],
  ])('does not act on the whole of the merged player: %s, %s', async (path, action) => {
    const site = await openSite();
    const [{ player }, phoneGame] = [await createPlayedGame(site), await createPlayedGame(site)];
    const [oldPage, key] = [await player.get(path), await fetchPlayerKey(phoneGame.player)];
    await linkDevice(player, key, { games: 'merge' });
    const page = await oldPage.press(action);
    expect([page.status, page.getText('h1')]).toEqual([409, 'That page is out of date']);
    expect(await fetchPlayerKey(phoneGame.player)).toBe(key);
  });
});

it('rejects a post that has two player fields', async () => {
  const page = await createPlayedGame(await openSite());
  const body = `action=delete&player=${page.getValue('player')}&player=other`;
  expect([(await page.player.post('/games', body)).status, await canOpenGame(page.player, page)]).toEqual([
    400,
    true,
  ]);
});
