/** Launches Chromium for the test file that imports this module, and provides functions that drive its pages. */

import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium } from '../../support/chromium.ts';
import { getSolutionFields, SAMPLE_PUZZLE } from '../../support/sudoku.ts';

let browser;
beforeAll(async () => {
  // The host games.test simulates a home network: over plain HTTP it is not a secure context, unlike localhost.
  browser = await launchChromium(['--host-resolver-rules=MAP games.test 127.0.0.1']);
});
afterAll(() => browser?.close());

/** Browser context options for a 375×667 phone. The viewport excludes the browser's toolbars. */
export const PHONE = { viewport: { width: 375, height: 553 }, hasTouch: true, isMobile: true };

/** The two devices that every page is designed for, as `[name, context options]` rows for `describe.each`. */
export const DEVICE_PROFILES = [
  ['phone', PHONE],
  ['desktop', {}],
];

/** JavaScript enabled and disabled, as `[name, context options]` rows for `describe.each`. */
export const SCRIPT_MODES = [
  ['on', { javaScriptEnabled: true }],
  ['off', { javaScriptEnabled: false }],
];

/**
 * Opens `path` of `site` in a new browser context with `options`, and therefore as a new player. An uncaught script
 * error or a Content Security Policy violation in that context fails the test.
 */
export async function openTab(site, path, options = {}) {
  const context = await browser.newContext({
    baseURL: site.baseUrl,
    viewport: { width: 1280, height: 800 },
    ...options,
  });
  context.setDefaultTimeout(15_000);
  const pageErrors = [];
  context.on('weberror', (error) => pageErrors.push(error.error()));
  context.on(
    'console',
    (message) => /Content.Security|ignored/i.test(message.text()) && pageErrors.push(message.text()),
  );
  onTestFinished(async () => {
    await context.close();
    expect(pageErrors).toEqual([]);
  });
  const page = await context.newPage();
  await page.goto(path);
  return page;
}

/** Opens a new player's tab on the sample puzzle, with no status message shown. `options` is passed to `openTab`. */
export async function openSamplePuzzleTab(site, options) {
  const page = await openTab(site, `/sudoku/shared/${SAMPLE_PUZZLE}`, options);
  await page.request.post(`${site.baseUrl}/sudoku`, { form: { action: 'save' } });
  await (options?.javaScriptEnabled === false ? page.goto('/sudoku') : loadSudoku(page));
  return page;
}

/** The sample puzzle's solution: maps each cell name, such as `r1c1`, to its digit. */
export const SOLUTION_BY_CELL = getSolutionFields(SAMPLE_PUZZLE);

/** Returns the locator of the input named `name`, such as the Sudoku cell `r1c1`. */
export const locateCell = (page, name) => page.locator(`[name=${name}]`);

/** Returns the CSS selector of the digit pad's button for `digit`. */
export const getPadSelector = (digit) => `#pad [value="${digit}"]`;

/** Returns the names of the cells whose `td` has the class `className`. */
export const listCellsWithClass = (page, className) =>
  page.locator(`td.${className} input`).evaluateAll((inputs) => inputs.map(({ name }) => name));

/** Returns the notes of the cell `name`, or '' if it has none. Throws if there is no such cell. */
export const readNotes = (page, name) =>
  page.$eval(`[name=${name}]`, (input) => input.parentElement.querySelector('.notes')?.textContent ?? '');

/**
 * Returns a polling assertion on the joined text of the elements that match `selector`. No matcher passes while no
 * element matches.
 */
export const pollText = (page, selector) =>
  expect.poll(async () => {
    const texts = await page.locator(selector).allInnerTexts();
    if (!texts.length) throw new Error(`No element matches "${selector}" on ${page.url()}.`);
    return texts.join(' ');
  });

/**
 * Returns whether the element that matches `selector` is visible. Unlike `page.isVisible`, throws if no element
 * matches.
 */
export async function isVisible(page, selector) {
  await page.waitForSelector(selector, { state: 'attached' });
  return page.isVisible(selector);
}

/** Returns a polling assertion on the value of the input named `name`. */
export const pollInputValue = (page, name) => expect.poll(() => locateCell(page, name).inputValue());

/** Returns the `name` attribute of the focused element of `page`. */
export const getFocusedName = (page) => page.locator(':focus').getAttribute('name');

/** Returns the localStorage keys of the Sudoku moves that the server has not confirmed. */
export const getUnsentMoveKeys = (page) =>
  page.evaluate(() => Object.keys(localStorage).filter((key) => key.startsWith('unsaved-')));

/** Waits until the server has confirmed every Sudoku move that was made in the page's browser. */
export const waitUntilSaved = (page) =>
  expect.poll(() => getUnsentMoveKeys(page), { interval: 10 }).toEqual([]);

/** Waits until the page has loaded and no button is waiting for the server. */
export const waitUntilIdle = (page) =>
  expect
    .poll(
      () =>
        page.evaluate(
          () => document.readyState === 'complete' && !document.querySelector('[aria-busy=true]'),
        ),
      { interval: 10 },
    )
    .toBe(true);

/**
 * Waits until no control of `page` ignores pointer events, as some controls do briefly after they appear. Playwright
 * would retry a click on such a control, and scroll the page on each retry.
 */
export const waitForPointerEvents = (page) =>
  expect
    .poll(
      () =>
        page.evaluate(() =>
          document.getAnimations().some(({ animationName }) => animationName === 'ignore-pointer'),
        ),
      { interval: 20 },
    )
    .toBe(false);

/** Clicks the button whose value is `value`, and waits until `page` shows the server's response. */
export async function pressButton(page, value) {
  const getVersion = () =>
    page.$eval('#game', ({ elements }) => `${elements.game.value} ${elements.version.value}`);
  await waitUntilIdle(page);
  await waitForPointerEvents(page);
  const previousVersion = await getVersion();
  await page.click(`button[value="${value}"]`);
  await expect.poll(getVersion, { interval: 10 }).not.toBe(previousVersion);
  // The version also changes when an earlier move is confirmed, while this button is still waiting.
  await waitUntilIdle(page);
  await waitUntilSaved(page);
}

/** Opens the confirmation prompt of the action `value`, confirms it, and waits for the response. */
export async function pressAndConfirm(page, value) {
  await page.click(`#confirm-${value} summary`);
  await pressButton(page, value);
}

/** Clicks the link or button that matches `selector`, and waits for the `load` event of the resulting page. */
export const clickAndLoad = (page, selector) =>
  Promise.all([page.waitForEvent('load'), page.click(selector)]);

/**
 * Loads the Sudoku page at `path` with JavaScript enabled, and waits for the response to its first post. The client
 * script sends that post after the first paint, when it starts its timer and its visibility listeners.
 */
export async function loadSudoku(page, path = '/sudoku') {
  // The previous document may still be posting until the navigation commits.
  let isCommitted = false;
  page.once('framenavigated', () => {
    isCommitted = true;
  });
  await Promise.all([
    page.waitForResponse((response) => isCommitted && response.request().method() === 'POST'),
    page.goto(path),
  ]);
}

/** Blocks the requests of `page` that match `url`. Returns a function that releases them and all later requests. */
export async function holdRequests(page, url) {
  const { promise, resolve } = Promise.withResolvers();
  await page.route(url, (route) => promise.then(() => route.continue()));
  return resolve;
}

/** Fetches `path` outside the browser with the session cookie of `page`, to read the state that the server stores. */
export async function fetchServerPage(site, page, path = '/sudoku') {
  const [{ name, value }] = await page.context().cookies();
  return site.createPlayer(`${name}=${value}`).get(path);
}

/** Returns a polling assertion on the entry that the server stores in the cell `name`, for the player of `page`. */
export const pollServerEntry = (site, page, name) =>
  expect.poll(async () => (await fetchServerPage(site, page)).getValue(name));

/** Simulates a tab switch: sets `document.hidden` to `isHidden` and dispatches `visibilitychange`. */
export const setTabHidden = (page, isHidden) =>
  page.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, isHidden);

/**
 * Makes the tab visible, and waits until `page` has handled the response to the resulting sync request. A page sends
 * one sync request at a time, so the start of a second request proves that the first response was handled.
 */
export async function showTabAndWaitForSync(page) {
  let requestCount = 0;
  page.on('request', (request) => {
    if (request.headers()['x-requested-with'] === 'fetch') requestCount++;
  });
  await expect.poll(() => setTabHidden(page, false).then(() => requestCount)).toBeGreaterThan(1);
}
