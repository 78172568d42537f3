import { globSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { spawnCli, spawnServer } from '../support/cli-process.ts';
import { countRowsInTable, createEmptyDatabase, executeSql } from '../support/database.ts';
import { Player } from '../support/player.ts';
import { duplicateReleasePlayer, loadReleaseDump, RELEASE_1_0_0 } from '../support/release-dumps.ts';
import { createTempDirectory } from '../support/temp-directory.ts';

/** Enough games that a migration or a backup runs long enough for a test to interrupt it. */
const GAME_COUNT = 21_000;

const POLL_OPTIONS = { timeout: 120_000, interval: 5 };

/** Creates an unmigrated database from an earlier release with `GAME_COUNT` games, and returns its URL. */
async function createLargeOldDatabase() {
  const url = await loadReleaseDump(await createEmptyDatabase());
  if (!url.startsWith('postgres')) await executeSql(url, 'pragma journal_mode = wal');
  await duplicateReleasePlayer(url, GAME_COUNT);
  if (!url.startsWith('postgres')) await executeSql(url, 'pragma wal_checkpoint(truncate)');
  return url;
}

/** Returns whether the migration of the database at `url` is rewriting games, which follows creating `players`. */
async function isRewritingGames(url) {
  if (!url.startsWith('postgres')) return statSync(`${url}-wal`).size > 8_000_000;
  const activityQuery =
    "select 1 from pg_stat_activity where datname = current_database() and query ~ '^\\s*with changed'";
  return (await executeSql(url, activityQuery)).length > 0;
}

it('loses no rows on SIGKILL during a migration, and migrates at the next start', async () => {
  const DATABASE_URL = await createLargeOldDatabase();
  const { child, exited } = spawnCli(['serve'], { DATABASE_URL });
  await expect.poll(() => isRewritingGames(DATABASE_URL), POLL_OPTIONS).toBe(true);
  child.kill('SIGKILL');
  await exited;
  const countTableRows = (...tables) =>
    Promise.all(tables.map((table) => countRowsInTable(DATABASE_URL, table)));
  expect(await countTableRows('kysely_migration', 'sessions', 'games')).toEqual([
    1,
    GAME_COUNT / 7,
    GAME_COUNT,
  ]);

  const { baseUrl } = await spawnServer({ DATABASE_URL });
  expect((await new Player(baseUrl, RELEASE_1_0_0.cookie).get('/sudoku')).getValue('game')).toBe(
    '36f15479decd862e7f2e',
  );
  expect(await countTableRows('players', 'games')).toEqual([GAME_COUNT / 7, GAME_COUNT]);
});

it('backs up and restores every player and game of a large database', async () => {
  const [DATABASE_URL, restoreUrl] = [await createLargeOldDatabase(), await createEmptyDatabase()];
  const file = join(createTempDirectory(), 'backup.db');
  expect((await spawnCli(['backup', file], { DATABASE_URL }).exited).code).toBe(0);
  expect((await spawnCli(['restore', file], { DATABASE_URL: restoreUrl }).exited).code).toBe(0);
  expect([
    await countRowsInTable(restoreUrl, 'players'),
    await countRowsInTable(restoreUrl, 'games'),
  ]).toEqual([GAME_COUNT / 7, GAME_COUNT]);
});

/** Starts a second backup to one path, and sends `signal` once it is copying. Asserts that the first is unchanged. */
async function interruptBackup(signal) {
  const [DATABASE_URL, directory] = [await createLargeOldDatabase(), createTempDirectory()];
  const file = join(directory, 'backup.db');
  const startBackup = () => spawnCli(['backup', file], { DATABASE_URL });
  await startBackup().exited;
  const { ino } = statSync(file);

  const { child, exited } = startBackup();
  await expect.poll(() => globSync('.ninefour-*/temp.db', { cwd: directory }), POLL_OPTIONS).toHaveLength(1);
  child.kill(signal);
  expect([(await exited).stdout, statSync(file).ino]).toEqual(['', ino]);
  return { directory, startBackup };
}

it('keeps the previous backup and leaves no temporary file when a backup is interrupted', async () => {
  const { directory } = await interruptBackup('SIGINT');
  expect(readdirSync(directory)).toEqual(['backup.db']);
});

it('deletes the temporary files of a killed backup at the next backup', async () => {
  const { directory, startBackup } = await interruptBackup('SIGKILL');
  expect(readdirSync(directory)).toHaveLength(2);
  await startBackup().exited;
  expect(readdirSync(directory)).toEqual(['backup.db']);
});
