/** Tests pointer input, selection and highlighting on the Sudoku board. */

import { describe, expect, it } from 'vitest';
import { openSite } from '../../support/site.ts';
import { getPageCellNotes as getServerNotes, SAMPLE_PUZZLE } from '../../support/sudoku.ts';
import {
  fetchServerPage,
  getPadSelector,
  isVisible,
  listCellsWithClass,
  locateCell,
  openSamplePuzzleTab,
  PHONE,
  pollInputValue,
  pollText,
  pressButton,
  readNotes,
  SCRIPT_MODES,
  SOLUTION_BY_CELL,
  waitUntilIdle,
  waitUntilSaved,
} from './browser.ts';

const EMPTY_CELLS = Object.keys(SOLUTION_BY_CELL).filter((_, index) => SAMPLE_PUZZLE[index] === '0');

const readNotesOfCells = (page, names) => Promise.all(names.map((name) => readNotes(page, name)));

async function getCenterPoint(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Starts a touch at `startPoint`, moves it through `movePoints`, and ends it once `beforeTouchEnd` resolves. */
async function performTouchGesture(page, [startPoint, ...movePoints], beforeTouchEnd = async () => {}) {
  const devtools = await page.context().newCDPSession(page);
  const sendTouchEvent = (type, touchPoints) =>
    devtools.send('Input.dispatchTouchEvent', { type, touchPoints });
  await sendTouchEvent('touchStart', [startPoint]);
  for (const point of movePoints) await sendTouchEvent('touchMove', [point]);
  await beforeTouchEnd();
  await sendTouchEvent('touchEnd', []);
}

const dragOverCells = async (page, ...names) =>
  performTouchGesture(page, await Promise.all(names.map((name) => getCenterPoint(locateCell(page, name)))));

describe('digit-first input', () => {
  it('writes 26 notes across nine digits in 36 taps', async () => {
    const site = await openSite();
    const page = await openSamplePuzzleTab(site, PHONE);
    const cells = EMPTY_CELLS.slice(0, 26);
    const expectedNotes = cells.map((_, index) => String((index % 9) + 1));
    const tapSelectors = ['#notes-mode'];
    for (const digit of '123456789')
      tapSelectors.push(
        getPadSelector(digit),
        ...cells.filter((_, index) => expectedNotes[index] === digit).map((name) => `[name=${name}]`),
      );

    for (const selector of tapSelectors) await page.tap(selector);
    expect(tapSelectors).toHaveLength(36);
    await expect.poll(() => readNotesOfCells(page, cells)).toEqual(expectedNotes);
    await expect
      .poll(() =>
        fetchServerPage(site, page).then((serverPage) =>
          cells.map((name) => getServerNotes(serverPage, name)),
        ),
      )
      .toEqual(expectedNotes);
  });

  it('wins a game by touch alone, and clears all highlights and notes', async () => {
    const page = await openSamplePuzzleTab(await openSite(), PHONE);
    for (const digit of '123456789') {
      await page.tap(getPadSelector(digit));
      for (const name of EMPTY_CELLS.filter((cellName) => SOLUTION_BY_CELL[cellName] === digit))
        await locateCell(page, name).tap();
    }
    await pollText(page, '#status').toMatch(/Congratulations!.*no help/s);
    expect(await page.locator('td:is(.selected, .peer, .twin, .clash), .notes').count()).toBe(0);
    const { y, height } = await page.locator('.win').boundingBox();
    expect([await page.evaluate(() => scrollY), y + height <= 553]).toEqual([0, true]);
  });

  it('erases the held digit on a second tap of a cell, and releases it on a second tap of its button', async () => {
    const page = await openSamplePuzzleTab(await openSite(), PHONE);
    await page.tap(getPadSelector(4));
    for (const [name, value] of [
      ['r1c1', '4'],
      ['r1c1', ''],
      ['r1c2', '5'],
    ]) {
      await locateCell(page, name).tap();
      await pollInputValue(page, name).toBe(value);
    }
    await page.tap(getPadSelector(4));
    await locateCell(page, 'r1c1').tap();
    await expect.poll(() => listCellsWithClass(page, 'selected')).toEqual(['r1c1']);
    expect(await locateCell(page, 'r1c1').inputValue()).toBe('');
  });

  it('keeps a different entry in a cell tapped while a digit is held, until Erase is pressed', async () => {
    const page = await openSamplePuzzleTab(await openSite(), PHONE);
    for (const selector of [getPadSelector(1), '[name=r1c1]', getPadSelector(4), '[name=r1c1]'])
      await page.tap(selector);
    await pollInputValue(page, 'r1c1').toBe('1');
    for (const selector of ['#erase', '[name=r1c1]']) await page.tap(selector);
    await pollInputValue(page, 'r1c1').toBe('4');
  });

  it('releases the held digit when an explanation replaces the pad', async () => {
    const page = await openSamplePuzzleTab(await openSite(), PHONE);
    await page.tap(getPadSelector(4));
    await pressButton(page, 'explain');
    await locateCell(page, 'r1c1').tap();
    await page.waitForSelector('#pad');
    expect(await locateCell(page, 'r1c1').inputValue()).toBe('');
  });

  it('holds a digit on a long press, without entering it in the selected cell', async () => {
    const page = await openSamplePuzzleTab(await openSite(), PHONE);
    await locateCell(page, 'r1c1').tap();
    await performTouchGesture(page, [await getCenterPoint(page.locator(getPadSelector(4)))], () =>
      page.waitForSelector(`${getPadSelector(4)}[aria-pressed=true]`),
    );
    await locateCell(page, 'r1c3').tap();
    await pollInputValue(page, 'r1c3').toBe('4');
    expect(await locateCell(page, 'r1c1').inputValue()).toBe('');
    expect(await page.getAttribute(getPadSelector(4), 'aria-pressed')).toBe('true');
  });
});

describe('entering the last digit', () => {
  async function enterSolution(page) {
    for (const name of EMPTY_CELLS) await locateCell(page, name).press(SOLUTION_BY_CELL[name]);
  }

  it('shows the win before the server responds', async () => {
    const page = await openSamplePuzzleTab(await openSite(), PHONE);
    await page.route('**/sudoku', () => {});
    await enterSolution(page);
    await pollText(page, '#messages').toMatch(/^\s*Solved!\s*$/);
    expect(await isVisible(page, '#pad')).toBe(false);
  });

  it('starts a new puzzle with no cell or digit selected when New Puzzle is tapped twice', async () => {
    const page = await openSamplePuzzleTab(await openSite(), PHONE);
    await enterSolution(page);
    await page.tap('.win [value=new]', { trial: true });
    const { x, y } = await getCenterPoint(page.locator('.win [value=new]'));
    // With animations paused, the second tap reaches the new controls as they appear, on any machine.
    const devtools = await page.context().newCDPSession(page);
    await devtools.send('Animation.setPlaybackRate', { playbackRate: 0 });
    await page.touchscreen.tap(x, y);
    await page.waitForSelector('#pad');
    expect(await listCellsWithClass(page, 'selected')).toEqual([]);
    await page.touchscreen.tap(x, y);
    expect(await page.locator('td.entry, #play [aria-pressed=true]:not(#clashes)').count()).toBe(0);
  });
});

it('clears the paused message when the game is resumed', async () => {
  const page = await openSamplePuzzleTab(await openSite(), PHONE);
  for (const selector of ['#pause', '#hint']) await page.tap(selector);
  await pollText(page, '#status').toContain('is paused');
  await page.tap('#cover');
  await pollText(page, '#status').not.toContain('is paused');
});

describe('multi-cell selection', () => {
  it.each([
    ['a touch drag', PHONE, (page) => dragOverCells(page, 'r4c1', 'r4c3')],
    ['a mouse drag', {}, (page) => locateCell(page, 'r4c1').dragTo(locateCell(page, 'r4c3'))],
    ...['Shift', 'Control'].flatMap((key) => [
      [
        `${key} and clicks`,
        {},
        async (page) => {
          await locateCell(page, 'r4c1').click();
          for (const name of ['r4c2', 'r4c4', 'r4c3', 'r4c4'])
            await locateCell(page, name).click({ modifiers: [key] });
        },
      ],
      [
        `${key} and the arrow keys`,
        {},
        async (page) => {
          await locateCell(page, 'r4c1').press(`${key}+ArrowRight`);
          await page.keyboard.press(`${key}+ArrowRight`);
        },
      ],
    ]),
  ])(
    'selects cells with %s, and toggles a note in all of them as one move',
    async (_, options, selectCells) => {
      const page = await openSamplePuzzleTab(await openSite(), options);
      const row = ['r4c1', 'r4c2', 'r4c3', 'r4c4'];
      await selectCells(page);
      await page.keyboard.press('2');
      await page.keyboard.press('8');
      await expect.poll(() => readNotesOfCells(page, row)).toEqual(['28', '28', '28', '']);
      await page.click('#undo');
      await expect.poll(() => readNotesOfCells(page, row)).toEqual(['2', '2', '2', '']);
      await page.click(getPadSelector(2));
      await expect.poll(() => readNotesOfCells(page, row)).toEqual(['', '', '', '']);
    },
  );

  it('adds the held digit as a note along a diagonal drag, skipping entries and givens', async () => {
    const page = await openSamplePuzzleTab(await openSite(), PHONE);
    await page.tap(getPadSelector(9));
    await locateCell(page, 'r2c2').tap();
    await page.tap(getPadSelector(2));
    await dragOverCells(page, 'r1c1', 'r4c4');
    await expect.poll(() => readNotesOfCells(page, ['r1c1', 'r3c3', 'r4c4'])).toEqual(['2', '2', '2']);
    expect([await page.locator('.notes').count(), await locateCell(page, 'r2c2').inputValue()]).toEqual([
      3,
      '9',
    ]);
  });
});

it('highlights the notes and entries of a digit that is selected in a cell or on the pad', async () => {
  const page = await openSamplePuzzleTab(await openSite());
  await pressButton(page, 'fill');
  const listHighlightedNotes = () =>
    page.locator('.notes i').evaluateAll((notes) => {
      const boldNotes = notes.filter((note) => getComputedStyle(note).fontWeight === '700');
      return [...new Set(boldNotes.map(({ textContent }) => textContent))];
    });
  expect(await listHighlightedNotes()).toEqual([]);
  await locateCell(page, 'r1c2').click();
  expect([await listHighlightedNotes(), await listCellsWithClass(page, 'twin')]).toEqual([
    ['5'],
    ['r1c2', 'r5c3', 'r8c4'],
  ]);
  await page.click(getPadSelector(1));
  expect([await listHighlightedNotes(), await listCellsWithClass(page, 'twin')]).toEqual([
    ['1'],
    ['r3c5', 'r5c7'],
  ]);
});

it.each(SCRIPT_MODES)(
  'marks conflicts with scripts %s, until conflict marking is turned off',
  async (scriptMode, options) => {
    const page = await openSamplePuzzleTab(await openSite(), options);
    const pollConflictCells = () => expect.poll(() => listCellsWithClass(page, 'clash'));
    await locateCell(page, 'r1c1').fill('5');
    if (scriptMode === 'off') await page.keyboard.press('Enter');
    await pollConflictCells().toEqual(['r1c1', 'r1c2']);
    expect(await locateCell(page, 'r1c1').getAttribute('aria-label')).toBe('Row 1, column 1, clashes');

    await page.click('#clashes');
    await pollConflictCells().toEqual([]);
    await waitUntilIdle(page);
    await waitUntilSaved(page);
    await page.reload();
    await pollInputValue(page, 'r1c1').toBe('5');
    await pollConflictCells().toEqual([]);
  },
);
