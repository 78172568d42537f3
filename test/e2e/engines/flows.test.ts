/** Tests the main user flows in Chromium, Firefox and WebKit, with a phone-sized viewport. */

import { execFileSync } from 'node:child_process';
import { Key } from 'selenium-webdriver';
import { describe, expect, it } from 'vitest';
import { openSite } from '../../support/site.ts';
import { getSolutionFields, SAMPLE_PUZZLE } from '../../support/sudoku.ts';
import { startFaultProxy } from '../fault-proxy.ts';
import { ENGINE_NAMES, setUpEngine } from './engines.ts';

/** A puzzle whose simplest step is an XY-wing, which is rendered with arrows and eliminates a candidate. */
const XY_WING_PUZZLE = '963751842872346195451928763385497000197862534000513978039085407510270380708030050';

/**
 * Returns the id or class of each element that matches the comma-separated `selectors` and is not fully inside the
 * viewport. Throws if a selector matches nothing. Runs in the browser.
 */
const listOutsideViewport = (selectors) =>
  selectors
    .split(', ')
    .flatMap((selector) => {
      const elements = [...document.querySelectorAll(selector)];
      if (!elements.length) throw new Error(`No element matches "${selector}".`);
      return elements;
    })
    .map((element) => [element.id || element.className, element.getBoundingClientRect()])
    .filter(
      ([, box]) =>
        !box.width || box.top < 0 || box.left < 0 || box.bottom > innerHeight || box.right > innerWidth,
    )
    .map(([name]) => name);

describe.each(ENGINE_NAMES)('%s', (engineName) => {
  const {
    runScript,
    loadUrl,
    goBack,
    typeKeys,
    clickControl,
    pollScript,
    pollText,
    pollInputValue,
    getDriver,
  } = setUpEngine(engineName);

  /** Waits until the client script of a game's page has run. */
  const waitForScript = () =>
    pollScript(
      () => !!document.getElementById('game') && !document.querySelector('[data-script=off]:not([hidden])'),
    ).toBe(true);

  /** Starts a site with `options`, loads `path`, and waits until the client script has run. Returns the site. */
  async function openOnNewSite(path, options) {
    const site = await openSite(options);
    await loadUrl(site.baseUrl + path);
    await waitForScript();
    return site;
  }

  /** Starts a site, and loads a sheet of four puzzles. */
  const openPrintSheet = async () =>
    loadUrl(`${(await openSite()).baseUrl}/sudoku/print?level=medium&count=4`);

  /** Waits until the server stores `digit` in the cell `cellName`. */
  const expectServerEntry = (cellName, digit) =>
    pollScript(
      async (inputName) =>
        new DOMParser()
          .parseFromString(await (await fetch(location.href)).text(), 'text/html')
          .getElementsByName(inputName)[0].value,
      cellName,
    ).toBe(digit);

  it('fits the board and the play controls in a phone’s viewport', async () => {
    await openOnNewSite('/sudoku');
    expect(await runScript(() => [innerWidth, innerHeight])).toEqual([375, 553]);
    expect(
      await runScript(listOutsideViewport, '.board, #pad button, #notes-mode, #erase, #undo, #explain'),
    ).toEqual([]);
    const { width, height } = await runScript(() =>
      document.querySelector('.board').getBoundingClientRect().toJSON(),
    );
    expect([width > 300, Math.abs(width - height) < 3]).toEqual([true, true]);
  });

  it('wins a Sudoku after using the pad, notes, Undo and a check that strikes out a mistake', async () => {
    await openOnNewSite(`/sudoku/shared/${SAMPLE_PUZZLE}`);
    for (const selector of ['[name=r1c3]', '#notes-mode', '#pad [value="4"]', '#pad [value="8"]', '#undo'])
      await clickControl(selector);
    await pollText('[name=r1c3] + .notes').toBe('4');
    for (const selector of ['#notes-mode', '[name=r1c1]', '#pad [value="2"]', '#check'])
      await clickControl(selector);
    await pollText('#status').toContain('1 wrong');
    expect(
      await runScript(() => getComputedStyle(document.querySelector('[name=r1c1]')).textDecorationLine),
    ).toBe('line-through');

    await clickControl('[name=r1c1]');
    const rows = Object.values(getSolutionFields(SAMPLE_PUZZLE)).join('').match(/.{9}/g);
    // Type the rows alternately left to right and right to left. Givens ignore typed digits.
    await typeKeys(
      ...rows.flatMap((row, index) =>
        (index % 2 ? [...row].reverse() : [...row]).flatMap((digit, column) => [
          digit,
          column < 8 ? [Key.ARROW_RIGHT, Key.ARROW_LEFT][index % 2] : Key.ARROW_DOWN,
        ]),
      ),
    );
    await pollText('.win').toContain('1 check');
  });

  it('renders an explanation’s arrows and eliminated candidates on the board, with its text in the viewport', async () => {
    await openOnNewSite(`/sudoku/shared/${XY_WING_PUZZLE}`);
    await clickControl('#explain');
    await pollText('.explanation').toContain('XY-wing');
    await clickControl('#explain');
    await pollScript(
      () => document.querySelectorAll('.overlay .strong, .overlay .weak').length,
    ).toBeGreaterThan(1);
    const overlayState = await runScript(() => {
      const [board, overlay] = ['.board', '.overlay'].map((selector) =>
        document.querySelector(selector).getBoundingClientRect(),
      );
      return {
        coversBoard: ['left', 'top', 'right', 'bottom'].every(
          (side) => Math.abs(board[side] - overlay[side]) < 3,
        ),
        isDashedByLinkType: ['.strong', '.weak'].map(
          (selector) =>
            getComputedStyle(document.querySelector(`.overlay ${selector}`)).strokeDasharray !== 'none',
        ),
        isCandidateStruck:
          getComputedStyle(document.querySelector('.notes .out'), '::before').backgroundImage !== 'none',
      };
    });
    expect(overlayState).toEqual({
      coversBoard: true,
      isDashedByLinkType: [false, true],
      isCandidateStruck: true,
    });
    expect(await runScript(listOutsideViewport, '.board, #messages, #explain')).toEqual([]);
  });

  it('restores the game after Back, and saves further moves although a post was in flight', async () => {
    const proxy = await startFaultProxy(await openSite());
    await loadUrl(`${proxy.baseUrl}/sudoku/shared/${SAMPLE_PUZZLE}`);
    await waitForScript();
    await clickControl('[name=r1c1]');
    proxy.ignoresPosts = true;
    await typeKeys('1');
    await expect.poll(() => proxy.ignoredPostCount).toBeGreaterThan(0);
    proxy.ignoresPosts = false;
    await clickControl('nav a[href="/sudoku/lessons"]');
    await pollText('h1').toBe('Sudoku lessons');
    await goBack();
    await waitForScript();
    await pollInputValue('r1c1').toBe('1');
    await clickControl('[name=r1c3]');
    await typeKeys('8');
    await expectServerEntry('r1c3', '8');
    await expectServerEntry('r1c1', '1');
  });

  it('shows no game after Back once the player has left the browser', async () => {
    await openOnNewSite(`/sudoku/shared/${SAMPLE_PUZZLE}`);
    await runScript(() => location.assign('/devices'));
    await pollText('h1').toBe('Your games on any device');
    await pollScript(() => document.readyState).toBe('complete');
    const playerTag = await runScript(() => document.documentElement.dataset.player);
    await runScript(() => document.querySelector('[value=leave]').click());
    await pollText('.notice').toContain('You have left');
    await goBack();
    // The browser either restores the page, which then closes itself, or loads it again for a new player.
    await pollScript(
      (oldTag) => location.search !== '?left' && document.documentElement.dataset.player !== oldTag,
      playerTag,
    ).toBe(true);
  });

  it('copies the share text to the clipboard', async () => {
    const site = await openOnNewSite(`/sudoku/shared/${SAMPLE_PUZZLE}`);
    // WebDriver cannot control the operating system's share sheet, so the Web Share API is removed.
    await runScript(() => delete Navigator.prototype.share);
    await clickControl('[data-share] summary');
    // The label is restored after 1.5 s, which a poll can miss, so each change is recorded.
    await runScript(() => {
      const button = document.querySelector('[data-copy]');
      window.labels = [];
      new MutationObserver(() => labels.push(button.textContent)).observe(button, { childList: true });
    });
    await clickControl('[data-copy]');
    await pollScript(() => window.labels).toContain('Copied');
    await loadUrl(`${site.baseUrl}/sudoku/import`);
    await clickControl('textarea');
    await getDriver().actions().keyDown(Key.CONTROL).sendKeys('v').keyUp(Key.CONTROL).perform();
    await pollInputValue('puzzle').toContain(`${site.baseUrl}/sudoku/shared/${SAMPLE_PUZZLE}`);
  });

  it('wins Bulls and Cows after eight keypad guesses that all stay in the viewport', async () => {
    await openOnNewSite('/bulls', { secrets: ['0347'] });
    for (const selector of ['#marking', '#key-9', '#marking']) await clickControl(selector);
    await pollScript(() => document.getElementById('key-9').dataset.mark).toBe('out');
    for (let guessCount = 1; guessCount <= 8; guessCount++) {
      for (const selector of ['#key-1', '#key-2', '#key-3', `#key-${guessCount}`, '#send'])
        await clickControl(selector);
      await pollText('#secret').toContain(`${guessCount} attempt`);
    }
    expect(await runScript(listOutsideViewport, '#transcript li, #keypad button')).toEqual([]);
    await typeKeys('0347', Key.ENTER);
    await clickControl('#name');
    await typeKeys('Zoe', Key.ENTER);
    await pollText('#scoreboards').toContain('Zoe');
  });

  it('scores the computer’s guess, and undoes the score', async () => {
    await openOnNewSite('/bulls/computer');
    const countHistoryRows = () => document.querySelectorAll('#history li').length;
    await clickControl('[value=answer]');
    await pollScript(countHistoryRows).toBe(1);
    await clickControl('[value=undo]');
    await pollScript(countHistoryRows).toBe(0);
  });

  it('shows only a sheet’s puzzles and solutions under the print styles', async () => {
    await openPrintSheet();
    // Emulate print media: enable the `print` media rules and disable the `screen` rules.
    const printLayout = await runScript(() => {
      for (const rule of [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules])) {
        if (/print|screen/.test(rule.media?.mediaText))
          rule.media.mediaText = rule.media.mediaText === 'print' ? 'all' : 'not all';
      }
      const getVisibleBoxes = (selector) =>
        [...document.querySelectorAll(selector)]
          .map((element) => element.getBoundingClientRect())
          .filter(({ height }) => height);
      return {
        nonPrintElementCount: getVisibleBoxes('nav, footer, button').length,
        isSquareByBoard: getVisibleBoxes('.board').map(({ width, height }) => Math.abs(width - height) < 4),
      };
    });
    expect(printLayout).toEqual({ nonPrintElementCount: 0, isSquareByBoard: Array(8).fill(true) });
  });

  // WebKit's driver does not implement the Print Page command.
  if (engineName !== 'WebKit') {
    it('prints the play screen on one page', async () => {
      await openOnNewSite(`/sudoku/shared/${SAMPLE_PUZZLE}`);
      const pdf = Buffer.from(await getDriver().printPage({}), 'base64');
      const pages = String(execFileSync('pdftotext', ['-layout', '-', '-'], { input: pdf }))
        .split('\f')
        .slice(0, -1);
      expect(pages.map((page) => page.replace(/\s/g, ''))).toEqual([
        expect.stringContaining(SAMPLE_PUZZLE.replaceAll('0', '')),
      ]);
    });

    it('prints four puzzles on one page, and their solutions on another', async () => {
      await openPrintSheet();
      const pdf = Buffer.from(await getDriver().printPage({}), 'base64');
      expect(String(execFileSync('pdfinfo', ['-'], { input: pdf }))).toMatch(/^Pages: +2$/m);
    });
  }
});
