/** Tests the game pages while PostgreSQL is stopped and restarted and the site keeps running. */
import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { openSite } from '../../support/site.ts';
import {
  fetchServerPage,
  locateCell,
  openSamplePuzzleTab,
  openTab,
  pollInputValue,
  pollText,
} from '../chromium/browser.ts';

/** Stops the PostgreSQL server that `scripts/with-postgres.sh` started, awaits `runSteps`, and restarts the server. */
async function runWithDatabaseStopped(runSteps) {
  const { POSTGRES_CONTROL } = process.env;
  if (!POSTGRES_CONTROL)
    throw new Error(
      'POSTGRES_CONTROL is not set. This test stops its own PostgreSQL server, so unset POSTGRES_URL.',
    );
  execFileSync(POSTGRES_CONTROL, ['stop']);
  try {
    await runSteps();
  } finally {
    execFileSync(POSTGRES_CONTROL, ['start']);
  }
}

it('accepts Sudoku moves during an outage, warns that they are unsaved, and saves them afterwards', async () => {
  const site = await openSite();
  const page = await openSamplePuzzleTab(site);
  await runWithDatabaseStopped(async () => {
    await locateCell(page, 'r1c1').click();
    await page.keyboard.type('21');
    await page.click('#undo');
    await pollText(page, '#connection').not.toBe('');
    await pollInputValue(page, 'r1c1').toBe('2');
  });
  await pollText(page, '#connection').toBe('');
  expect((await fetchServerPage(site, page)).getValue('r1c1')).toBe('2');
});

it('counts a guess made during an outage once, after the database restarts', async () => {
  const site = await openSite({ secrets: ['9999'] });
  const page = await openTab(site, '/bulls');
  await runWithDatabaseStopped(async () => {
    await page.keyboard.type('1234\n');
    await pollText(page, '#connection').not.toBe('');
  });
  await pollText(page, '#secret').toContain('1 attempt');
  await pollText(page, '#connection').toBe('');
});

it('shows an error page during an outage with scripts off, and offers to resend the move', async () => {
  const page = await openSamplePuzzleTab(await openSite(), { javaScriptEnabled: false });
  await runWithDatabaseStopped(async () => {
    await locateCell(page, 'r1c1').fill('1');
    await page.keyboard.press('Enter');
    await pollText(page, 'h1').toContain('cannot reach its database');
  });
  await page.click('text=Send it again');
  await pollInputValue(page, 'r1c1').toBe('1');
});
