/** Tests challenges with an owner and several participants, each in a separate browser context. */

import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { createChallengeAs, joinChallengeAs } from '../../support/challenges.ts';
import { MINUTE_MS, openSite } from '../../support/site.ts';
import { SAMPLE_PUZZLE } from '../../support/sudoku.ts';
import {
  clickAndLoad,
  isVisible,
  locateCell,
  openTab,
  PHONE,
  pollText,
  pressButton,
  SOLUTION_BY_CELL,
} from './browser.ts';

/**
 * Five participants as `[name, context options]`: two use phones, two have JavaScript disabled, and two share a name.
 */
const PARTICIPANTS = [
  ['Ana', PHONE],
  ['Sam', { javaScriptEnabled: false }],
  ['Sam', {}],
  ['Иван', { ...PHONE, javaScriptEnabled: false }],
  ['=Eve', {}],
];

/**
 * Opens a tab for each of `PARTICIPANTS`, types the code that `ownerPage` shows into the home page, and joins the
 * challenge. Returns the participants' pages.
 */
async function joinAllParticipants(site, ownerPage) {
  const code = (await ownerPage.innerText('#code')).toLowerCase().replace('-', ' ');
  const participantPages = [];
  for (const [name, options] of PARTICIPANTS) {
    const participantPage = await openTab(site, '/', options);
    const codeInputBox = await participantPage.locator('[name=code]').boundingBox();
    expect(codeInputBox.y + codeInputBox.height).toBeLessThan(participantPage.viewportSize().height);
    await participantPage.locator('[name=code]').pressSequentially(`${code}\n`);
    await participantPage.locator('[name=name]').fill(name);
    await participantPage.keyboard.press('Enter');
    await participantPage.waitForSelector('#game');
    await participantPage.waitForLoadState();
    participantPages.push(participantPage);
  }
  return participantPages;
}

/** Returns a polling assertion on the results table's rows (rank, player, result and help). Does not reload `page`. */
const pollResultRows = (page) =>
  expect.poll(
    async () =>
      (await page.locator('#results tbody tr').allInnerTexts()).map((row) =>
        row.replace('Remove', '').replace(/\s+/g, ' ').trim(),
      ),
    { timeout: 15_000 },
  );

/** Opens the confirmation prompt of the action `value`, and confirms it without waiting for the response. */
async function clickAndConfirm(page, value) {
  await page.click(`#confirm-${value} summary`);
  await page.click(`button[value=${value}]`);
}

/** Enters the solution in the first `cellCount` empty cells, and presses Save if JavaScript is disabled. */
async function enterCorrectDigits(page, cellCount = 81) {
  const emptyInputs = await page.locator('.board [data-state=empty]').all();
  const hasSaveButton = await page.isVisible('#save');
  for (const input of emptyInputs.slice(0, cellCount).reverse()) {
    const name = await input.getAttribute('name');
    await locateCell(page, name).focus();
    await page.keyboard.press(SOLUTION_BY_CELL[name]);
  }
  if (hasSaveButton) await pressButton(page, 'save');
  if (cellCount === 81) await page.waitForSelector('#win');
}

async function submitGuesses(page, ...guesses) {
  for (const guess of guesses) {
    await page.fill('#input', guess);
    await pressButton(page, 'guess');
  }
}

describe('a challenge with five participants', { timeout: 180_000 }, () => {
  it('updates the owner’s results table live during a Sudoku challenge', async () => {
    const site = await openSite();
    const ownerPage = await openTab(site, '/');
    await clickAndLoad(ownerPage, 'text=Make a challenge');
    await ownerPage.click('text=Use a puzzle of your own');
    await ownerPage.fill('#puzzle', SAMPLE_PUZZLE);
    await clickAndLoad(ownerPage, '[value=create]');
    const [ana, sam, otherSam, ivan, eve] = await joinAllParticipants(site, ownerPage);

    site.time += MINUTE_MS;
    await pressButton(otherSam, 'hint');
    await enterCorrectDigits(otherSam);
    expect(await ana.locator('#pause').count()).toBe(0);
    site.time += MINUTE_MS;
    await enterCorrectDigits(sam);
    site.time += MINUTE_MS;
    await enterCorrectDigits(ana);
    await clickAndConfirm(ivan, 'solution');
    await enterCorrectDigits(eve, 3);
    await pollResultRows(ownerPage).toEqual([
      '1 Sam #2 2:00 None',
      '2 Ana #1 3:00 None',
      '3 Sam #3 1:00 1 hint',
      '=Eve #5 3 of 51 cells None',
      'Иван #4 Gave up 1 look at the solution',
    ]);

    await sam.click('text=See the table');
    await sam.click('#player-1 a');
    await pollText(sam, 'h1').toBe('The game of #1, Ana');
    await clickAndLoad(eve, '#topline a');
    await pollText(eve, '#results [aria-current]').toContain('=Eve #5, you');
    expect(await eve.locator('#results a').count()).toBe(0);

    const [download] = await Promise.all([ownerPage.waitForEvent('download'), ownerPage.click('text=CSV')]);
    expect(readFileSync(await download.path(), 'utf8')).toContain(`"'=Eve",5,,"playing",,3,"none"`);
    await clickAndConfirm(ownerPage, 'delete');
    await expect.poll(() => eve.innerText('#connection'), { timeout: 15_000 }).toContain('deleted');
    await clickAndLoad(eve, '#own-game');
    expect(await eve.locator('.board [data-state=entry]').count()).toBe(3);
  });

  it('ranks the guessers of a secret that an owner chose with scripts off and help disabled', async () => {
    const site = await openSite();
    const ownerPage = await openTab(site, '/challenges/new', { javaScriptEnabled: false });
    expect(await isVisible(ownerPage, '#secret')).toBe(false);
    await ownerPage.check('[value=bulls]');
    await ownerPage.fill('#secret', '0 4 7 2');
    await ownerPage.check('[value=off]');
    await clickAndLoad(ownerPage, '[value=create]');
    const [ana, sam, otherSam, ivan, eve] = await joinAllParticipants(site, ownerPage);
    expect(await ana.locator('[value=help], [data-share]').count()).toBe(0);

    await submitGuesses(ana, '1234', '5678', '0472');
    await ana.click('text=See the table');
    await submitGuesses(sam, '0427', '0472');
    await submitGuesses(otherSam, '9999');
    await clickAndConfirm(ivan, 'exit');
    await clickAndLoad(ownerPage, '#refresh');
    await clickAndLoad(ownerPage, '#player-5 button');
    await clickAndConfirm(ownerPage, 'close');
    await pollText(ownerPage, '#summary').toBe(
      '4 players: 2 finished, 1 playing, 1 gave up. Closed to new players.',
    );
    await submitGuesses(eve, '0472');
    await submitGuesses(otherSam, '0472');

    await pollResultRows(ana).toEqual([
      '1 Sam #2 2 guesses Review',
      '1 Sam #3 2 guesses Review',
      '3 Ana #1, you 3 guesses Review',
      'Иван #4 Gave up Review',
    ]);
    await ana.click('#player-2 a');
    await pollText(ana, '#review .line').toBe('0427 0472');
  });
});

it('scales the QR code in proportion to the viewport width', async () => {
  const ownerPage = await openTab(await openSite(), '/challenges/new');
  await clickAndLoad(ownerPage, '[value=create]');
  const widthRatios = [];
  for (const [width, height] of [
    [1280, 800],
    [1920, 1080],
  ]) {
    await ownerPage.setViewportSize({ width, height });
    const box = await ownerPage.locator('.qr-code').boundingBox();
    expect(box.y + box.height).toBeLessThan(height);
    widthRatios.push(box.width / width);
  }
  expect(widthRatios[1]).toBeCloseTo(widthRatios[0], 1);
});

it('reports a lost connection on the results page, then updates the table and keeps the focus', async () => {
  const site = await openSite();
  const { path } = await createChallengeAs(site.createPlayer(), { kind: 'bulls' });
  const page = await openTab(site, path);
  await page.fill('#name', 'Half typ');
  await page.context().setOffline(true);
  await expect.poll(() => page.innerText('#connection'), { timeout: 15_000 }).toContain('out of date');
  await joinChallengeAs(site.createPlayer(), { path }, 'Ana');
  await page.context().setOffline(false);
  await pollResultRows(page).toEqual(['Ana #1 0 guesses so far None']);
  expect([await page.innerText('#connection'), await page.inputValue(':focus')]).toEqual(['', 'Half typ']);
});
