/** Tests the Sudoku timer across hidden tabs, multiple windows and outages. */

import { describe, expect, it } from 'vitest';
import { DAY_MS, MINUTE_MS, openSite } from '../../support/site.ts';
import {
  fetchServerPage,
  loadSudoku,
  locateCell,
  openSamplePuzzleTab,
  pollInputValue,
  pollServerEntry,
  pollText,
  pressButton,
  setTabHidden,
} from './browser.ts';

describe('the timer', () => {
  /**
   * Opens the sample puzzle with a fake browser clock. The returned `advanceClocks(durationMs)` advances both that
   * clock and the server's.
   */
  async function openWithFakeClock() {
    const site = await openSite();
    const page = await openSamplePuzzleTab(site);
    await page.clock.install();
    await loadSudoku(page);
    const advanceClocks = async (durationMs) => {
      site.time += durationMs;
      await page.clock.fastForward(durationMs);
    };
    return { site, page, advanceClocks };
  }

  const pollTimerMinutes = (page) => expect.poll(async () => (await page.innerText('#timer')).split(':')[0]);

  it('runs past ten minutes while the tab is visible, and stops while the tab is hidden', async () => {
    const { site, page, advanceClocks } = await openWithFakeClock();
    await advanceClocks(14 * MINUTE_MS);
    await pollTimerMinutes(page).toBe('14');
    await setTabHidden(page, true);
    await expect.poll(async () => (await fetchServerPage(site, page)).getText('#timer')).toMatch(/^14:/);
    await advanceClocks(5 * MINUTE_MS);
    await setTabHidden(page, false);
    await pressButton(page, 'check');
    await pollTimerMinutes(page).toBe('14');
  });

  it('excludes the time during which an offline tab was closed', async () => {
    const { site, page, advanceClocks } = await openWithFakeClock();
    await page.context().setOffline(true);
    await advanceClocks(2 * MINUTE_MS);
    await locateCell(page, 'r1c1').press('1');
    const reopenedPage = await page.context().newPage();
    await page.close();
    site.time += DAY_MS;
    await reopenedPage.context().setOffline(false);
    await reopenedPage.goto('/sudoku');
    await pollServerEntry(site, reopenedPage, 'r1c1').toBe('1');
    await pressButton(reopenedPage, 'check');
    await pollTimerMinutes(reopenedPage).toBe('2');
    expect((await fetchServerPage(site, reopenedPage)).getText('#timer')).toMatch(/^2:/);
  });

  it('excludes the time between two page loads whose posts fail', async () => {
    const { site, page, advanceClocks } = await openWithFakeClock();
    await locateCell(page, 'r1c1').press('1');
    await pollServerEntry(site, page, 'r1c1').toBe('1');
    await page
      .context()
      .route('**/*', (route) => (route.request().method() === 'POST' ? route.abort() : route.fallback()));
    await page.goto('/sudoku');
    await pollText(page, '#connection').toContain('cannot be reached');
    await advanceClocks(2 * MINUTE_MS);
    await pollTimerMinutes(page).toBe('2');
    await page.goto('/sudoku/lessons');
    site.time += 60 * MINUTE_MS;
    await page.goto('/sudoku');
    await pollText(page, '#connection').toContain('cannot be reached');
    await pollTimerMinutes(page).toBe('2');
    await page.goto('/games');
    await page.context().unrouteAll();
    await page.click('[name=resume]');
    await pressButton(page, 'check');
    await pollTimerMinutes(page).toBe('2');
  });

  it('shows the same time in a second window, and does not decrease when that window closes', async () => {
    const { site, page, advanceClocks } = await openWithFakeClock();
    await advanceClocks(2 * MINUTE_MS);
    await pollTimerMinutes(page).toBe('2');
    const secondPage = await page.context().newPage();
    await secondPage.goto('/sudoku');
    await pollTimerMinutes(secondPage).toBe('2');
    await Promise.all([secondPage.waitForEvent('close'), secondPage.close({ runBeforeUnload: true })]);
    await advanceClocks(3 * MINUTE_MS);
    await pressButton(page, 'pause');
    await pollTimerMinutes(page).toBe('5');
    expect((await fetchServerPage(site, page)).getText('#timer')).toMatch(/^5:/);
  });

  it.each([
    ['online', false],
    ['offline', true],
  ])(
    'stops in a second window, which mirrors each move, when the first window pauses %s',
    async (_, isOffline) => {
      const { page, advanceClocks } = await openWithFakeClock();
      const secondPage = await page.context().newPage();
      await loadSudoku(secondPage);
      await page.context().setOffline(isOffline);
      await locateCell(page, 'r1c1').press('1');
      await pollInputValue(secondPage, 'r1c1').toBe('1');
      await page.click('[value=pause]');
      await secondPage.waitForSelector('.paused');
      await advanceClocks(30 * MINUTE_MS);
      await secondPage.click('[value=resume]');
      await page.waitForSelector('[value=pause]');
      for (const openPage of [page, secondPage]) await pollTimerMinutes(openPage).toBe('0');
    },
  );

  it('does not decrease when the tab becomes visible during an outage', async () => {
    const { page, advanceClocks } = await openWithFakeClock();
    await setTabHidden(page, true);
    await page.context().setOffline(true);
    await setTabHidden(page, false);
    await pollText(page, '#connection').toContain('cannot be reached');
    await advanceClocks(4 * MINUTE_MS);
    await page.context().setOffline(false);
    await pollText(page, '#connection').toBe('');
    await pressButton(page, 'check');
    await pollTimerMinutes(page).toBe('4');
  });

  it('stays paused across navigation, a hidden tab and Ctrl+Z', async () => {
    const { page, advanceClocks } = await openWithFakeClock();
    await locateCell(page, 'r1c1').press('1');
    await page.click('[value=pause]');
    await page.goto('/games');
    await loadSudoku(page);
    for (const isHidden of [true, false]) await setTabHidden(page, isHidden);
    await page.keyboard.press('Control+z');
    await advanceClocks(5 * MINUTE_MS);
    await page.click('[value=resume]');
    await pollInputValue(page, 'r1c1').toBe('1');
    await pollTimerMinutes(page).toBe('0');
  });
});
