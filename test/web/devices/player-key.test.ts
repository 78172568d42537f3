import { describe, expect, it } from 'vitest';
import { countRowsInTable, executeSql } from '../../support/database.ts';
import { fetchPlayerKey, linkDevice, showPlayerKey } from '../../support/devices.ts';
import { DAY_MS, openSite } from '../../support/site.ts';
import { openSamplePuzzle } from '../../support/sudoku.ts';
import { canOpenGame } from './game-access.ts';

describe('the player key', () => {
  it('has 100 bits, is stable and unique per player, and is rendered only on request', async () => {
    const site = await openSite();
    const { player } = await openSamplePuzzle(site);
    const page = await (await player.get('/devices')).press('show');
    const key = page.getText('#key');
    expect(key).toMatch(/^([0-9A-HJKMNP-TV-Z]{4}-){4}[0-9A-HJKMNP-TV-Z]{4}$/);
    expect([
      await fetchPlayerKey(player),
      (await fetchPlayerKey((await openSamplePuzzle(site)).player)) === key,
    ]).toEqual([key, false]);
    expect(page.queryAll('a#link, svg.qr-code')).toHaveLength(2);
    const { html } = await player.get('/devices');
    expect([html.includes(key), html.includes('qr-code')]).toEqual([false, false]);
    expect([page.headers['cache-control'], page.getText()]).toEqual([
      'no-store',
      expect.stringContaining('Keep a copy'),
    ]);
  });

  it('is not created for a visitor who only views the page', async () => {
    const site = await openSite();
    const page = await site.createPlayer().get('/devices');
    expect([
      page.queryAll('#key').length,
      page.queryAll('[name=key]').length,
      await countRowsInTable(site.databaseUrl, 'players'),
    ]).toEqual([0, 1, 0]);
  });

  it('stays valid for 30 days for a player who viewed it but made no move', async () => {
    const site = await openSite();
    const key = await fetchPlayerKey((await openSamplePuzzle(site)).player);
    site.time += 30 * DAY_MS;
    await site.storage.deleteExpiredRows();
    expect((await linkDevice(site.createPlayer(), key)).path).toBe('/games');
  });

  it.each([
    ['in lower case', (key) => key.toLowerCase()],
    ['with spaces', (key) => ` ${key.replaceAll('-', '  ')}\n`],
    ['without separators', (key) => key.replaceAll('-', '')],
    ['with en dashes', (key) => key.replaceAll('-', '–')],
    [
      'with look-alike characters',
      (key) => key.replaceAll('0', 'o').replace('1', 'l').replace('1', 'I').replace('V', 'u'),
    ],
    [
      'in full-width characters',
      (key) => key.replace(/\w/g, (character) => String.fromCharCode(character.charCodeAt(0) + 0xfee0)),
    ],
    ['as a whole URL', (key) => `https://games.example.org/devices#${key}`],
  ])('is accepted %s', async (_, reformatKey) => {
    const site = await openSite();
    const page = await openSamplePuzzle(site);
    const [{ player }] = await executeSql(site.databaseUrl, 'select player from sessions');
    await site.storage.keys.replace(player, '0A1B1CVD0123456789XZ');
    const laptop = site.createPlayer();
    await linkDevice(laptop, reformatKey(await fetchPlayerKey(page.player)));
    expect(await canOpenGame(laptop, page)).toBe(true);
  });

  it.each([
    ['AAAA-AAAA-AAAA-AAAA-AAAA', 'No player has that key'],
    ['AAAA-"><b>', 'has 5 characters'],
    ['', 'has 0 characters'],
  ])('rejects %j with the reason, and keeps it in the input', async (key, expectedMessage) => {
    const ownGame = await openSamplePuzzle(await openSite());
    const page = await linkDevice(ownGame.player, key);
    expect([page.status, page.getText('#refusal'), page.getValue('key')]).toEqual([
      422,
      expect.stringContaining(expectedMessage),
      key,
    ]);
    expect(await canOpenGame(ownGame.player, ownGame)).toBe(true);
  });

  it('is rate-limited against guessing', async () => {
    const site = await openSite({ rateLimit: 1200 });
    const statuses = [];
    for (let count = 0; count < 21; count++)
      statuses.push((await linkDevice(site.createPlayer(), String(count).padStart(20, 'A'))).status);
    expect(statuses).toEqual([...Array(20).fill(422), 429]);
  });
});

it('signs out after a confirmation, after which only the key restores access', async () => {
  const site = await openSite();
  const player = site.createPlayer();
  await player.get('/');
  const page = await player.post('/sudoku', { action: 'hint' });
  const [devicesPage, cookie] = [await showPlayerKey(player), player.cookie];
  expect(devicesPage.getText('#confirm-leave')).toContain('Only your key leads back');
  const signedOutPage = await devicesPage.press('leave');
  expect([signedOutPage.queryAll('#key'), signedOutPage.getText('.notice')]).toEqual([
    [],
    expect.stringContaining('You have left'),
  ]);
  await player.get('/sudoku');
  expect([await canOpenGame(player, page), await canOpenGame(site.createPlayer(cookie), page)]).toEqual([
    false,
    false,
  ]);
  await linkDevice(player, devicesPage.getText('#key'));
  expect(await canOpenGame(player, page)).toBe(true);
});

it('signs out every other browser when the key is replaced', async () => {
  const site = await openSite();
  const page = await site.createPlayer().post('/sudoku', { action: 'hint' });
  const [devicesPage, laptop] = [await showPlayerKey(page.player), site.createPlayer()];
  await linkDevice(laptop, devicesPage.getText('#key'));
  const replacedKeyPage = await devicesPage.press('replace');
  expect([await canOpenGame(page.player, page), await canOpenGame(laptop, page)]).toEqual([true, false]);
  expect((await linkDevice(laptop, devicesPage.getText('#key'))).status).toBe(422);
  await linkDevice(laptop, replacedKeyPage.getText('#key'));
  expect(await canOpenGame(laptop, page)).toBe(true);
});
