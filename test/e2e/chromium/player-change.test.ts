/** Tests what a browser's open pages and pending moves do when its player changes. */

import { describe, expect, it } from 'vitest';
import { createChallengeAs } from '../../support/challenges.ts';
import { countRowsInTable } from '../../support/database.ts';
import { fetchPlayerKey, linkDevice } from '../../support/devices.ts';
import { DAY_MS, openSite } from '../../support/site.ts';
import { listCellsInState } from '../../support/sudoku.ts';
import { startFaultProxy } from '../fault-proxy.ts';
import {
  clickAndLoad,
  getUnsentMoveKeys,
  loadSudoku,
  locateCell,
  openSamplePuzzleTab,
  openTab,
  pollInputValue,
  pollServerEntry,
  pollText,
  pressButton,
  SCRIPT_MODES,
  setTabHidden,
  showTabAndWaitForSync,
  waitUntilSaved,
} from './browser.ts';

/** Opens `path` in another tab of the browser that has `page`. */
async function openSiblingTab(page, path) {
  const tab = await page.context().newPage();
  await tab.goto(path);
  return tab;
}

/** Opens the sample puzzle through a fault proxy, and signs a phone in as the same player. */
async function openGameWithPhone() {
  const site = await openSite();
  const proxy = await startFaultProxy(site);
  const page = await openSamplePuzzleTab(proxy);
  const [{ name, value }] = await page.context().cookies();
  const phone = site.createPlayer();
  await linkDevice(phone, await fetchPlayerKey(site.createPlayer(`${name}=${value}`)));
  return { site, proxy, page, phone };
}

async function pressLeave(page) {
  await page.click('#confirm-leave summary');
  await page.click('[value=leave]');
}

/** Signs the browser in with `key` on `page`, and chooses to merge if `shouldMerge`. */
async function useKey(page, key, shouldMerge = false) {
  await page.goto('/devices');
  await page.fill('[name=key]', key);
  if (shouldMerge) await page.check('[value=merge]');
  await clickAndLoad(page, '[value=link]');
}

const pollPhoneEntry = (phone, name) => expect.poll(async () => (await phone.get('/sudoku')).getValue(name));

describe('leaving the browser', () => {
  it('closes every other open page', async () => {
    const { page } = await openGameWithPhone();
    const tabs = [page, await openSiblingTab(page, '/games'), await openSiblingTab(page, '/devices')];
    await clickAndLoad(tabs[2], '[value=show]');
    const leavingTab = await openSiblingTab(page, '/devices');
    await pressLeave(leavingTab);
    await leavingTab.waitForURL('**/devices?left');
    for (const tab of tabs) {
      await tab.waitForURL('**/devices?changed');
      await pollText(tab, '.notice').toContain('signed out');
    }
    expect(await leavingTab.evaluate(() => Object.keys(localStorage))).toEqual([]);
  });

  it('closes a page that is restored from the back-forward cache', async () => {
    const page = await openSamplePuzzleTab(await openSite());
    await page.goto('/games');
    // Playwright disables that cache, so this leaves without a `storage` event, and then simulates the restoration.
    await page.request.post('/devices', { form: { action: 'leave' } });
    await page.evaluate(() => {
      localStorage.removeItem('player');
      dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }));
    });
    await page.waitForURL('**/devices?changed');
    await pollText(page, '.notice').toContain('signed out');
  });

  it('first sends the moves that failed earlier', async () => {
    const { proxy, page, phone } = await openGameWithPhone();
    const devicesTab = await openSiblingTab(page, '/devices');
    proxy.isDown = true;
    await locateCell(page, 'r1c1').press('1');
    await pollText(page, '#connection').toContain('kept here');
    await page.goto('about:blank');
    proxy.isDown = false;
    await pressLeave(devicesTab);
    await devicesTab.waitForURL('**/devices?left');
    expect((await phone.get('/sudoku')).getValue('r1c1')).toBe('1');
  });

  it('says what would be lost offline, then clears the browser, and signs out with the next request', async () => {
    const { site, proxy, page } = await openGameWithPhone();
    const devicesTab = await openSiblingTab(page, '/devices');
    proxy.isDown = true;
    await locateCell(page, 'r1c1').press('1');
    await pressLeave(devicesTab);
    await pollText(devicesTab, '#question-leave').toContain('lost if you leave now: 1');
    expect(await getUnsentMoveKeys(page)).toHaveLength(1);

    await devicesTab.click('text=Leave anyway');
    await pollText(devicesTab, 'main').toContain('will be told as soon as it can');
    await page.waitForURL('**/devices?changed');
    expect(await devicesTab.evaluate(() => Object.keys(localStorage))).toEqual([]);
    await devicesTab.close();

    expect(await countRowsInTable(site.databaseUrl, 'sessions')).toBe(2);
    proxy.isDown = false;
    await page.goto('/games');
    expect(await page.getAttribute('html', 'data-player')).toBe('');
    expect(await countRowsInTable(site.databaseUrl, 'sessions')).toBe(1);
  });

  it('works from the offline page, which then offers no cached game', async () => {
    const { site, proxy, page } = await openGameWithPhone();
    await page.evaluate(() => navigator.serviceWorker.ready);
    // The previous page may have installed the service worker, before this page has cached itself.
    await expect.poll(() => page.evaluate(async () => Boolean(await caches.match('/sudoku')))).toBe(true);
    proxy.isDown = true;
    await page.goto('/devices');
    await pollText(page, 'main').toContain('Play your Sudoku offline');
    await pressLeave(page);
    await pollText(page, 'h1').toBe('You have left this browser');
    await expect.poll(() => page.evaluate(() => caches.has('sudoku'))).toBe(false);
    expect(await (await openSiblingTab(page, '/sudoku')).innerText('main')).not.toMatch(/Sudoku|Leave/);

    proxy.isDown = false;
    await page.waitForURL('**/devices?left');
    expect(await countRowsInTable(site.databaseUrl, 'sessions')).toBe(1);
  });
});

it('holds offline moves after the key is replaced elsewhere, and sends them when the player is back', async () => {
  const { proxy, page, phone } = await openGameWithPhone();
  proxy.isDown = true;
  await locateCell(page, 'r1c1').press('1');
  await pollText(page, '#connection').toContain('kept here');
  const newKey = (await phone.post('/devices', { action: 'replace' })).getText('#key');
  proxy.isDown = false;
  await page.waitForURL('**/devices?changed');

  // Another player uses the browser meanwhile.
  await loadSudoku(page);
  expect([await getUnsentMoveKeys(page), await page.locator('[data-state=entry]').count()]).toEqual([[], 0]);

  await useKey(page, newKey);
  await pollPhoneEntry(phone, 'r1c1').toBe('1');
});

it('deletes held moves after 30 days', async () => {
  const { proxy, page, phone } = await openGameWithPhone();
  proxy.isDown = true;
  await locateCell(page, 'r1c1').press('1');
  await pollText(page, '#connection').toContain('kept here');
  await phone.post('/devices', { action: 'replace' });
  proxy.isDown = false;
  await page.waitForURL('**/devices?changed');

  const listKeysAfterDays = async (dayCount) => {
    await page.clock.setFixedTime(Date.now() + dayCount * DAY_MS);
    await page.goto('/');
    return page.evaluate(() => Object.keys(localStorage));
  };
  expect(await listKeysAfterDays(29)).toContainEqual(expect.stringMatching(/^held:/));
  expect(await listKeysAfterDays(30)).toEqual([]);
});

describe('bringing the games along', () => {
  const createKey = async (site) => fetchPlayerKey((await site.createPlayer().get('/bulls')).player);

  it('lets play go on in a tab that was open', async () => {
    const site = await openSite();
    const page = await openSamplePuzzleTab(site);
    await locateCell(page, 'r1c1').press('1');
    await waitUntilSaved(page);
    const tagsResponse = page.waitForResponse('**/tags.json');
    await useKey(await page.context().newPage(), await createKey(site), true);
    await tagsResponse;
    await locateCell(page, 'r1c3').press('8');
    await pollServerEntry(site, page, 'r1c3').toBe('8');
    await expect.poll(() => page.evaluate(() => getComputedStyle(document.body).opacity)).toBe('1');
    expect([page.url(), await page.innerText('#connection')]).toEqual([`${site.baseUrl}/sudoku`, '']);
  });

  it('leads from an unplayed Bulls and Cows daily that the merge deleted to the one that it kept', async () => {
    const site = await openSite();
    const page = await openTab(site, '/bulls/daily');
    const [{ name, value }] = await page.context().cookies();
    const { player: laptop } = await site.createPlayer().post('/bulls/daily', { input: '9876' });
    await linkDevice(laptop, await fetchPlayerKey(site.createPlayer(`${name}=${value}`)));
    await showTabAndWaitForSync(page);
    await pollText(page, '#transcript').toContain('9876');
    expect(await page.innerText('#connection')).toBe('');

    await page.fill('[name=input]', '1234');
    await pressButton(page, 'guess');
    await pollText(page, '#transcript').toContain('1234');
  });

  it('leads from the unplayed daily Sudoku of the key’s owner to the one that the merge kept', async () => {
    const site = await openSite();
    const page = await openTab(site, 'about:blank');
    await loadSudoku(page, '/sudoku/daily');
    const [{ name, value }] = await page.context().cookies();
    const laptopPage = await site.createPlayer().post('/sudoku/daily', { action: 'hint' });
    await linkDevice(laptopPage.player, await fetchPlayerKey(site.createPlayer(`${name}=${value}`)));
    await setTabHidden(page, false);
    await pollInputValue(page, 'game').toBe(laptopPage.getValue('game'));
    expect(await page.innerText('#connection')).toBe('');
  });

  it('saves the offline moves of a daily Sudoku that the merge deleted in the one that it kept', async () => {
    const site = await openSite();
    const proxy = await startFaultProxy(site);
    const page = await openTab(proxy, 'about:blank');
    await loadSudoku(page, '/sudoku/daily');
    const [{ name, value }] = await page.context().cookies();
    const laptopPage = await site.createPlayer().post('/sudoku/daily', { action: 'hint' });
    const [cellName] = listCellsInState(laptopPage, 'empty');
    proxy.isDown = true;
    await locateCell(page, cellName).press('7');
    await pollText(page, '#connection').toContain('kept here');
    await linkDevice(laptopPage.player, await fetchPlayerKey(site.createPlayer(`${name}=${value}`)));

    proxy.isDown = false;
    await pollInputValue(page, 'game').toBe(laptopPage.getValue('game'));
    await waitUntilSaved(page);
    expect((await laptopPage.reload()).getValue(cellName)).toBe('7');
    expect([await locateCell(page, cellName).inputValue(), await getUnsentMoveKeys(page)]).toEqual(['7', []]);
  });

  it('sends the merged player’s pending moves', async () => {
    const site = await openSite();
    const page = await openSamplePuzzleTab(site, { serviceWorkers: 'block' });
    const key = await createKey(site);
    await page.route('**/sudoku{,/games/*}', (route) => route.abort());
    await locateCell(page, 'r1c1').press('1');
    await page.goto('/devices');
    await page.fill('[name=key]', key);
    await page.unrouteAll();
    expect(await getUnsentMoveKeys(page)).toHaveLength(1);
    await clickAndLoad(page, '[value=link]');
    await pollServerEntry(site, page, 'r1c1').toBe('1');
  });
});

it('plays in two first pages that were opened at once with no cookie', async () => {
  const site = await openSite();
  const firstTab = await openTab(site, 'about:blank');
  const tabs = [firstTab, await firstTab.context().newPage()];
  // No player is created until both requests have arrived, so neither request has a cookie.
  const { promise: barrier, resolve: releaseBarrier } = Promise.withResolvers();
  const createPlayer = site.storage.players.create.bind(site.storage.players);
  let requestCount = 0;
  site.storage.players.create = async (...args) => {
    if (++requestCount === 2) releaseBarrier();
    await barrier;
    return createPlayer(...args);
  };
  await Promise.all([tabs[0].goto('/sudoku'), tabs[1].goto('/sudoku/pattern')]);

  for (const tab of tabs) await tab.locator('[data-state=empty]').first().press('4');
  await pollServerEntryCount('/sudoku').toBe(1);
  await pollServerEntryCount('/sudoku/pattern').toBe(1);
  for (const tab of tabs) await pollText(tab, '#connection').toBe('');

  function pollServerEntryCount(path) {
    const fetchHtml = async () => (await firstTab.request.get(path)).text();
    return expect.poll(async () => (await fetchHtml()).match(/data-state="entry"/g)?.length);
  }
});

describe.each(SCRIPT_MODES)('with scripts %s', (_, options) => {
  it('leads from “Not you?” to the nickname form with one question', async () => {
    const site = await openSite();
    const { path } = await createChallengeAs(site.createPlayer());
    const page = await openTab(site, path, options);
    await page.fill('#name', 'Ada');
    await clickAndLoad(page, '[value=join]');
    await page.goto(path);
    await pressLeave(page);
    await pollInputValue(page, 'name').toBe('');
    await page.fill('#name', 'Ben');
    await clickAndLoad(page, '[value=join]');
    await page.goto(path);
    await pollText(page, '#joined-as').toContain('Ben #2');
  });

  it('restores no key on Back after leaving', async () => {
    const site = await openSite();
    const key = await fetchPlayerKey((await site.createPlayer().get('/bulls')).player);
    const page = await openTab(site, '/devices#confirm-leave', options);
    expect(await page.inputValue('[name=key]')).toBe('');
    await page.fill('[name=key]', key);
    await clickAndLoad(page, '[value=link]');
    await page.goto('/devices');
    await pressLeave(page);
    await page.waitForURL('**/devices?left');
    while (!page.url().endsWith('#confirm-leave')) await page.goBack();
    expect(await page.inputValue('[name=key]')).toBe('');
  });
});

it('erases the key and the key field before the page can enter the back-forward cache', async () => {
  const page = await openSamplePuzzleTab(await openSite());
  await page.goto('/devices');
  await clickAndLoad(page, '[value=show]');
  await page.fill('[name=key]', await page.innerText('#key'));
  await page.evaluate(() => dispatchEvent(new PageTransitionEvent('pagehide', { persisted: true })));
  expect([await page.locator('#key, #link, .qr-code').count(), await page.inputValue('[name=key]')]).toEqual([
    0,
    '',
  ]);
});

it('signs in by a link of release 1.1.0, which holds the key', async () => {
  const site = await openSite();
  const key = await fetchPlayerKey((await site.createPlayer().post('/sudoku', { action: 'hint' })).player);
  const page = await openTab(site, `/devices#${key}`);
  await clickAndLoad(page, '[value=link]');
  await pollText(page, '#unfinished').toContain('Sudoku');
});
