/**
 * Times the startup that migrates a database of release 1.0.0 with `GAMES` games, by default 200,000. Uses PostgreSQL if
 * `POSTGRES_URL` is set.
 */
import assert from 'node:assert/strict';
import { countRowsInTable } from '../test/support/database.ts';
import { duplicateReleasePlayer, loadReleaseDump, RELEASE_1_0_0 } from '../test/support/release-dumps.ts';
import { HttpClient } from './site/http-client.ts';
import { createTempDatabase, startSite } from './site/server.ts';
import { formatTime, printTable } from './timing.ts';

const MIN_GAME_COUNT = Number(process.env.GAMES ?? 200_000);

const { url, drop } = await createTempDatabase();
await duplicateReleasePlayer(await loadReleaseDump(url), MIN_GAME_COUNT);
const gameCount = await countRowsInTable(url, 'games');

const rows = [];
for (const startup of ['first, with migration', 'second']) {
  const startTime = performance.now();
  const site = await startSite(url);
  rows.push({ startup, games: gameCount, time: formatTime(performance.now() - startTime) });
  const client = Object.assign(new HttpClient(site), { cookie: RELEASE_1_0_0.cookie });
  await client.fetchPage('/bulls', 'Зима');
  await client.close().then(site.stop);
}
assert.equal(await countRowsInTable(url, 'games'), gameCount);
printTable(rows);
await drop();
