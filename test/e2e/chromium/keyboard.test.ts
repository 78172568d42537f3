/** Tests keyboard input, digit entry and focus handling on the Sudoku page. */

import { describe, expect, it } from 'vitest';
import { openSite } from '../../support/site.ts';
import {
  getFocusedName,
  listCellsWithClass,
  locateCell,
  openSamplePuzzleTab,
  PHONE,
  pollInputValue,
  pollText,
  pressButton,
  readNotes,
  SOLUTION_BY_CELL,
} from './browser.ts';

it('wins a game by keyboard alone, and announces the win', async () => {
  const page = await openSamplePuzzleTab(await openSite());
  while (!(await page.locator('.board :focus').count())) await page.keyboard.press('Tab');
  for (const [name, digit] of Object.entries(SOLUTION_BY_CELL)) {
    expect(await getFocusedName(page)).toBe(name);
    await page.keyboard.press(digit);
    const keys = name.endsWith('9') ? ['ArrowDown', ...Array(8).fill('ArrowLeft')] : ['ArrowRight'];
    for (const key of keys) await page.keyboard.press(key);
  }
  await pollText(page, '[role=status]').toMatch(/Congratulations!.*no help/s);
  expect(await page.locator('td:is(.selected, .peer, .twin)').count()).toBe(0);
});

it('erases, undoes and redoes by keyboard, and lists the shortcuts', async () => {
  const page = await openSamplePuzzleTab(await openSite());
  await locateCell(page, 'r1c1').click();
  for (const [key, expectedEntry] of [
    ['4', '4'],
    ['2', '2'],
    ['Delete', ''],
    ['Control+z', '2'],
    ['Control+z', '4'],
    ['Control+y', '2'],
    ['Control+Shift+Z', ''],
  ]) {
    await page.keyboard.press(key);
    await pollInputValue(page, 'r1c1').toBe(expectedEntry);
  }
  await pollText(page, '.keys').toMatch(/arrow.*Delete.*Notes mode.*Undo.*Redo/s);
});

it.each([
  ['Shift and the top row', { key: '$', code: 'Digit4', shiftKey: true }, '', '4'],
  ['AZERTY with Shift', { key: '4', code: 'Digit4', shiftKey: true }, '4', ''],
  ['AZERTY without Shift', { key: "'", code: 'Digit4' }, '4', ''],
  ['the number pad', { key: '4', code: 'Numpad4', modifierNumLock: true }, '4', ''],
  ['Shift and the number pad', { key: '4', code: 'Numpad4', shiftKey: true }, '', '4'],
  [
    'Shift and the number pad on Windows',
    { key: 'ArrowLeft', code: 'Numpad4', modifierNumLock: true },
    '',
    '4',
  ],
])('reads a digit that is typed using %s', async (_, eventInit, expectedEntry, expectedNotes) => {
  const page = await openSamplePuzzleTab(await openSite());
  await locateCell(page, 'r1c1').focus();
  await locateCell(page, 'r1c1').dispatchEvent('keydown', eventInit);
  expect([await locateCell(page, 'r1c1').inputValue(), await readNotes(page, 'r1c1')]).toEqual([
    expectedEntry,
    expectedNotes,
  ]);
});

it('suppresses the virtual keyboard, counts the remaining digits, and highlights peers and equal digits', async () => {
  const page = await openSamplePuzzleTab(await openSite(), PHONE);
  expect(await locateCell(page, 'r1c1').getAttribute('inputmode')).toBe('none');
  expect(await page.innerText('#pad [value="5"] small')).toBe('6');
  await locateCell(page, 'r1c1').tap();
  await page.tap('#pad [value="5"]');
  await pollInputValue(page, 'r1c1').toBe('5');
  const countElements = (selector) => page.locator(selector).count();
  expect([
    await page.innerText('#pad [value="5"] small'),
    await countElements('td.peer'),
    await countElements('td.twin'),
    await countElements('td.wrong'),
  ]).toEqual(['5', 20, 4, 0]);
  for (const selector of ['#erase', '#notes-mode', '#pad [value="2"]']) await page.tap(selector);
  await expect.poll(() => readNotes(page, 'r1c1')).toBe('2');
  expect(await locateCell(page, 'r1c1').getAttribute('aria-label')).toBe('Row 1, column 1, notes 2');
});

it('handles each button without a page load, and keeps the focus on the button', async () => {
  const page = await openSamplePuzzleTab(await openSite());
  let loadCount = 0;
  page.on('load', () => loadCount++);
  for (const value of ['check', 'hint', 'explain', 'fill', 'undo', 'redo', 'rewind', 'new', 'hard']) {
    await pressButton(page, value);
    expect(await page.getAttribute(':focus', 'value')).toBe(value);
  }
  await pressButton(page, 'solution');
  expect([loadCount, await page.locator('#game :focus').count()]).toEqual([0, 1]);
});

describe('key handling', () => {
  it('returns the focus to the cell after a button click, so that Space erases', async () => {
    const page = await openSamplePuzzleTab(await openSite());
    await locateCell(page, 'r1c1').click();
    await pressButton(page, 'hint');
    await page.keyboard.press('5');
    await pollInputValue(page, 'r1c1').toBe('5');
    await page.keyboard.press('Space');
    await pollInputValue(page, 'r1c1').toBe('');
    expect([await getFocusedName(page), await page.locator('[data-state=hint]').count()]).toEqual([
      'r1c1',
      1,
    ]);
  });

  it('reduces the selection to one cell on Escape', async () => {
    const page = await openSamplePuzzleTab(await openSite());
    await locateCell(page, 'r4c1').press('Shift+ArrowRight');
    await page.keyboard.press('Escape');
    expect(await listCellsWithClass(page, 'selected')).toEqual(['r4c2']);
  });

  it('ignores characters that are not digits', async () => {
    const page = await openSamplePuzzleTab(await openSite());
    await locateCell(page, 'r1c1').click();
    await page.keyboard.type('7m-');
    await page.keyboard.insertText('é');
    expect(await locateCell(page, 'r1c1').inputValue()).toBe('7');
  });

  it('applies an IME-composed digit once, and ignores an IME-composed letter', async () => {
    const page = await openSamplePuzzleTab(await openSite());
    const devtools = await page.context().newCDPSession(page);
    const composeImeText = async (text, code) => {
      await devtools.send('Input.dispatchKeyEvent', {
        type: 'rawKeyDown',
        key: 'Process',
        code,
        windowsVirtualKeyCode: 229,
      });
      await devtools.send('Input.imeSetComposition', { text, selectionStart: 1, selectionEnd: 1 });
      await devtools.send('Input.insertText', { text });
    };
    await locateCell(page, 'r1c1').click();
    await composeImeText('５', 'Digit5');
    await composeImeText('ｎ', 'KeyN');
    expect(await locateCell(page, 'r1c1').inputValue()).toBe('5');

    await page.click('#notes-mode');
    await locateCell(page, 'r1c3').click();
    for (const notes of ['2', '']) {
      await composeImeText('２', 'Digit2');
      expect([await locateCell(page, 'r1c3').inputValue(), await readNotes(page, 'r1c3')]).toEqual([
        '',
        notes,
      ]);
    }
  });

  it('selects a cell instead of scrolling when an arrow key is pressed on a newly loaded page', async () => {
    const page = await openSamplePuzzleTab(await openSite(), PHONE);
    await page.keyboard.press('ArrowDown');
    expect([await listCellsWithClass(page, 'selected'), await page.evaluate(() => scrollY)]).toEqual([
      ['r1c1'],
      0,
    ]);
  });

  it('moves the focus through the controls in visual order on Tab', async () => {
    const page = await openSamplePuzzleTab(await openSite(), PHONE);
    await page.focus('#pause');
    const tabStops = [];
    while ((await page.getAttribute(':focus', 'value')) !== 'medium') {
      await page.keyboard.press('Tab');
      tabStops.push(
        await page.evaluate(() => {
          const { x, y, height } = document.activeElement.getBoundingClientRect();
          return { x, visualRow: Math.round((y + scrollY + height / 2) / 10) };
        }),
      );
    }
    expect(tabStops.length).toBeGreaterThan(10);
    expect(tabStops).toEqual(tabStops.toSorted((a, b) => a.visualRow - b.visualRow || a.x - b.x));
  });
});
