/**
 * Measures a player's latency while the server deletes 500,000 expired rows. Uses PostgreSQL if `POSTGRES_URL` is set.
 */
import { setTimeout } from 'node:timers/promises';
import { DAY_MS } from '../src/core/dates.ts';
import { executeSql } from '../test/support/database.ts';
import { createTempDatabase, startSite } from './site/server.ts';
import { SudokuPlayer } from './site/sudoku-player.ts';
import { computePercentile, formatTime, printTable, timeAsyncCall } from './timing.ts';

/** Each expired player has two rows: one in `players` and one in `sessions`. */
const EXPIRED_PLAYER_COUNT = 250_000;

/** The pause between the player's requests, which leaves most of the server's time for the deletion. */
const PAUSE_MS = 5;

const { url, drop } = await createTempDatabase();
await (await startSite(url)).stop();
const randomIdSql = process.env.POSTGRES_URL ? 'md5(random()::text)' : 'hex(randomblob(16))';
await executeSql(
  url,
  `with recursive copy (n) as (select 1 union all select n + 1 from copy where n < ${EXPIRED_PLAYER_COUNT})
   insert into players (id, seen_at) select substr(${randomIdSql}, 1, 16), ${Date.now() - 40 * DAY_MS} + n from copy`,
);
await executeSql(url, `insert into sessions select ${randomIdSql}, id, '{}' from players`);
await executeSql(url, 'analyze');

// The server deletes expired rows at startup, and logs a line that contains "expired" when it has finished.
const site = await startSite(url);
const expiryStartTime = performance.now();
const player = await new SudokuPlayer(site).loadGame();

/** Alternates page views and moves while `shouldContinue` returns true, and returns the latencies as table cells. */
async function measureLatencyWhile(shouldContinue: () => boolean) {
  const latenciesMs: number[] = [];
  const startTime = performance.now();
  while (shouldContinue()) {
    latenciesMs.push(
      await timeAsyncCall(() => (latenciesMs.length % 2 ? player.postBackgroundMove() : player.viewGame())),
    );
    await setTimeout(PAUSE_MS);
  }
  const [median, p99, longest] = [50, 99, 100].map((percent) =>
    formatTime(computePercentile(latenciesMs, percent)),
  );
  return {
    duration: formatTime(performance.now() - startTime),
    requests: latenciesMs.length,
    median,
    p99,
    longest,
  };
}

const duringExpiry = await measureLatencyWhile(() => !site.log.includes('expired'));
const endTime = performance.now() + Math.min(performance.now() - expiryStartTime, 10_000);
printTable([
  { 'views and moves': `while ${2 * EXPIRED_PLAYER_COUNT} rows are deleted`, ...duringExpiry },
  { 'views and moves': 'afterwards', ...(await measureLatencyWhile(() => performance.now() < endTime)) },
]);
await player.close().then(site.stop);
await drop();
