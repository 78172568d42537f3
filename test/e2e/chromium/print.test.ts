/** Tests the print layouts by measuring Chromium's PDF output, and tests the Print button. */

import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { openSite } from '../../support/site.ts';
import { SAMPLE_PUZZLE } from '../../support/sudoku.ts';
import { openSamplePuzzleTab, openTab } from './browser.ts';

/** The resolution at which PDF pages are rasterized: two pixels per millimetre. */
const RASTER_DPI = 50.8;

/**
 * Rasterizes `pdf` with Poppler. Returns, for each page, the narrowest margin around the printed content and the
 * longer side of the content's bounding box, both in millimetres.
 */
function measurePdfPages(pdf) {
  let remainingBytes = execFileSync('pdftoppm', ['-gray', '-r', `${RASTER_DPI}`, '-'], {
    input: pdf,
    maxBuffer: 1e8,
  });
  const pages = [];
  while (remainingBytes.length > 0) {
    const [header, ...dimensions] = /^P5\s(\d+)\s(\d+)\s255\s/.exec(remainingBytes.toString('latin1', 0, 30));
    const [width, height] = dimensions.map(Number);
    const contentBox = { left: width, right: 0, top: height, bottom: 0 };
    for (let pixelIndex = 0; pixelIndex < width * height; pixelIndex++) {
      if (remainingBytes[header.length + pixelIndex] > 200) continue;
      contentBox.left = Math.min(contentBox.left, pixelIndex % width);
      contentBox.right = Math.max(contentBox.right, pixelIndex % width);
      contentBox.top = Math.min(contentBox.top, Math.floor(pixelIndex / width));
      contentBox.bottom = Math.floor(pixelIndex / width);
    }
    const marginMm =
      Math.min(contentBox.left, contentBox.top, width - contentBox.right, height - contentBox.bottom) / 2;
    pages.push({
      marginMm,
      contentSizeMm: Math.max(contentBox.right - contentBox.left, contentBox.bottom - contentBox.top) / 2,
    });
    remainingBytes = remainingBytes.subarray(header.length + width * height);
  }
  return pages;
}

describe.each([
  ['A4', 'portrait'],
  ['A4', 'landscape'],
  ['Letter', 'portrait'],
  ['Letter', 'landscape'],
])('on %s, %s', (format, orientation) => {
  const printAndMeasure = async (page) =>
    measurePdfPages(await page.pdf({ format, landscape: orientation === 'landscape' }));

  it('prints a game or a single puzzle on one page, and its solution on a second page', async () => {
    const page = await openSamplePuzzleTab(await openSite());
    expect(await printAndMeasure(page)).toHaveLength(1);
    await page.goto(`/sudoku/print?puzzle=${SAMPLE_PUZZLE}`);
    expect(await printAndMeasure(page)).toHaveLength(1);
    await page.goto(`/sudoku/print?puzzle=${SAMPLE_PUZZLE}&solution=on`);
    expect(await printAndMeasure(page)).toHaveLength(2);
  });

  it('fills the pages of each sheet layout, within the margins and with no extra page', async () => {
    const page = await openTab(await openSite(), '/sudoku/print?level=beginner&count=12', {
      colorScheme: 'dark',
    });
    const sheetUrl = page.url();
    for (const puzzlesPerPage of [1, 2, 4, 6]) {
      await page.goto(`${sheetUrl}?each=${puzzlesPerPage}`);
      const pages = await printAndMeasure(page);
      expect(pages, `${puzzlesPerPage} per page`).toHaveLength(12 / puzzlesPerPage + 1);
      expect(Math.min(...pages.map(({ marginMm }) => marginMm))).toBeGreaterThan(13);
      expect(Math.min(...pages.map(({ contentSizeMm }) => contentSizeMm))).toBeGreaterThan(160);
    }
  });
});

it('prints the sheet that the form specifies, and keeps the same sheet after a reload and Back', async () => {
  const page = await openTab(await openSite(), '/sudoku/print');
  const printedTitles = [];
  await page.exposeFunction('recordPrint', (titles) => printedTitles.push(titles));
  await page.addInitScript(() => {
    window.print = () =>
      recordPrint([...document.querySelectorAll('.puzzles h2')].map((title) => title.textContent));
  });
  await page.reload();
  await page.click('#print-now');
  await page.selectOption('[name=level]', 'hard');
  await page.fill('[name=count]', '12');
  await page.click('#print-now');
  await expect.poll(() => printedTitles).toEqual([['Easy Sudoku'], Array(3).fill('Hard Sudoku')]);

  const sheetTexts = await page.locator('.paper').allTextContents();
  await page.reload();
  await page.goto('/');
  await page.goBack();
  expect([await page.locator('.paper').allTextContents(), printedTitles.length]).toEqual([sheetTexts, 2]);
});
