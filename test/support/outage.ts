import { expect } from 'vitest';
import { DAY_MS } from './site.ts';
import { openSamplePuzzle } from './sudoku.ts';

/**
 * Asserts that `site` survives a database outage. During the outage, a move must get a 503 error page and not be
 * saved, and the health check must fail. Afterwards both must succeed without a restart.
 *
 * `startOutage` starts the outage and returns a function that ends it. Set `isReadable` if the database still serves
 * reads during the outage, in which case pages must still load.
 */
export async function expectRecoveryFromOutage(site, startOutage, { isReadable = false } = {}) {
  const page = await (await openSamplePuzzle(site)).press('save', { r1c1: '1' });
  // A player's first request of a day also writes their last-seen time. That write must be allowed to fail.
  site.time += DAY_MS;
  const endOutage = await startOutage();
  // New Puzzle inserts a row, so it fails on a full disk as well as on a locked database.
  const [errorPage, health] = await Promise.all([
    page.press('new', { r1c3: '8' }),
    page.player.get('/healthz'),
  ]);
  expect([errorPage.status, health.status], site.logs.join('')).toEqual([503, 503]);
  expect([errorPage.getText('h1'), errorPage.getValue('r1c3')]).toEqual([
    'The site cannot reach its database',
    '8',
  ]);
  for (const path of isReadable ? ['/', '/sudoku', '/sudoku/lessons/x-wing', '/games'] : []) {
    expect((await page.player.get(path)).status, path).toBe(200);
  }

  await endOutage();
  await expect.poll(async () => (await page.player.get('/healthz')).status, { timeout: 30_000 }).toBe(200);
  const recoveredPage = await page.reload();
  expect([recoveredPage.getValue('r1c1'), recoveredPage.getValue('r1c3')]).toEqual(['1', '']);
  expect((await recoveredPage.press('save', { r1c3: '8' })).getValue('r1c3')).toBe('8');
}
