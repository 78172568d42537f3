/** Tests the Sudoku teaching features: explanations, practice, lessons and reviews. */

import { AxeBuilder } from '@axe-core/playwright';
import { describe, expect, it } from 'vitest';
import { listCorrectAnswers } from '../../support/practice.ts';
import { openSite } from '../../support/site.ts';
import {
  DEVICE_PROFILES,
  fetchServerPage,
  locateCell,
  openSamplePuzzleTab,
  openTab,
  PHONE,
  pollText,
  pressButton,
  readNotes,
  SCRIPT_MODES,
  SOLUTION_BY_CELL,
} from './browser.ts';

/** The path of a shared puzzle whose next steps are a naked pair, which eliminates 6 from r8c9, and an XY-wing. */
const NAKED_PAIR_PATH =
  '/sudoku/shared/437065001902173504501090370356728419174359000298641753745030108823010040619080230';

const PRACTICE_PATH = '/sudoku/practice/x-wing';

/** Returns a correct `{ cell, digit }` answer to the practice exercise that `page` shows. */
const fetchCorrectAnswer = async (site, page) =>
  listCorrectAnswers(await fetchServerPage(site, page, PRACTICE_PATH), 'x-wing')[0];

const pollPracticeResult = (page) => expect.poll(() => page.getAttribute('#status', 'data-result'));

async function expectInViewport(page, selectors) {
  for (const selector of selectors) {
    const { y, height } = await page.locator(selector).first().boundingBox();
    expect([selector, y >= 0 && y + height <= PHONE.viewport.height]).toEqual([selector, true]);
  }
}

describe.each(SCRIPT_MODES)('with scripts %s', (_, scriptOptions) => {
  it('fits an explanation’s text, its arrows and the board in a phone’s viewport', async () => {
    const page = await openTab(await openSite(), NAKED_PAIR_PATH, { ...PHONE, ...scriptOptions });
    for (let pressCount = 0; pressCount < 5; pressCount++) await pressButton(page, 'explain');
    await pollText(page, '.explanation').toMatch(/^XY-wing/);
    expect(await page.locator('.overlay .weak').count()).toBeGreaterThan(0);
    await expectInViewport(page, ['.board', '.overlay', '.explanation strong', '#explain']);
  });

  it('accepts a practice answer by touch, without scrolling', async () => {
    const site = await openSite();
    const page = await openTab(site, PRACTICE_PATH, { ...PHONE, ...scriptOptions });
    await expectInViewport(page, ['#status', '.board', '.choices', '[value=answer]', '[value=show]']);
    const answer = await fetchCorrectAnswer(site, page);
    const { x, y } = await page.locator(`[name=${answer.cell}] + .notes .n${answer.digit}`).boundingBox();
    await page.touchscreen.tap(x + 5, y + 5);
    if (!scriptOptions.javaScriptEnabled) await page.tap(`[name=digit][value="${answer.digit}"]`);
    await page.tap('[value=answer]');
    await pollPracticeResult(page).toBe('right');
  });

  it('accepts a practice answer by keyboard alone', async () => {
    const site = await openSite();
    const page = await openTab(site, PRACTICE_PATH, scriptOptions);
    const answer = await fetchCorrectAnswer(site, page);
    const pressKeyUntilMatch = async (key, selector) => {
      for (let pressCount = 0; !(await page.locator(selector).count()); pressCount++) {
        expect(pressCount).toBeLessThan(81);
        await page.keyboard.press(key);
      }
    };
    await pressKeyUntilMatch('Tab', '[name=cell]:focus');
    await pressKeyUntilMatch('ArrowRight', `[value=${answer.cell}]:checked`);
    await page.keyboard.press(scriptOptions.javaScriptEnabled ? answer.digit : 'Tab');
    await pressKeyUntilMatch('ArrowRight', `[value="${answer.digit}"]:checked`);
    await page.keyboard.press('Enter');
    await pollPracticeResult(page).toBe('right');
  });
});

it('lets a player with no notes manually remove the candidate that Explain eliminates', async () => {
  const page = await openTab(await openSite(), NAKED_PAIR_PATH);
  for (let pressCount = 0; pressCount < 2; pressCount++) await pressButton(page, 'explain');
  await locateCell(page, 'r8c9').click();
  await page.keyboard.press('Shift+Digit6');
  await expect.poll(() => readNotes(page, 'r8c9')).toBe('57');
  expect(await page.locator('.board .notes').count()).toBe(1);
  await page.click('#explain');
  await pollText(page, '.explanation').toMatch(/^XY-wing/);
});

describe('an explanation that eliminates 4 from r5c7 and 6 from r8c7', () => {
  const TWO_ELIMINATIONS_PATH =
    '/sudoku/shared/083020090000809123029300008200698700070000060006740000300006980002085000010030540';

  /** The background of a target cell, which stays yellow in the dark scheme and while the cell is selected. */
  const TARGET_YELLOW = 'rgb(251, 228, 141)';

  /** Opens the explanation on a phone, removes the candidate 4 from r5c7 by touch, and returns the page. */
  async function openHalfAppliedExplanation() {
    const page = await openTab(await openSite(), TWO_ELIMINATIONS_PATH, { ...PHONE, colorScheme: 'dark' });
    for (let pressCount = 0; pressCount < 2; pressCount++) await pressButton(page, 'explain');
    for (const selector of ['#notes-mode', '[name=r5c7]', '#pad [value="4"]']) await page.tap(selector);
    await expect.poll(() => page.locator('.board .out').allTextContents()).toEqual(['6']);
    return page;
  }

  it('stays open, with its target cells yellow, until the player removes the last candidate', async () => {
    const page = await openHalfAppliedExplanation();
    const backgroundColors = await page.$$eval('td.target', (cells) =>
      cells.map((td) => getComputedStyle(td).backgroundColor),
    );
    expect(backgroundColors).toEqual([TARGET_YELLOW, TARGET_YELLOW]);
    await pollText(page, '.explanation').toMatch(/^Naked pair/);
    for (const selector of ['[name=r8c7]', '#pad [value="6"]']) await page.tap(selector);
    await expect.poll(() => page.locator('.explanation').count()).toBe(0);
  });

  it('applies the remaining elimination when Apply is pressed', async () => {
    const page = await openHalfAppliedExplanation();
    await pressButton(page, 'explain');
    await pollText(page, '#status').toMatch(/^Done: Remove 4/);
    expect([await readNotes(page, 'r5c7'), await readNotes(page, 'r8c7')]).toEqual(['238', '3']);
  });

  it('closes when the player makes an unrelated move', async () => {
    const page = await openHalfAppliedExplanation();
    await page.tap('#pad [value="2"]');
    await pressButton(page, 'explain');
    await pollText(page, '#explain').toMatch(/Why/);
  });
});

describe.each(DEVICE_PROFILES)('on a %s', (_, deviceOptions) => {
  it.each(['light', 'dark'])(
    'has no axe violation or horizontal overflow in lessons, practice and a review, in the %s scheme',
    async (colorScheme) => {
      const site = await openSite();
      const page = await openSamplePuzzleTab(site, { ...deviceOptions, colorScheme });
      const reviewPath = `/sudoku/games/${await locateCell(page, 'game').inputValue()}/review`;
      for (const [path, form, auditedPath = path] of [
        ['/sudoku', { r1c1: '2' }, reviewPath],
        ['/sudoku', SOLUTION_BY_CELL, reviewPath],
        [PRACTICE_PATH, { action: 'new' }],
        [PRACTICE_PATH, { action: 'answer', cell: 'r1c1', digit: '1' }],
        [PRACTICE_PATH, { action: 'show' }],
        [PRACTICE_PATH, { action: 'new' }, '/sudoku/lessons'],
        [PRACTICE_PATH, { action: 'new' }, '/sudoku/lessons/forcing-chain'],
      ]) {
        site.time += 40_000;
        await page.request.post(site.baseUrl + path, { form });
        await page.goto(auditedPath);
        const { violations } = await new AxeBuilder({ page }).analyze();
        const overflowPx = await page.evaluate('document.documentElement.scrollWidth - innerWidth');
        expect([
          auditedPath,
          violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
          overflowPx > 0,
        ]).toEqual([auditedPath, [], false]);
      }
    },
  );
});
