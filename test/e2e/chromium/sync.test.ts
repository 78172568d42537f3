/** Tests how the client script syncs Sudoku moves with the server and between tabs. */

import { setTimeout as delay } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { DAY_MS, MINUTE_MS, openSite } from '../../support/site.ts';
import { getPageCellNotes as getServerNotes, listCellsInState, SAMPLE_PUZZLE } from '../../support/sudoku.ts';
import {
  fetchServerPage,
  getFocusedName,
  holdRequests,
  loadSudoku,
  locateCell,
  openSamplePuzzleTab,
  openTab,
  pollInputValue,
  pollServerEntry,
  pollText,
  pressButton,
  readNotes,
  SOLUTION_BY_CELL,
  setTabHidden,
  showTabAndWaitForSync,
  waitUntilSaved,
} from './browser.ts';

it('saves fast typing in order over a slow connection, with at most two posts after the last key', async () => {
  const site = await openSite();
  const page = await openSamplePuzzleTab(site);
  const names = listCellsInState(await fetchServerPage(site, page), 'empty').slice(0, 30);
  let postCount = 0;
  await page.route('**/sudoku', async (route) => {
    postCount++;
    await delay(300);
    await route.continue();
  });
  for (const name of names) {
    await locateCell(page, name).focus();
    await page.keyboard.type(`12${SOLUTION_BY_CELL[name]}`);
    expect(await locateCell(page, name).inputValue()).toBe(SOLUTION_BY_CELL[name]);
  }
  const postCountAtLastKey = postCount;
  await waitUntilSaved(page);
  expect(postCount - postCountAtLastKey).toBeLessThanOrEqual(2);
  const serverPage = await fetchServerPage(site, page);
  expect(names.map((name) => serverPage.getValue(name))).toEqual(names.map((name) => SOLUTION_BY_CELL[name]));
});

it('keeps entries and Undo in order while a request is pending', async () => {
  const site = await openSite();
  const page = await openSamplePuzzleTab(site);
  const releaseRequests = await holdRequests(page, '**/sudoku');
  await locateCell(page, 'r1c1').focus();
  for (const key of ['1', '2', 'Control+z', 'ArrowDown', '3']) await page.keyboard.press(key);
  releaseRequests();
  await pollServerEntry(site, page, 'r2c1').toBe('3');
  await pollInputValue(page, 'r1c1').toBe('1');
  expect([await locateCell(page, 'r2c1').inputValue(), await getFocusedName(page)]).toEqual(['3', 'r2c1']);
});

it('reports an unreachable server, keeps the moves, and sends them after reconnecting', async () => {
  const site = await openSite();
  const page = await openSamplePuzzleTab(site);
  await page.context().setOffline(true);
  await locateCell(page, 'r1c1').fill('1');
  await pollText(page, '[role=alert]').toMatch(/cannot be reached.*kept here/);
  await locateCell(page, 'r1c3').fill('8');
  await page.context().setOffline(false);
  await pollServerEntry(site, page, 'r1c3').toBe('8');
  await pollText(page, '[role=alert]').toBe('');
});

it('restores and sends unsent notes after their tab was closed offline', async () => {
  const site = await openSite();
  const page = await openSamplePuzzleTab(site);
  await page.context().setOffline(true);
  await locateCell(page, 'r1c1').press('Shift+Digit4');
  const reopenedPage = await page.context().newPage();
  await page.close();
  await reopenedPage.context().setOffline(false);
  await reopenedPage.goto('/sudoku');
  expect(await readNotes(reopenedPage, 'r1c1')).toBe('4');
  await expect.poll(async () => getServerNotes(await fetchServerPage(site, reopenedPage), 'r1c1')).toBe('4');
});

it('applies a move once when its response is lost', async () => {
  const site = await openSite();
  const page = await openSamplePuzzleTab(site);
  await page.route('**/sudoku', (route) => route.fetch().then(() => route.abort()));
  await locateCell(page, 'r1c1').fill('4');
  await pollText(page, '[role=alert]').toContain('cannot be reached');
  await page.unrouteAll({ behavior: 'wait' });
  await pollText(page, '[role=alert]').toBe('');
  await pressButton(page, 'undo');
  expect([await locateCell(page, 'r1c1').inputValue(), await page.innerText('#status')]).toEqual(['', '']);
});

it('merges the entries from two tabs', async () => {
  const site = await openSite();
  const firstPage = await openSamplePuzzleTab(site);
  const secondPage = await firstPage.context().newPage();
  await secondPage.goto('/sudoku');
  await locateCell(firstPage, 'r1c1').fill('1');
  await pollServerEntry(site, firstPage, 'r1c1').toBe('1');
  await locateCell(secondPage, 'r1c3').fill('8');
  await pollInputValue(secondPage, 'r1c1').toBe('1');
  await pollServerEntry(site, firstPage, 'r1c3').toBe('8');
});

it('shows a move that another window makes before this window’s first paint', async () => {
  const firstPage = await openSamplePuzzleTab(await openSite());
  const secondPage = await firstPage.context().newPage();
  await secondPage.addInitScript(() => {
    window.requestAnimationFrame = () => 0;
  });
  await secondPage.goto('/sudoku');
  await locateCell(firstPage, 'r1c1').press('1');
  await pollInputValue(secondPage, 'r1c1').toBe('1');
});

it.each([
  [['1', 'Control+z', '1'], '1', ''],
  [['Shift+Digit4', 'Control+z', 'Shift+Digit4'], '', '4'],
  [['1', 'Delete', 'Control+z', 'Delete'], '', ''],
  [['3', 'Shift+Digit4', 'Control+z'], '3', ''],
])('gives %j the same result when the requests are delayed', async (keys, expectedEntry, expectedNotes) => {
  const site = await openSite();
  const page = await openSamplePuzzleTab(site);
  const releaseRequests = await holdRequests(page, '**/sudoku');
  await locateCell(page, 'r1c1').focus();
  for (const key of [...keys, 'ArrowDown', '6']) await page.keyboard.press(key);
  releaseRequests();
  await pollServerEntry(site, page, 'r2c1').toBe('6');
  const serverPage = await fetchServerPage(site, page);
  expect([serverPage.getValue('r1c1'), getServerNotes(serverPage, 'r1c1')]).toEqual([
    expectedEntry,
    expectedNotes,
  ]);
  expect([await locateCell(page, 'r1c1').inputValue(), await readNotes(page, 'r1c1')]).toEqual([
    expectedEntry,
    expectedNotes,
  ]);
});

it('keeps the offline moves of a closed tab when another tab saves its own moves', async () => {
  const site = await openSite();
  const firstPage = await openSamplePuzzleTab(site);
  const secondPage = await firstPage.context().newPage();
  await secondPage.goto('/sudoku');
  await firstPage.context().setOffline(true);
  await locateCell(firstPage, 'r1c1').fill('1');
  await firstPage.close();
  await secondPage.context().setOffline(false);
  await locateCell(secondPage, 'r1c3').fill('8');
  await pollServerEntry(site, secondPage, 'r1c3').toBe('8');
  await secondPage.reload();
  await pollServerEntry(site, secondPage, 'r1c1').toBe('1');
  await pollInputValue(secondPage, 'r1c3').toBe('8');
});

it('undoes, pauses and resumes offline, and keeps the result when the tab closes', async () => {
  const site = await openSite();
  const page = await openSamplePuzzleTab(site);
  await locateCell(page, 'r1c1').press('1');
  await pollServerEntry(site, page, 'r1c1').toBe('1');
  await page.context().setOffline(true);
  for (const value of ['pause', 'resume', 'undo', 'pause']) await page.click(`[value=${value}]`);
  expect(await page.locator('.paused').count()).toBe(1);

  const reopenedPage = await page.context().newPage();
  await page.close();
  await reopenedPage.context().setOffline(false);
  await reopenedPage.goto('/sudoku');
  await pollServerEntry(site, reopenedPage, 'r1c1').toBe('');
  expect([
    await reopenedPage.locator('.paused').count(),
    (await fetchServerPage(site, reopenedPage)).queryAll('.paused').length,
  ]).toEqual([1, 1]);
});

it('marks a button as busy, and gives one hint for two clicks during a pending request', async () => {
  const site = await openSite();
  const page = await openSamplePuzzleTab(site);
  const releaseRequests = await holdRequests(page, '**/sudoku');
  await page.click('[value=hint]');
  await page.click('[value=hint]', { force: true });
  expect(await page.getAttribute('[aria-busy=true]', 'value')).toBe('hint');
  releaseRequests();
  await page.waitForSelector('[aria-busy]', { state: 'detached' });
  expect(listCellsInState(await fetchServerPage(site, page), 'hint')).toHaveLength(1);
});

it('loads another device’s notes, history and elapsed time when the tab becomes visible', async () => {
  const site = await openSite();
  const laptop = await openSamplePuzzleTab(site);
  await setTabHidden(laptop, true);
  const phone = await openTab(site, 'about:blank', {
    storageState: { cookies: await laptop.context().cookies() },
  });
  await phone.clock.install();
  await loadSudoku(phone);
  site.time += DAY_MS;
  await phone.clock.fastForward(3 * MINUTE_MS);
  await locateCell(phone, 'r1c1').press('Shift+Digit4');
  await locateCell(phone, 'r1c3').press('8');
  await pollServerEntry(site, phone, 'r1c3').toBe('8');

  await setTabHidden(laptop, false);
  await pollInputValue(laptop, 'r1c3').toBe('8');
  expect([await readNotes(laptop, 'r1c1'), await laptop.innerText('#timer')]).toEqual([
    '4',
    expect.stringMatching(/^3:/),
  ]);
  await laptop.click('[value=undo]');
  await pollServerEntry(site, phone, 'r1c3').toBe('');
});

it('keeps the status message when the tab becomes visible and the game is unchanged', async () => {
  const page = await openTab(await openSite(), 'about:blank');
  await loadSudoku(page, `/sudoku/shared/${SAMPLE_PUZZLE}`);
  const initialStatus = await page.innerText('#status');
  await showTabAndWaitForSync(page);
  expect([initialStatus.length > 0, await page.innerText('#status')]).toEqual([true, initialStatus]);
});
