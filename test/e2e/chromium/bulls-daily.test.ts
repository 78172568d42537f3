/** Tests sharing the result of the daily Bulls and Cows game, and the countdown to the next daily. */

import { describe, expect, it } from 'vitest';
import { openSite } from '../../support/site.ts';
import { openTab, pollText, pressAndConfirm } from './browser.ts';

describe('Share', () => {
  /** Opens the daily through the host name `host`, gives up the game, and returns the page. */
  async function openGivenUpDaily(host) {
    const site = await openSite();
    const page = await openTab(site, `${site.baseUrl.replace('127.0.0.1', host)}/bulls/daily`);
    await pressAndConfirm(page, 'exit');
    return page;
  }

  it('calls the Web Share API when it is available', async () => {
    const page = await openGivenUpDaily('127.0.0.1');
    await page.evaluate(() => {
      navigator.share = async ({ text }) => Object.assign(window, { sharedText: text });
    });
    await page.click('[data-share] summary');
    expect(await page.evaluate(() => window.sharedText)).toMatch(/given up.*\nhttp:.*\/bulls\/daily$/);
    expect(await page.locator('details[open]').count()).toBe(0);
  });

  it('shows the share text and copies it over plain HTTP', async () => {
    const page = await openGivenUpDaily('games.test');
    await page.click('[data-share] summary');
    const text = await page.locator('textarea:visible').inputValue();
    await page.click('[data-copy]');
    await page.goto(new URL('/sudoku/import', page.url()).href);
    await page.focus('#puzzle');
    await page.keyboard.press('Control+V');
    expect([await page.inputValue('#puzzle'), text]).toEqual([
      text,
      expect.stringContaining('//games.test:'),
    ]);
  });
});

it('counts down to the next daily in the player’s time zone, and links to it at midnight', async () => {
  const site = await openSite();
  const page = await openTab(site, 'about:blank', { timezoneId: 'Pacific/Auckland', locale: 'en-GB' });
  await page.clock.setFixedTime(site.time);
  await page.goto('/bulls/daily');
  const midnight = site.time + 12 * 3_600_000;
  const localMidnight = new Date(midnight).toLocaleTimeString('en-GB', {
    timeZone: 'Pacific/Auckland',
    timeStyle: 'short',
  });
  await pollText(page, '#daily').toContain(`in 12:00:00, at ${localMidnight} your time`);
  // The server-rendered countdown text must not appear, even between a guess's response and the next timer tick.
  await page.keyboard.type('1234\n');
  await page.waitForSelector('#transcript li');
  expect(await page.innerText('#daily')).toContain('your time');
  await page.clock.setFixedTime(midnight - 61_000);
  await pollText(page, '#daily').toContain('in 0:01:01');
  await page.clock.setFixedTime(midnight);
  await pollText(page, '#daily a:visible').toBe('A new day’s is out.');
});
