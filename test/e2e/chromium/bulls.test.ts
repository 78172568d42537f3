/** Tests the Bulls and Cows pages: input, layout and the queue of unsent guesses. */

import { describe, expect, it } from 'vitest';
import { scoreGuess } from '../../../src/bulls/scoring/score.ts';
import { UNPLAYED_LIFETIME_MS } from '../../../src/storage/repositories/players.ts';
import { DAY_MS, MINUTE_MS, openSite } from '../../support/site.ts';
import {
  clickAndLoad,
  getFocusedName,
  holdRequests,
  openTab,
  PHONE,
  pollInputValue,
  pollText,
  pressAndConfirm,
  pressButton,
  SCRIPT_MODES,
  showTabAndWaitForSync,
  waitForPointerEvents,
  waitUntilIdle,
} from './browser.ts';

/** Eight guesses that all miss the first secret, 0347. */
const EIGHT_GUESSES = ['1234', '5678', '9043', '0642', '0348', '1111', '2222', '0374'];

/** Opens `path` with the context `options`, on a new site whose first secrets are 0347, 1111 and 2222. */
const openBullsTab = async (options, path = '/bulls') =>
  openTab(await openSite({ secrets: ['0347', '1111', '2222'] }), path, options);

/** Returns a polling assertion on the list of the player's input lines in the transcript of `page`. */
const pollTranscriptLines = (page) => expect.poll(() => page.locator('#transcript .line').allTextContents());

describe.each(SCRIPT_MODES)('with scripts %s', (_, options) => {
  it('wins a game, saves a name and opens the review by keyboard alone', async () => {
    const page = await openBullsTab(options);
    for (const [index, guess] of ['1234', 'top', '0347'].entries()) {
      await expect.poll(() => getFocusedName(page)).toBe('input');
      await page.keyboard.type(`${guess}\n`);
      await pollTranscriptLines(page).toHaveLength(index + 1);
    }
    await expect.poll(() => getFocusedName(page)).toBe('name');
    await page.keyboard.type('Иван\n');
    await pollText(page, '#win').toContain('First of all time');
    await expect.poll(() => getFocusedName(page)).toBe('input');
    for (let tabCount = 0; tabCount < 5 && (await page.innerText(':focus')) !== 'Review'; tabCount++)
      await page.keyboard.press('Shift+Tab');
    await page.keyboard.press('Enter');
    await expect.poll(() => page.locator('#review li').count()).toBe(2);
  });

  it('fits eight guesses, the legend, the keypad and a message in a phone’s viewport', async () => {
    const page = await openBullsTab({ ...options, ...PHONE });
    const postForm = (form) => page.request.post(page.url(), { form, maxRedirects: 0 });
    for (const input of EIGHT_GUESSES) await postForm({ input });
    await postForm({ input: '9999', version: '0' });
    await page.reload();
    await pollText(page, '#status').toContain('out of date');

    const logBox = await page.locator('#log').boundingBox();
    const getBoundingBoxes = async (selector) =>
      Promise.all((await page.locator(selector).all()).map((element) => element.boundingBox()));
    const createRangePredicate = (top, bottom) => (box) =>
      box.y >= top - 1 && box.y + box.height <= bottom + 1;
    expect(
      (await getBoundingBoxes('#transcript li')).filter(
        createRangePredicate(logBox.y, logBox.y + logBox.height),
      ),
    ).toHaveLength(8);
    const controlBoxes = await getBoundingBoxes('#legend, #log, #input, [name=mark], #send, #commands');
    expect(controlBoxes.filter(createRangePredicate(0, PHONE.viewport.height))).toHaveLength(15);
  });

  it('does not save a win under the previous name when Enter is pressed twice on the winning guess', async () => {
    const page = await openBullsTab(options);
    for (const form of [{ input: '0347' }, { name: 'first' }]) await page.request.post(page.url(), { form });
    await page.reload();
    await expect.poll(() => getFocusedName(page)).toBe('input');
    // The client script focuses the name input after a delay, which never elapses while the clock is paused.
    if (options.javaScriptEnabled) await page.clock.pauseAt(Date.now() + MINUTE_MS);
    await page.keyboard.type('1111\n');
    await page.waitForSelector('#naming:focus');
    await page.keyboard.press('Enter');
    await waitUntilIdle(page);
    expect([await page.inputValue('#name'), await page.locator('#scoreboards li').count()]).toEqual([
      'first',
      2,
    ]);

    await page.fill('#name', 'محمد');
    await page.keyboard.press('Enter');
    await pollText(page, '#scoreboards [aria-current]').toContain('محمد');
  });

  it('reports an incorrect guess when Guess is pressed with an empty input', async () => {
    const page = await openBullsTab(options);
    await pressButton(page, 'guess');
    await pollText(page, '#transcript').toContain('Incorrect guess or command!');
  });

  it('cancels a confirmation prompt on a tap outside its confirm button', async () => {
    const page = await openBullsTab({ ...options, ...PHONE }, '/bulls/daily');
    await waitForPointerEvents(page);
    await page.tap('#confirm-exit summary');
    await page.waitForSelector('#confirm-exit[open]');
    await waitForPointerEvents(page);
    const { x, y } = await page.locator('#confirm-exit').getByText('Cancel').boundingBox();
    await page.touchscreen.tap(x + 20, y + 20);
    await expect.poll(() => page.locator('details[open]').count()).toBe(0);
    expect([await page.inputValue('#input'), await page.inputValue('[name=version]')]).toEqual(['', '0']);
  });

  it('lets the computer find the player’s number from correct scores', async () => {
    const page = await openBullsTab({ ...options, ...PHONE }, '/bulls/computer');
    await pressButton(page, 'traditional');
    while (await page.locator('#guess').count()) {
      const score = scoreGuess('9583', await page.innerText('#guess'));
      for (const [name, count] of Object.entries(score)) await page.check(`[name=${name}][value="${count}"]`);
      await pressButton(page, 'answer');
    }
    await pollText(page, '.win').toContain('9583');
  });

  it('starts a daily from the home page, resumes it from Your games, shares it and deletes it', async () => {
    const page = await openBullsTab({ ...options, ...PHONE }, '/');
    const openYourGames = async () => {
      await page.click('.menu summary');
      await clickAndLoad(page, '.menu >> text=Your games');
    };
    await clickAndLoad(page, 'text=Daily Bulls and Cows');
    await pressAndConfirm(page, 'help');
    await openYourGames();
    await clickAndLoad(page, '[name=resume]');
    await page.fill('#input', '0347');
    await pressButton(page, 'guess');
    await page.click('[data-share] summary');
    expect(await page.locator('textarea:visible').inputValue()).toContain('won in 1 guess with 1 cheat');
    await page.reload();
    await openYourGames();
    await page.click('text=Delete your games');
    await page.click('[value=delete]');
    await pollText(page, '#finished').toContain('Games that you finish will be here');
  });
});

it('wins a game by touch alone, with digit marks and without the virtual keyboard', async () => {
  const page = await openBullsTab(PHONE);
  const tapKeys = async (...keys) => {
    for (const key of keys) await page.tap(/\d/.test(key) ? `#key-${key}` : `#${key}`);
  };
  expect(await page.getAttribute('#input', 'inputmode')).toBe('none');
  await tapKeys(...'11259', 'erase', '3', 'send', 'marking', ...'133', 'marking');
  await pollText(page, '#transcript [data-mark=out]').toBe('1 1');
  await pollText(page, '#keypad [data-mark=in]').toBe('3');
  await tapKeys(...'0347', 'send');
  await page.tap('[value=skip]');
  await page.waitForSelector('#keypad');
  await pollTranscriptLines(page).toEqual(['1123', '0347', '']);
  await pollText(page, '#win').toContain('Found in 2 guesses!');
});

it('shows a guess’s score on one line, and the actions after a win in one row, on a phone', async () => {
  const page = await openBullsTab(PHONE);
  for (const form of [...EIGHT_GUESSES, '0347'].map((input) => ({ input })))
    await page.request.post(page.url(), { form });
  await page.request.post(page.url(), { form: { name: 'first' } });
  await page.reload();
  const firstLineText = await page
    .locator('.score .answer')
    .last()
    .evaluate((answer) => {
      const text = answer.querySelector('p').firstChild;
      const range = new Range();
      const firstLineCharacters = [...text.data].filter((_, index) => {
        range.setStart(text, index);
        range.setEnd(text, index + 1);
        return range.getBoundingClientRect().top >= answer.getBoundingClientRect().top - 1;
      });
      return firstLineCharacters.join('').trim();
    });
  expect(firstLineText).toBe('Bulls: 2, Cows: 2');
  const topOffsets = await page
    .locator('#win .actions > *')
    .evaluateAll((actions) => actions.map((action) => action.offsetTop));
  expect(topOffsets).toEqual(Array(4).fill(topOffsets[0]));
  await waitForPointerEvents(page);
  await page.tap('[data-share] summary');
  await page.waitForSelector('[data-share] > div');
  expect((await page.locator('[data-share] > div').boundingBox()).y).toBeGreaterThanOrEqual(0);
});

it.each([
  [320, 480],
  [667, 331],
])(
  'keeps the keypad in the viewport, and the win’s buttons inside their panel, at %i by %i',
  async (width, height) => {
    const page = await openBullsTab({ ...PHONE, viewport: { width, height } });
    await page.keyboard.type('help\n0347\n');
    await page.waitForSelector('#win');
    const [sendBox, winBox, shareBox] = await Promise.all(
      ['#send', '#win', '[data-share] summary'].map((selector) => page.locator(selector).boundingBox()),
    );
    expect(sendBox.y + sendBox.height).toBeLessThanOrEqual(height);
    expect(shareBox.x + shareBox.width).toBeLessThan(winBox.x + winBox.width);
  },
);

it('accepts typing and keeps the transcript’s scroll position after a digit is marked', async () => {
  const page = await openBullsTab();
  await page.keyboard.type([...EIGHT_GUESSES, ...EIGHT_GUESSES, ''].join('\n'));
  await pollTranscriptLines(page).toHaveLength(16);
  await page.locator('#log').evaluate((log) => log.scrollTo(0, -100));
  await page.click('h2:text("How to play")');
  await page.click('#marking');
  await pressButton(page, '5');
  await page.keyboard.type('98');
  expect(await page.inputValue('#input')).toBe('98');
  expect(await page.locator('#log').evaluate((log) => log.scrollTop)).toBe(-100);
});

it('submits guesses typed during a pending request in order, and ignores a repeated Enter', async () => {
  const page = await openBullsTab();
  const releaseRequests = await holdRequests(page, '**/bulls');
  await page.keyboard.type('1111\n\n2222\n3333\n44');
  releaseRequests();
  await pollTranscriptLines(page).toEqual(['1111', '2222', '3333']);
  await pollInputValue(page, 'input').toBe('44');
});

it.each([
  ['the database is locked', (route) => route.fulfill({ status: 503, body: '<p id="reason">Locked.</p>' })],
  ['only the responses are lost', (route) => route.fetch().then(() => route.abort())],
])('counts each of two guesses once when they are sent while %s', async (_, failRequest) => {
  const page = await openBullsTab();
  await page.route('**/bulls', failRequest);
  await page.keyboard.type('1111\n2222\n');
  await pollText(page, '#connection').toContain(
    'Still sending 1111, 2222, but only while this page stays open',
  );
  expect(await page.getAttribute('#send', 'aria-busy')).toBe('true');
  await page.unrouteAll({ behavior: 'wait' });
  await pollTranscriptLines(page).toEqual(['1111', '2222']);
  await pollText(page, '#messages').toBe('');
});

it('closes a game whose player was deleted elsewhere, and says so', async () => {
  const page = await openBullsTab();
  await page.keyboard.type('1234\n');
  await pollTranscriptLines(page).toHaveLength(1);
  await page.request.post(new URL('/games', page.url()).href, { form: { action: 'delete' } });
  await page.keyboard.type('5678\n');
  await page.waitForURL('/devices?changed');
  await pollText(page, '[role=status]').toContain('signed out');
});

it('replaces the prefilled name with the text typed after a win', async () => {
  const page = await openBullsTab();
  for (const [secret, name] of [
    ['0347', 'first'],
    ['1111', 'second'],
  ]) {
    await page.waitForSelector('#input:focus');
    await page.keyboard.type(`${secret}\n`);
    await page.waitForSelector('#name');
    await page.keyboard.type(`${name}\n`);
  }
  await expect.poll(() => page.locator('#transcript bdi').last().textContent()).toBe('second');
});

it('starts a game with a guess in a tab whose unplayed game has expired', async () => {
  const site = await openSite({ secrets: ['0347', '1111', '2222'] });
  const page = await openTab(site, '/bulls');
  await page.fill('[name=input]', '0347');
  await pressButton(page, 'guess');
  await pressButton(page, 'skip');
  site.time += UNPLAYED_LIFETIME_MS + 2 * DAY_MS;
  await site.storage.deleteExpiredRows();
  await showTabAndWaitForSync(page);
  expect(await page.textContent('#connection')).toBe('');
  await page.fill('[name=input]', '1234');
  await pressButton(page, 'guess');
  await pollText(page, '#secret').toContain('1 attempt');
});
