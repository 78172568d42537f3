/** Tests the Sudoku import page: grid input, pasted text and typo correction. */

import { describe, expect, it } from 'vitest';
import { CELLS, getCellName } from '../../../src/sudoku/grid/grid.ts';
import { openSite } from '../../support/site.ts';
import { getPageGivens, SAMPLE_PUZZLE } from '../../support/sudoku.ts';
import {
  clickAndLoad,
  fetchServerPage,
  locateCell,
  openTab,
  PHONE,
  pollInputValue,
  pollText,
  SCRIPT_MODES,
} from './browser.ts';

/** The sample puzzle with a typo: 6 instead of 5 in r8c4. */
const MISTYPED_PUZZLE = [...SAMPLE_PUZZLE].with(66, '6').join('');

it('keeps a grid entered with the pad across a reload, marks its typo and accepts the fix, on a phone', async () => {
  const page = await openTab(await openSite(), '/sudoku/import', PHONE);
  const enterDigit = async (name, digit) => {
    await locateCell(page, name).tap();
    await page.tap(`#pad [value="${digit}"]`);
  };
  await enterDigit('r1c1', '9');
  await page.tap('#erase');
  for (const cell of CELLS)
    if (MISTYPED_PUZZLE[cell] !== '0') await enterDigit(getCellName(cell), MISTYPED_PUZZLE[cell]);
  await page.waitForURL((url) => url.searchParams.get('grid') === MISTYPED_PUZZLE);
  await page.reload();
  await page.tap('text=Check and play');
  await pollText(page, '.problem').toMatch(/no solution.*r8c4/);
  await page.waitForLoadState();
  expect(await page.locator('.suspect [name=r8c4]').getAttribute('aria-description')).toBe('suspect');

  await enterDigit('r8c4', '5');
  await page.tap('text=Check and play');
  await page.waitForURL('/sudoku');
  await pollInputValue(page, 'r8c4').toBe('5');
});

it('fits the grid, the pad and the submit button in a phone’s viewport, with or without a message', async () => {
  const site = await openSite();
  for (const query of [
    '',
    `?mend=${MISTYPED_PUZZLE}`,
    `?mend=${[...SAMPLE_PUZZLE].with(62, '0').join('')}`,
  ]) {
    const page = await openTab(site, `/sudoku/import${query}`, PHONE);
    const { y, height } = await page.locator('[value=grid]').boundingBox();
    expect(y + height).toBeLessThanOrEqual(PHONE.viewport.height);
  }
});

it('redirects a puzzle that is pasted on the grid to the text area', async () => {
  const page = await openTab(await openSite(), '/sudoku/import');
  await page.fill('#puzzle', SAMPLE_PUZZLE);
  await page.press('#puzzle', 'Control+a');
  await page.press('#puzzle', 'Control+x');
  await locateCell(page, 'r1c1').press('Control+v');
  await page.click('text=Grade and play');
  await page.waitForURL('/sudoku');
  await pollInputValue(page, 'r8c4').toBe('5');
});

describe.each(SCRIPT_MODES)('with scripts %s', (_, options) => {
  const submitPuzzleText = async (site, text) => {
    const page = await openTab(site, '/sudoku/import', options);
    await page.fill('#puzzle', text);
    await clickAndLoad(page, 'text=Grade and play');
    return page;
  };

  it('lets a pasted puzzle’s typo be corrected on the grid', async () => {
    const site = await openSite();
    const page = await submitPuzzleText(site, MISTYPED_PUZZLE);
    await pollInputValue(page, 'r8c4').toBe('6');
    await locateCell(page, 'r8c4').fill('5');
    await page.click('text=Check and play');
    await page.waitForURL('/sudoku');
    expect(getPageGivens(await fetchServerPage(site, page))).toBe(SAMPLE_PUZZLE);
    await pollInputValue(page, 'r8c4').toBe('5');
  });

  it.each([
    ['of six puzzles', `${SAMPLE_PUZZLE}\n`.repeat(6), 6],
    ['with an unreadable line', `${SAMPLE_PUZZLE}\n${SAMPLE_PUZZLE.slice(1)}`, 1],
    ['of two hundred puzzles', `${SAMPLE_PUZZLE}\n`.repeat(200), 200],
  ])('restores a list %s after Back', async (_, text, expectedCardCount) => {
    const page = await submitPuzzleText(await openSite(), text);
    await page.click('.cards button');
    await page.waitForURL('/sudoku');
    await page.goBack();
    expect(await page.locator('.cards li').count()).toBe(expectedCardCount);
  });
});
