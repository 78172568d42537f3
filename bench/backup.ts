/**
 * Measures the time and peak memory of a backup and a restore, for two database sizes. `GAMES` sets the game count of
 * the larger database. Uses PostgreSQL if `POSTGRES_URL` is set.
 */
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { openStorage } from '../src/storage/storage.ts';
import { countRowsInTable } from '../test/support/database.ts';
import { duplicateReleasePlayer, loadReleaseDump } from '../test/support/release-dumps.ts';
import { createTempDatabase, createTempPath } from './site/server.ts';
import { formatTime, printTable, timeCall } from './timing.ts';

const MAX_GAME_COUNT = Number(process.env.GAMES ?? 100_000);

/** A module for `--import` that prints the process's peak resident set size, in kB, as the last line of stderr. */
const PEAK_MEMORY_REPORTER =
  'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

/** Runs `ninefour <command> <backupPath>` on `databaseUrl`, and returns its duration and peak memory as table cells. */
function measureCommand(command: string, backupPath: string, databaseUrl: string) {
  const args = ['--import', PEAK_MEMORY_REPORTER, 'dist/cli.js', command, backupPath];
  const { result, elapsedMs } = timeCall(() =>
    spawnSync(process.execPath, args, { env: { ...process.env, DATABASE_URL: databaseUrl } }),
  );
  assert.equal(result.status, 0, String(result.stderr));
  return {
    command,
    time: formatTime(elapsedMs),
    'peak MB': Math.round(Number(String(result.stderr).trim().split('\n').at(-1)) / 1024),
  };
}

const rows = [];
for (const minGameCount of [MAX_GAME_COUNT / 10, MAX_GAME_COUNT]) {
  const [source, target, backupPath] = [
    await createTempDatabase(),
    await createTempDatabase(),
    createTempPath('backup.db'),
  ];
  await duplicateReleasePlayer(await loadReleaseDump(source.url), minGameCount);
  await (await openStorage(source.url)).close();
  const gameCount = await countRowsInTable(source.url, 'games');
  for (const measurement of [
    measureCommand('backup', backupPath, source.url),
    measureCommand('restore', backupPath, target.url),
  ]) {
    rows.push({ games: gameCount, 'file MB': Math.round(statSync(backupPath).size / 1e6), ...measurement });
  }
  assert.equal(await countRowsInTable(target.url, 'games'), gameCount);
  await source.drop();
  await target.drop();
}
printTable(rows);
