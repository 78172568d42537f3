/** Tests the main Sudoku flows, with JavaScript enabled and disabled. */

import { describe, expect, it } from 'vitest';
import { MINUTE_MS, openSite } from '../../support/site.ts';
import { getDifferentDigit, getPageSolution, listCellsInState, SAMPLE_PUZZLE } from '../../support/sudoku.ts';
import {
  clickAndLoad,
  fetchServerPage,
  isVisible,
  loadSudoku,
  locateCell,
  openSamplePuzzleTab,
  openTab,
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

describe.each(SCRIPT_MODES)('with scripts %s', (scriptMode, options) => {
  it('checks, hints and wins a Hard puzzle on a phone over plain HTTP', async () => {
    const site = await openSite();
    const page = await openTab(site, '/', {
      ...options,
      ...PHONE,
      baseURL: site.baseUrl.replace('127.0.0.1', 'games.test'),
    });
    await clickAndLoad(page, 'text=Play Sudoku');
    await pressButton(page, 'hard');
    await page.evaluate(() => scrollTo(0, 0));
    const serverPage = await fetchServerPage(site, page);
    const [firstEmptyCell] = listCellsInState(serverPage, 'empty');
    await locateCell(page, firstEmptyCell).fill(
      getDifferentDigit(getPageSolution(serverPage)[firstEmptyCell]),
    );
    await pressButton(page, 'check');
    await pollText(page, '#status').toBe('Checked: 1 wrong, 52 empty.');
    const { y, height } = await page.locator('.board').boundingBox();
    expect([y >= 0, y + height <= 553]).toEqual([true, true]);
    await pressButton(page, 'hint');

    const [hintedCell] = listCellsInState(await fetchServerPage(site, page), 'hint');
    const solution = getPageSolution(serverPage);
    for (const name of listCellsInState(serverPage, 'empty').filter((cellName) => cellName !== hintedCell)) {
      if (scriptMode === 'off') {
        await locateCell(page, name).fill(solution[name]);
        continue;
      }
      await locateCell(page, name).tap();
      await page.tap(`#pad [value="${solution[name]}"]`);
    }
    if (scriptMode === 'off') await page.keyboard.press('Enter');
    await pollText(page, '[role=status] .win').toMatch(/Hard, solved in 0:00 with 1 check and 1 hint/);
  });

  it('renders notes at fixed positions, clears a note when a peer gets its digit, and undoes that after a reload', async () => {
    const page = await openSamplePuzzleTab(await openSite(), options);
    if (scriptMode === 'off') {
      await locateCell(page, 'r1c3').fill('19');
      await pressButton(page, 'notes');
    } else {
      await locateCell(page, 'r1c3').click();
      for (const key of 'n19n') await page.keyboard.press(key);
    }
    await expect.poll(() => readNotes(page, 'r1c3')).toBe('19');
    const [cellBox, note1Box, note9Box] = await Promise.all(
      ['[name=r1c3]', '.n1', '.n9'].map((selector) => page.locator(selector).boundingBox()),
    );
    /** Returns the `[column, row]` of a bounding box's centre within the cell's 3×3 grid of notes. */
    const getNotePosition = ({ x, y, width, height }) =>
      [x + width / 2 - cellBox.x, y + height / 2 - cellBox.y].map((offset) =>
        Math.floor((3 * offset) / cellBox.width),
      );
    expect([getNotePosition(note1Box), getNotePosition(note9Box)]).toEqual([
      [0, 0],
      [2, 2],
    ]);

    await locateCell(page, 'r1c1').fill('1');
    await page.click('[value=check]');
    await pollText(page, '#status').toContain('0 wrong');
    await waitUntilIdle(page);
    expect(await readNotes(page, 'r1c3')).toBe('9');
    await page.reload();
    await pressButton(page, 'undo');
    expect([await readNotes(page, 'r1c3'), await locateCell(page, 'r1c1').inputValue()]).toEqual(['19', '']);
    await pressButton(page, 'redo');
    await pressButton(page, 'fill');
    expect(await readNotes(page, 'r1c3')).toBe('2489');
  });

  it('applies an explanation on the third press, links to its lesson, and rewinds a mistake with one button', async () => {
    const page = await openSamplePuzzleTab(await openSite(), options);
    await pressButton(page, 'explain');
    await pressButton(page, 'explain');
    const [, digit, name] = /Place (\d) in (r\dc\d)/.exec(await page.innerText('#status'));
    expect(await page.locator('td.target input').getAttribute('name')).toBe(name);
    const lessonPath = await page.getAttribute('#status a', 'href');
    await pressButton(page, 'explain');
    await pollInputValue(page, name).toBe(digit);

    await locateCell(page, 'r1c1').fill('2');
    await page.click('[value=rewind]');
    await pollText(page, '#status').toContain('Went back 1 move');
    await pollInputValue(page, 'r1c1').toBe('');
    await page.goto(lessonPath);
    expect(await page.locator('.board td.target').count()).toBe(1);
  });

  it('gives one hint for a double click, and keeps it when a stale page posts after Back', async () => {
    const site = await openSite();
    const page = await openSamplePuzzleTab(site, options);
    await page.dblclick('[value=hint]');
    await expect.poll(() => page.locator('[data-state=hint]').count()).toBe(1);
    await clickAndLoad(page, 'text=Learn');
    await page.goBack();
    await locateCell(page, 'r9c9').focus();
    await page.click('[value=check]');
    await pollText(page, '#status').toMatch(/Checked|out of date/);
    expect(listCellsInState(await fetchServerPage(site, page), 'hint')).toHaveLength(1);
  });

  it('hides the board and stops the timer on Pause, including across a reload', async () => {
    const site = await openSite();
    const page = await openSamplePuzzleTab(site, options);
    if (scriptMode === 'on') await page.clock.install();
    site.time += MINUTE_MS;
    await page.click('[value=pause]');
    await page.waitForSelector('.paused');
    // With JavaScript enabled, the client script measures the elapsed time, and the server's clock only caps it.
    const expectedTime = scriptMode === 'off' ? '1:00' : await page.innerText('#timer');
    site.time += MINUTE_MS;
    if (scriptMode === 'off') await page.reload();
    else {
      await loadSudoku(page);
      await page.clock.fastForward(MINUTE_MS);
    }
    expect([await page.innerText('#timer'), await page.locator('.paused').count()]).toEqual([
      expectedTime,
      1,
    ]);
    await page.click('#cover');
    await page.waitForSelector('[value=pause]');
  });

  it('keeps "Back to my game" after a digit in the new game, without moving the board or the tools', async () => {
    const site = await openSite();
    const page = await openSamplePuzzleTab(site, { ...options, ...PHONE });
    const enterDigit = async (name, digit) => {
      await locateCell(page, name).press(digit);
      await (scriptMode === 'on' ? waitUntilSaved(page) : pressButton(page, 'save'));
    };
    const getToolsOffset = () => page.$eval('#tools', (tools) => tools.getBoundingClientRect().top + scrollY);
    await enterDigit('r1c1', '1');
    await pressButton(page, 'new');
    const toolsOffset = await getToolsOffset();
    await enterDigit(listCellsInState(await fetchServerPage(site, page), 'empty')[0], '5');
    expect([await page.innerText('#links #back'), await getToolsOffset()]).toEqual([
      'Back to my game',
      toolsOffset,
    ]);
    await pressButton(page, 'back');
    await pollInputValue(page, 'r1c1').toBe('1');
  });

  it('shows the game that was typed in after a reload, although another tab has resumed another game', async () => {
    const site = await openSite();
    const page = await openSamplePuzzleTab(site, options);
    await pressButton(page, 'hint');
    await pressButton(page, 'new');
    const [cellName] = listCellsInState(await fetchServerPage(site, page), 'empty');
    const gameId = await page.inputValue('[name=game]');
    const secondTab = await page.context().newPage();
    await secondTab.goto('/games');
    await clickAndLoad(secondTab, '[name=resume]');

    await locateCell(page, cellName).press('5');
    await (scriptMode === 'on' ? waitUntilSaved(page) : pressButton(page, 'save'));
    await page.reload();
    expect([await page.inputValue('[name=game]'), await locateCell(page, cellName).inputValue()]).toEqual([
      gameId,
      '5',
    ]);
  });

  it('asks before it removes a game from Your games', async () => {
    const page = await openSamplePuzzleTab(await openSite(), { ...options, ...PHONE });
    await pressButton(page, 'hint');
    await page.goto('/games');
    expect(await isVisible(page, '[name=remove]')).toBe(false);
    await page.click('.cards summary');
    await clickAndLoad(page, '[name=remove]');
    expect([await page.innerText('.notice'), await page.locator('.cards').count()]).toEqual([
      'The game was removed from Your games.',
      0,
    ]);
  });

  it('imports a puzzle from a list, then suspends, resumes and shares the game', async () => {
    const site = await openSite();
    const page = await openTab(site, '/sudoku/import', options);
    await page.fill('#puzzle', `${SAMPLE_PUZZLE}\n${[...SAMPLE_PUZZLE].reverse().join('')}`);
    await clickAndLoad(page, 'text=Grade and play');
    await clickAndLoad(page, '.cards button');
    await locateCell(page, 'r1c1').fill(SOLUTION_BY_CELL.r1c1);
    await page.click('[value=new]');
    await page.click('text=Back to my game');
    await pollInputValue(page, 'r1c1').toBe('1');

    const recipientPage = await openTab(
      site,
      (await page.inputValue('[data-share] textarea')).split('\n')[1],
      options,
    );
    expect([
      await locateCell(recipientPage, 'r1c2').inputValue(),
      await locateCell(recipientPage, 'r1c1').inputValue(),
    ]).toEqual(['5', '']);
  });
});
