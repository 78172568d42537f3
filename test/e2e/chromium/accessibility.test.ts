/** Audits every page state for accessibility violations and horizontal overflow. */

import { AxeBuilder } from '@axe-core/playwright';
import { describe, expect, it } from 'vitest';
import { createChallengeAs, joinChallengeAs } from '../../support/challenges.ts';
import { openSite } from '../../support/site.ts';
import { SAMPLE_PUZZLE, winSudoku } from '../../support/sudoku.ts';
import {
  clickAndLoad,
  DEVICE_PROFILES,
  locateCell,
  openSamplePuzzleTab,
  openTab,
  pressButton,
  SOLUTION_BY_CELL,
  waitUntilSaved,
} from './browser.ts';

/** Visits the general pages and every state of the Sudoku pages, and calls `auditPage` in each state. */
async function visitSudokuPages({ page, auditPage, visitAndAudit }) {
  for (const path of [
    '/',
    '/games',
    '/sudoku/pattern',
    '/sudoku/daily',
    '/sudoku/lessons',
    '/sudoku/lessons/xy-wing',
    '/sudoku/print?count=2',
    '/nowhere',
  ]) {
    await visitAndAudit(path);
  }
  await visitAndAudit('/sudoku/import');
  await page.fill('#puzzle', `${SAMPLE_PUZZLE}\n${SAMPLE_PUZZLE.slice(2)}`);
  await clickAndLoad(page, 'text=Grade and play');
  await auditPage('a list to import');
  await clickAndLoad(page, '.cards button');

  for (const action of ['fill', 'hint']) await pressButton(page, action);
  await visitAndAudit('/sudoku', { action: 'check', r1c1: '2', r1c3: SOLUTION_BY_CELL.r1c3 });
  await locateCell(page, 'r1c1').focus();
  await auditPage('a selected cell');
  await visitAndAudit('/sudoku', { r1c1: '5' });
  await page.click('#notes-mode');
  await page.click('#pad [value="2"]');
  await auditPage('a held digit and a conflict');
  for (const action of ['rewind', 'explain', 'explain']) await pressButton(page, action);
  await auditPage('an explanation');
  await page.click('[value=pause]');
  await page.waitForSelector('.paused');
  await auditPage('a paused game');
  await visitAndAudit('/sudoku', { action: 'resume' });
  await visitAndAudit('/sudoku', { action: 'solution' });
  await pressButton(page, 'back');
  await visitAndAudit('/sudoku', SOLUTION_BY_CELL);
  await visitAndAudit('/sudoku/daily');
  await page.click('#confirm-solution summary');
  await auditPage('a confirmation prompt');
  await visitAndAudit('/sudoku/daily', { action: 'solution' });
  await visitAndAudit('/games');
  await visitAndAudit('/');
}

/** Visits every state of the Bulls and Cows pages, and calls `auditPage` in each state. */
async function visitBullsPages({ site, page, auditPage, visitAndAudit }) {
  const auditDisclosure = async (selector) => {
    await page.click(`${selector} summary`);
    await auditPage(selector);
    await page.keyboard.press('Escape');
  };
  site.secrets.push('0347', '1111', '2222');
  await visitAndAudit('/bulls', { input: '0473' });
  await page.click('#marking');
  for (const digit of ['4', '7', '7']) await pressButton(page, digit);
  await auditPage('marks');
  for (const selector of ['#confirm-exit', '.menu']) await auditDisclosure(selector);
  await visitAndAudit('/bulls', { input: 'W'.repeat(100) });
  await visitAndAudit('/bulls', { input: '0347' });
  await auditDisclosure('#figures');
  await visitAndAudit('/bulls', { name: 'W'.repeat(30) });
  await auditDisclosure('[data-share]');
  await visitAndAudit('/bulls/daily', { input: 'exit' });
  await visitAndAudit('/bulls/computer', { bulls: '0', cows: '4' });
  await visitAndAudit('/bulls/computer', { bulls: '0', cows: '0' });
  await visitAndAudit('/bulls/computer', { action: 'tell', secret: '1234' });
  await visitAndAudit('/games');
  await visitAndAudit('/');
}

/** Visits and audits every state of the challenge pages. */
async function visitChallengePages({ site, page, visitAndAudit }) {
  for (const path of ['/c?code=wrong', '/challenges/new']) await visitAndAudit(path);
  await clickAndLoad(page, '[value=create]');
  const ownChallenge = { path: new URL(page.url()).pathname };
  await (await joinChallengeAs(site.createPlayer(), ownChallenge, 'W'.repeat(30))).press('hint');
  await winSudoku(await joinChallengeAs(site.createPlayer(), ownChallenge, 'Ana'));
  await joinChallengeAs(site.createPlayer(), ownChallenge, 'Ben');
  await visitAndAudit(ownChallenge.path, { remove: 3 });
  await visitAndAudit(ownChallenge.path, { action: 'close' });
  await visitAndAudit('/challenges/new');

  const { path } = await createChallengeAs(site.createPlayer(), { kind: 'bulls', secret: '0472' });
  await visitAndAudit(path);
  await page.fill('#name', 'Eve');
  await clickAndLoad(page, '[value=join]');
  await visitAndAudit(new URL(page.url()).pathname, { input: '0472' });
  for (const pagePath of [path, `${path}/players/1`]) await visitAndAudit(pagePath);
}

describe.each([
  ['Sudoku', visitSudokuPages],
  ['Bulls and Cows', visitBullsPages],
  ['challenge', visitChallengePages],
])('%s pages', { timeout: 240_000 }, (_, visitPages) => {
  const displayVariants = DEVICE_PROFILES.flatMap((profile) =>
    ['light', 'dark'].map((scheme) => [scheme, ...profile]),
  );

  it.each(displayVariants)(
    'have no axe violation or horizontal overflow in the %s scheme on a %s',
    async (colorScheme, _, deviceOptions) => {
      const site = await openSite();
      const page = await openTab(site, '/', { colorScheme, reducedMotion: 'reduce', ...deviceOptions });
      /** Asserts that the page has no axe violation and no horizontal overflow. `stateLabel` labels a failure. */
      const auditPage = async (stateLabel) => {
        const { violations } = await new AxeBuilder({ page }).analyze();
        const violationSummaries = violations.map(
          ({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`,
        );
        expect.soft(violationSummaries, stateLabel).toEqual([]);
        expect
          .soft(await page.evaluate(() => document.documentElement.scrollWidth), stateLabel)
          .toBeLessThanOrEqual(page.viewportSize().width);
      };
      /** Posts `form` to `path` if a form is given, then loads `path` and audits the page. */
      const visitAndAudit = async (path, form) => {
        // A move that is still in flight would reach the server after `form`.
        await waitUntilSaved(page);
        if (form) await page.request.post(site.baseUrl + path, { form });
        await page.goto(path);
        await auditPage(`${path} ${JSON.stringify(form ?? '').slice(0, 40)}`);
      };
      await visitPages({ site, page, auditPage, visitAndAudit });
    },
  );
});

it('styles givens, entries, hints and mistakes differently in forced-colours mode', async () => {
  const page = await openSamplePuzzleTab(await openSite(), { forcedColors: 'active' });
  await locateCell(page, 'r1c1').fill('2');
  await page.click('[value=check]');
  await page.waitForSelector('td.wrong');
  await pressButton(page, 'hint');
  await page.locator('[data-state=empty]').first().fill('3');
  const textStyles = await page.evaluate(() =>
    ['given', 'entry', 'hint', 'wrong'].map((state) => {
      const input = document.querySelector(`[data-state=${state}]`);
      const { fontWeight, fontStyle, textDecorationLine } = getComputedStyle(input);
      return [fontWeight, fontStyle, textDecorationLine].join();
    }),
  );
  expect(new Set(textStyles).size).toBe(4);
});
