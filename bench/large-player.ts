/**
 * Measures a player's latency while another player with 5,000 games is merged or deleted. Uses PostgreSQL if
 * `POSTGRES_URL` is set.
 */
import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { cloneGame } from '../test/support/cloned-games.ts';
import { executeSql } from '../test/support/database.ts';
import { getInputValue, HttpClient } from './site/http-client.ts';
import { createTempDatabase, startSite } from './site/server.ts';
import { SudokuPlayer } from './site/sudoku-player.ts';
import { computePercentile, formatTime, printTable, timeAsyncCall } from './timing.ts';

const GAME_COUNT = 5000;

/** How many of a player's games are dailies. Every player has those of the same days. */
const DAILY_COUNT = 730;

/** The pause between the measured player's requests. It is short, so that a request coincides with every long stall. */
const PAUSE_MS = 2;

const IDLE_DURATION_MS = 3000;

const { url, drop } = await createTempDatabase();
const site = await startSite(url);
const measuredPlayer = await new SudokuPlayer(site).loadGame();
const clients: HttpClient[] = [measuredPlayer];

/** Creates a player who has one daily and one ordinary game or, if `isLarge` is true, `GAME_COUNT` games. */
async function createPlayer(isLarge: boolean) {
  const client = new HttpClient(site);
  clients.push(client);
  const gameIds = [];
  for (const path of ['/sudoku/daily', '/sudoku'])
    gameIds.push(getInputValue(await client.fetchPage(path, 'r9c9', { action: 'solution' }), 'game'));
  if (isLarge) {
    await cloneGame(url, gameIds[0], DAILY_COUNT - 1);
    await cloneGame(url, gameIds[1], GAME_COUNT - DAILY_COUNT - 1);
    // A real site gains its games slowly, so PostgreSQL's planner has statistics for them.
    if (process.env.POSTGRES_URL) await executeSql(url, 'analyze');
  }
  const html = await client.fetchPage('/devices', 'id="key"', { action: 'show' });
  const key = String(/id="key"[^>]*>([^<]+)/.exec(html)?.[1]);
  const [{ player: id }] = await executeSql(url, `select player from games where id = '${gameIds[1]}'`);
  return { client, key, id };
}

type Player = Awaited<ReturnType<typeof createPlayer>>;

/** Asserts that `player` has `expectedCount` games. */
async function assertGameCount({ id }: Player, expectedCount: number) {
  const [{ count }] = await executeSql(url, `select count(*) as count from games where player = '${id}'`);
  assert.equal(Number(count), expectedCount);
}

/** Alternates page views and moves until `operation` has finished, and returns the latencies as a table row. */
async function measureLatencyDuring(label: string, operation: () => Promise<unknown>) {
  const latenciesMs: number[] = [];
  let isFinished = false;
  const duration = timeAsyncCall(operation).finally(() => {
    isFinished = true;
  });
  while (!isFinished) {
    latenciesMs.push(
      await timeAsyncCall(() =>
        latenciesMs.length % 2 ? measuredPlayer.postBackgroundMove() : measuredPlayer.viewGame(),
      ),
    );
    await setTimeout(PAUSE_MS);
  }
  const [median, p99, longest] = [50, 99, 100].map((percent) =>
    formatTime(computePercentile(latenciesMs, percent)),
  );
  return {
    'views and moves': label,
    duration: formatTime(await duration),
    requests: latenciesMs.length,
    median,
    p99,
    longest,
  };
}

/** Measures the merge of a new source player into a new target player, and checks that no game is lost. */
async function measureMerge(label: string, isSourceLarge: boolean, isTargetLarge: boolean) {
  const [source, target] = [await createPlayer(isSourceLarge), await createPlayer(isTargetLarge)];
  const row = await measureLatencyDuring(label, () =>
    source.client.sendRequest('/devices', { action: 'link', key: target.key, games: 'merge' }),
  );
  await assertGameCount(target, (isSourceLarge ? GAME_COUNT : 2) + (isTargetLarge ? GAME_COUNT : 2));
  return row;
}

/** Measures the deletion of a new player, and checks that no game remains. */
async function measureDeletion(label: string, isLarge: boolean) {
  const player = await createPlayer(isLarge);
  const tag = getInputValue(await player.client.fetchPage('/games', 'value="delete"'), 'player');
  const row = await measureLatencyDuring(label, () =>
    player.client.sendRequest('/games', { action: 'delete', player: tag }),
  );
  await assertGameCount(player, 0);
  return row;
}

await measureMerge('warm-up', false, false);
await measureDeletion('warm-up', false);
await measureLatencyDuring('warm-up', () => setTimeout(IDLE_DURATION_MS));
printTable([
  await measureLatencyDuring('while the site is idle', () => setTimeout(IDLE_DURATION_MS)),
  await measureMerge(`while ${GAME_COUNT} games merge into 2`, true, false),
  await measureMerge(`while 2 games merge into ${GAME_COUNT}`, false, true),
  await measureMerge(
    `while ${GAME_COUNT} merge into ${GAME_COUNT}, with ${DAILY_COUNT} dailies in common`,
    true,
    true,
  ),
  await measureDeletion(`while ${GAME_COUNT} games are deleted`, true),
]);
await Promise.all(clients.map((client) => client.close()));
await site.stop();
await drop();
