/** Tests offline Sudoku: the service worker's cache, and the moves that localStorage holds until they are sent. */

import { expect, it } from 'vitest';
import { DAY_MS, MINUTE_MS, openSite } from '../../support/site.ts';
import { getPageSolution, listCellsInState } from '../../support/sudoku.ts';
import { startFaultProxy } from '../fault-proxy.ts';
import {
  clickAndLoad,
  fetchServerPage,
  getUnsentMoveKeys,
  locateCell,
  openTab,
  pollInputValue,
  pollText,
  pressButton,
  waitUntilSaved,
} from './browser.ts';

/** Returns the URL path of every entry in the Cache Storage of `page`. */
const listCachedPaths = (page) =>
  page.evaluate(async () => {
    const caches = await Promise.all((await self.caches.keys()).map((name) => self.caches.open(name)));
    const requests = await Promise.all(caches.map((cache) => cache.keys()));
    return requests.flat().map(({ url }) => new URL(url).pathname);
  });

/** Returns the HTML that the Cache Storage of `page` holds for `path`. */
const readCachedPage = (page, path) => page.evaluate(async (url) => (await caches.match(url)).text(), path);

const listLocalStorageKeys = (page) => page.evaluate(() => Object.keys(localStorage));

/** Waits until the game that `page` shows is cached, so that it can be opened offline. */
async function waitUntilCached(page) {
  const gameId = await locateCell(page, 'game').inputValue();
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  // The page is cached under each path in turn. Until then, the entry for the page's URL may hold the previous game.
  for (const path of [`/sudoku/games/${gameId}`, new URL(page.url()).pathname]) {
    await expect.poll(() => readCachedPage(page, path)).toContain(gameId);
  }
}

/** Opens the Sudoku at `path` as a new player through a fault proxy, and waits until the game is cached. */
async function openCachedGame(path = '/sudoku') {
  const site = await openSite();
  const proxy = await startFaultProxy(site);
  const page = await openTab(proxy, path);
  await waitUntilCached(page);
  const serverPage = await fetchServerPage(site, page, path);
  return {
    site,
    proxy,
    page,
    emptyCells: listCellsInState(serverPage, 'empty'),
    solution: getPageSolution(serverPage),
  };
}

/** Closes `page`, and returns a new tab at `path` in the same browser context. */
async function reopenTab(page, path) {
  const reopenedPage = await page.context().newPage();
  await Promise.all([page.waitForEvent('close'), page.close({ runBeforeUnload: true })]);
  await reopenedPage.goto(path);
  return reopenedPage;
}

async function deletePlayerData(page) {
  await page.goto('/games');
  await page.click('summary:has-text("Delete")');
  await clickAndLoad(page, '[value=delete]');
}

it('meets the installability criteria of a web app', async () => {
  const { page } = await openCachedGame();
  const devtools = await page.context().newCDPSession(page);
  const { installabilityErrors } = await devtools.send('Page.getInstallabilityErrors');
  // Playwright's browser contexts are always incognito, so that installability error is ignored.
  expect(installabilityErrors.map(({ errorId }) => errorId).filter((id) => id !== 'in-incognito')).toEqual(
    [],
  );
  const iconWidths = await page.evaluate(async () => {
    const { icons } = await (await fetch(document.querySelector('[rel=manifest]').href)).json();
    const images = icons.map(async ({ src }) => createImageBitmap(await (await fetch(src)).blob()));
    return (await Promise.all(images)).map(({ width }) => width);
  });
  expect(iconWidths).toEqual([192, 512]);
});

it('opens offline after one visit, can be solved offline, and later saves the correct elapsed time', async () => {
  const { site, proxy, emptyCells, solution, ...firstVisit } = await openCachedGame();
  await firstVisit.page.clock.install();
  proxy.isDown = true;
  const page = await reopenTab(firstVisit.page, '/sudoku');
  await pollText(page, '#connection').toContain('cannot be reached');
  expect(
    await page
      .locator('.board td')
      .first()
      .evaluate((td) => td.offsetWidth),
  ).toBeGreaterThan(40);

  await page.clock.fastForward(12 * MINUTE_MS);
  for (const name of emptyCells) await locateCell(page, name).press(solution[name]);
  await pollText(page, '#connection').toMatch(/^Solved!/);
  const timerText = await page.innerText('#timer');
  expect(timerText).toMatch(/^12:/);

  await page.clock.fastForward(30 * MINUTE_MS);
  site.time += DAY_MS;
  const reopenedPage = await reopenTab(page, '/sudoku');
  proxy.isDown = false;
  await pollText(reopenedPage, '#game').toContain(`solved in ${timerText}`);
  await pollText(reopenedPage, '#connection').toBe('');
});

it('opens the latest generated puzzle offline, with its hints, entries and undo history', async () => {
  const { site, proxy, page } = await openCachedGame();
  await pressButton(page, 'new');
  await waitUntilCached(page);
  await pressButton(page, 'hint');
  await expect.poll(() => readCachedPage(page, '/sudoku')).toContain('data-state="hint"');
  const [name] = listCellsInState(await fetchServerPage(site, page), 'empty');
  await locateCell(page, name).press('4');
  await waitUntilSaved(page);

  proxy.isDown = true;
  const reopenedPage = await reopenTab(page, '/sudoku');
  await pollInputValue(reopenedPage, name).toBe('4');
  expect(await reopenedPage.locator('[data-state=hint]').count()).toBe(1);
  await reopenedPage.click('[value=undo]');
  await pollInputValue(reopenedPage, name).toBe('');
});

it('sends offline moves from whichever page is opened next', async () => {
  const { site, proxy, page, emptyCells } = await openCachedGame('/sudoku/daily');
  const gamePath = `/sudoku/games/${await locateCell(page, 'game').inputValue()}`;
  proxy.isDown = true;
  await locateCell(page, emptyCells[0]).press('4');
  const reopenedPage = await reopenTab(page, 'about:blank');
  proxy.isDown = false;
  site.time += DAY_MS;
  await reopenedPage.goto('/');
  await expect
    .poll(async () => (await fetchServerPage(site, reopenedPage, gamePath)).getValue(emptyCells[0]))
    .toBe('4');
});

it('caches only Sudoku play pages and assets, and shows the offline notice for other pages', async () => {
  const { proxy, page } = await openCachedGame();
  const uncachedPaths = ['/', '/bulls', '/games', '/devices', '/sudoku/lessons', '/sudoku/import'];
  for (const path of uncachedPaths) await page.goto(path);
  expect(
    (await listCachedPaths(page)).filter((path) => !/^\/(assets\/|sudoku$|sudoku\/games\/\w+$)/.test(path)),
  ).toEqual([]);

  proxy.isDown = true;
  for (const path of [...uncachedPaths, '/sudoku/daily']) {
    await page.goto(path);
    expect(await page.innerText('h1')).toBe('This page needs the network');
  }
  await page.click('text=Play your Sudoku offline');
  await page.waitForSelector('.board');
});

it('serves a cached page only when the server is unreachable', async () => {
  const { proxy, page } = await openCachedGame();
  const boardCounts = [];
  for (const errorStatus of [502, 500]) {
    proxy.errorStatus = errorStatus;
    await page.reload();
    boardCounts.push(await page.locator('.board').count());
  }
  expect(boardCounts).toEqual([1, 0]);
  Object.assign(proxy, { errorStatus: 0, rewriteHtml: (html) => html.replace('<title>', '<title>Fresh ') });
  await page.reload();
  expect(await page.title()).toMatch(/^Fresh/);
});

it('serves a cached page when the request hangs', async () => {
  const { proxy, emptyCells, ...firstVisit } = await openCachedGame();
  proxy.isUnresponsive = true;
  const page = await reopenTab(firstVisit.page, '/sudoku');
  await locateCell(page, emptyCells[0]).press('4');
  await pollInputValue(page, emptyCells[0]).toBe('4');
  await expect.poll(() => listLocalStorageKeys(page)).toContainEqual(expect.stringMatching(/^unsaved/));
});

it('loads the new client script with the first page after an upgrade, and keeps the unsent moves', async () => {
  const { site, proxy, page, emptyCells } = await openCachedGame();
  proxy.isDown = true;
  await locateCell(page, emptyCells[0]).press('4');
  await pollText(page, '#connection').toContain('kept here');
  proxy.rewriteHtml = (html) => html.replace('data-release="', '$&new').replaceAll('/assets/', '$&new');
  proxy.isDown = false;
  // A button that is pressed during a post that fails is dropped, so the retry has to succeed first.
  await pollText(page, '#connection').toBe('');
  await clickAndLoad(page, '[value=hint]');
  expect(await page.getAttribute('script', 'src')).toContain('/assets/new');
  expect((await fetchServerPage(site, page)).getValue(emptyCells[0])).not.toBe('');

  // The service worker evicts the old assets once no cached page references them.
  await expect
    .poll(async () => (await listCachedPaths(page)).filter((path) => /^\/assets\/(?!new)/.test(path)))
    .toEqual([]);
});

it('keeps the client script of a cached page in the cache after an upgrade', async () => {
  const { proxy, page } = await openCachedGame();
  const scriptPath = await page.getAttribute('script', 'src');
  proxy.rewriteHtml = (html) => html.replaceAll('/assets/', '$&new');
  await page.goto('/sudoku/daily');
  await waitUntilCached(page);
  proxy.isDown = true;
  const [response] = await Promise.all([page.waitForResponse(`**${scriptPath}`), page.goto('/sudoku')]);
  expect(response.fromServiceWorker()).toBe(true);
  await pollText(page, '#connection').toContain('cannot be reached');
});

it('clears browser storage when the player deletes their data, and closes an open tab', async () => {
  const { proxy, page, emptyCells } = await openCachedGame();
  await locateCell(page, emptyCells[0]).press('4');
  await pressButton(page, 'hint');
  const otherPage = await page.context().newPage();
  await deletePlayerData(otherPage);
  await expect
    .poll(async () => [await listCachedPaths(otherPage), await listLocalStorageKeys(otherPage)])
    .toEqual([[], []]);

  await page.waitForURL('**/devices?changed');
  await pollText(page, '.notice').toContain('signed out');
  expect([await listCachedPaths(otherPage), await listLocalStorageKeys(otherPage)]).toEqual([[], []]);
  proxy.isDown = true;
  await otherPage.goto('/sudoku');
  expect(await otherPage.innerText('h1')).toBe('This page needs the network');

  proxy.isDown = false;
  await page.goto('/sudoku');
  await pollText(page, '#connection').toBe('');
  expect(await page.locator('[data-state=hint]').count()).toBe(0);
});

it('keeps browser storage when the key is replaced, and clears it when the player signs out', async () => {
  const { page } = await openCachedGame();
  /** Returns whether Cache Storage and localStorage each have any entry. */
  const readStoragePresence = async () => [
    (await listCachedPaths(page)).length > 0,
    (await listLocalStorageKeys(page)).length > 0,
  ];
  for (const [action, isKept] of [
    ['replace', true],
    ['leave', false],
  ]) {
    await page.goto('/devices');
    await page.click(`#confirm-${action} summary`);
    await clickAndLoad(page, `[value=${action}]`);
    await expect.poll(readStoragePresence).toEqual([isKept, isKept]);
  }
});

it('keeps unsent moves for the same player, and withholds them from a different player, over plain HTTP', async () => {
  const site = await openSite();
  const baseUrl = site.baseUrl.replace('127.0.0.1', 'games.test');
  const page = await openTab({ baseUrl }, '/sudoku');
  await page.route('**/sudoku{,/games/*}', (route) => route.abort());
  await page.locator('[data-state=empty]').first().press('4');
  await page.goto('/games');
  expect(await getUnsentMoveKeys(page)).toHaveLength(1);

  const [name, value] = (await site.createPlayer().get('/sudoku')).player.cookie.split('=');
  await page.context().addCookies([{ name, value, url: baseUrl }]);
  await page.goto('/games');
  expect(await getUnsentMoveKeys(page)).toEqual([]);
});
