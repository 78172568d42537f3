import { expect, it, onTestFinished, vi } from 'vitest';
import { readConfig } from '../../../src/app/config.ts';
import { countRowsInTable } from '../../support/database.ts';
import { openSite } from '../../support/site.ts';

const CLIENT_COUNT = 600;

it('serves 600 concurrent new players at one IP address under the default limits', async () => {
  // Freeze the monotonic clock, so that all requests fall in one rate limit window even on a slow machine.
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => vi.useRealTimers());
  const site = await openSite({ rateLimit: readConfig({}).rateLimit });
  const assetPaths = (await site.createPlayer().get('/sudoku')).html.match(/\/assets\/[^"#]+/g);
  const paths = [
    '/',
    ...new Set(assetPaths),
    '/service-worker.js',
    '/sudoku/lessons',
    '/games',
    '/',
    '/sudoku',
  ];
  const statuses = new Set();
  const simulateFirstVisit = async () => {
    const client = site.createPlayer();
    for (const path of paths) statuses.add((await client.send('get', path)).status);
    statuses.add((await client.send('post', '/sudoku', 'action=hint')).status);
  };
  await Promise.all(Array.from({ length: CLIENT_COUNT }, simulateFirstVisit));
  expect([[...statuses], await countRowsInTable(site.databaseUrl, 'players')]).toEqual([
    [200, 303],
    CLIENT_COUNT + 1,
  ]);
});
