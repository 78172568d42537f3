/** Tests linking browsers with a player's key, and syncing a tab with changes from another device. */

import { AxeBuilder } from '@axe-core/playwright';
import { describe, expect, it } from 'vitest';
import { fetchPlayerKey, linkDevice } from '../../support/devices.ts';
import { DAY_MS, openSite } from '../../support/site.ts';
import {
  clickAndLoad,
  fetchServerPage,
  isVisible,
  locateCell,
  openSamplePuzzleTab,
  openTab,
  PHONE,
  pollInputValue,
  pollText,
  readNotes,
  setTabHidden,
  showTabAndWaitForSync,
  waitUntilSaved,
} from './browser.ts';

const listAxeViolations = async (page) =>
  (await new AxeBuilder({ page }).analyze()).violations.map(({ id }) => id);

it('syncs a game from a phone to a laptop through the key link, and back to the phone', async () => {
  const site = await openSite();
  const phone = await openSamplePuzzleTab(site, PHONE);
  await locateCell(phone, 'r1c3').tap();
  await phone.keyboard.press('Shift+Digit8');
  await locateCell(phone, 'r1c1').tap();
  await phone.keyboard.press('1');
  const keyPage = await phone.context().newPage();
  await keyPage.goto('/devices');
  await clickAndLoad(keyPage, '[value=show]');
  expect(await listAxeViolations(keyPage)).toEqual([]);
  const linkUrl = await keyPage.locator('a[href*="/devices#"]').getAttribute('href');
  await setTabHidden(phone, true);
  await waitUntilSaved(phone);

  const laptop = await openTab(site, '/bulls');
  await laptop.request.post(`${site.baseUrl}/bulls`, { form: { input: '1234' } });
  const requestLines = [];
  laptop.on('request', (request) => requestLines.push(`${request.method()} ${request.url().split('#')[0]}`));
  await laptop.goto(linkUrl);
  await pollInputValue(laptop, 'key').toBe(linkUrl.split('#')[1]);
  expect([laptop.url(), await isVisible(laptop, '[value=show]')]).toEqual([`${site.baseUrl}/devices`, false]);
  expect(
    requestLines.filter(
      (requestLine) => requestLine.startsWith('POST') || requestLine.includes(linkUrl.split('#')[1]),
    ),
  ).toEqual([]);
  await pollText(laptop, 'legend').toContain('1 game');
  expect(await listAxeViolations(laptop)).toEqual([]);

  await laptop.check('[value=merge]');
  await laptop.click('button[value=link]');
  await pollText(laptop, '#unfinished').toMatch(/Sudoku.*Bulls and Cows|Bulls and Cows.*Sudoku/s);
  await laptop.goto('/sudoku');
  expect([await locateCell(laptop, 'r1c1').inputValue(), await readNotes(laptop, 'r1c3')]).toEqual([
    '1',
    '8',
  ]);
  await laptop.click('button[value=undo]');
  await locateCell(laptop, 'r2c1').click();
  const saveResponse = laptop.waitForResponse((response) =>
    /"entry":"3"/.test(decodeURIComponent(response.request().postData())),
  );
  await laptop.keyboard.press('3');
  await saveResponse;

  await setTabHidden(phone, false);
  await pollInputValue(phone, 'r2c1').toBe('3');
  await pollInputValue(phone, 'r1c1').toBe('');
});

describe('a Bulls and Cows tab that becomes visible again', () => {
  /** Posts `form` as the player of `page` but bypasses the page, as another device would. */
  const postOutsideTab = (page, form) => page.request.post(page.url(), { form });

  it('shows guesses from another device, and keeps the partly typed guess', async () => {
    const page = await openTab(await openSite({ secrets: ['0347'] }), '/bulls');
    await page.keyboard.type('03');
    await postOutsideTab(page, { input: '1234' });
    await setTabHidden(page, false);
    await pollText(page, '#transcript .line').toBe('1234');
    await page.keyboard.type('47\n');
    await pollText(page, '#win').toContain('Found in 2 guesses!');
  });

  it('shows the scores that another device gave to the computer', async () => {
    const page = await openTab(await openSite(), '/bulls/computer');
    await postOutsideTab(page, { action: 'answer', bulls: '1', cows: '1' });
    await setTabHidden(page, false);
    await pollText(page, '#history .line').toBe('0123');
  });

  it('keeps a partly typed name when the game is unchanged', async () => {
    const page = await openTab(await openSite({ secrets: ['0347'] }), '/bulls');
    await page.keyboard.type('0347\n');
    await page.fill('#name', 'Zo');
    await showTabAndWaitForSync(page);
    await page.keyboard.type('ë\n');
    await pollText(page, '#scoreboards [aria-current]').toContain('Zoë');
  });

  it('closes, and reports the sign-out, after another device replaced the key', async () => {
    const site = await openSite();
    const page = await openTab(site, '/bulls');
    const laptop = site.createPlayer();
    await linkDevice(laptop, await fetchPlayerKey((await fetchServerPage(site, page, '/devices')).player));
    await laptop.post('/devices', { action: 'replace' });
    await setTabHidden(page, false);
    await page.waitForURL('**/devices?changed');
    await pollText(page, '.notice').toContain('signed out');
  });

  it('announces the new daily after the date changes', async () => {
    const site = await openSite();
    const page = await openTab(site, '/bulls/daily');
    site.time += DAY_MS;
    await setTabHidden(page, false);
    await pollText(page, '#status').toContain('Today’s is out');
  });
});

it('links a browser by a typed key with scripts off, and signs it out after a confirmation', async () => {
  const site = await openSite();
  const key = await fetchPlayerKey((await site.createPlayer().post('/sudoku', { action: 'hint' })).player);
  const page = await openTab(site, '/devices', { javaScriptEnabled: false });
  await page.fill('[name=key]', key.toLowerCase());
  await page.keyboard.press('Enter');
  await pollText(page, '#unfinished').toContain('Sudoku');

  await page.goto('/devices');
  await page.click('#confirm-leave summary');
  await page.click('button[value=leave]');
  await pollText(page, 'main').toContain('This browser has no games');
});
