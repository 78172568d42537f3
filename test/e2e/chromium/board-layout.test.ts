/** Tests that the Sudoku board and its tools fit in the viewport of each device size. */

import { describe, expect, it } from 'vitest';
import { openSite } from '../../support/site.ts';
import { getPadSelector, locateCell, openSamplePuzzleTab, PHONE, pollText, pressButton } from './browser.ts';

describe.each([
  ['a small phone', 375, 553],
  ['a phone in landscape', 667, 331],
  ['a tablet', 768, 954],
  ['a tablet in landscape', 1024, 698],
  ['a desktop', 1280, 800],
])('on %s', (_, width, height) => {
  /** Returns the `selectors` whose element is not fully inside the viewport, or overlaps the board. */
  const listObscuredSelectors = (page, selectors) =>
    page.evaluate((selectorList) => {
      const board = document.querySelector('.board').getBoundingClientRect();
      return selectorList.filter((selector) => {
        const box = document.querySelector(selector).getBoundingClientRect();
        const isInViewport =
          box.height > 0 && box.top >= 0 && box.bottom <= innerHeight && box.right <= innerWidth;
        const isOutsideBoard = selector === '.board' || box.top >= board.bottom || box.left >= board.right;
        return !(isInViewport && isOutsideBoard);
      });
    }, selectors);

  it('keeps the board and the tools in the viewport with the pad, an explanation or a connection warning', async () => {
    const page = await openSamplePuzzleTab(await openSite(), { ...PHONE, viewport: { width, height } });
    const toolSelectors = ['.board', '#notes-mode', '#erase', '#undo', '#explain', '#check', '#hint'];
    expect(await listObscuredSelectors(page, [...toolSelectors, '#pad'])).toEqual([]);
    for (let pressCount = 0; pressCount < 2; pressCount++) {
      await pressButton(page, 'explain');
      expect(await listObscuredSelectors(page, [...toolSelectors, '.explanation'])).toEqual([]);
    }

    await page.context().setOffline(true);
    await locateCell(page, 'r1c1').tap();
    await page.tap(getPadSelector(1));
    await pollText(page, '#connection').toContain('cannot be reached');
    expect(await listObscuredSelectors(page, [...toolSelectors, '#pad', '#connection'])).toEqual([]);
    expect([await page.locator('.explanation, td.target').count(), await page.innerText('#explain')]).toEqual(
      [0, 'Explain'],
    );
  });
});
