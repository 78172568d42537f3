/** Creates, restores and compares backups. */
import { hash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { TABLES } from '../../src/storage/database/tables.ts';
import { createBackup } from '../../src/storage/maintenance/backup/create-backup.ts';
import { restoreBackup } from '../../src/storage/maintenance/backup/restore-backup.ts';
import { winAndSubmitName } from './bulls.ts';
import { executeSql } from './database.ts';
import { openSite } from './site.ts';
import { openSamplePuzzle } from './sudoku.ts';
import { createTempDirectory } from './temp-directory.ts';

const ignoreProgress = () => {};

/** Backs up the database at `url` to `path`, and returns the row counts. */
export const backUpDatabase = (url, path) => createBackup(url, path, ignoreProgress);

/** Restores the backup at `path` to the database at `url`. */
export const restoreDatabase = (url, path, force = false) =>
  restoreBackup(path, { url, force, onProgress: ignoreProgress });

/** Returns the path of `name` in a new temporary directory. */
export const createTempPath = (name = 'backup.db') => join(createTempDirectory(), name);

/** Returns the sorted rows of every table as text, because `pg` returns `bigint` values as strings. */
export async function dumpTables(url) {
  const tables = [];
  for (const table of TABLES) {
    const rows = await executeSql(url, `select * from ${table}`);
    tables.push(rows.map((row) => Object.entries(row).sort().join(' ')).sort());
  }
  return tables;
}

/** Opens a site with games and a scoreboard result, and backs it up to the returned `path`. */
export async function createSiteWithBackup() {
  const site = await openSite();
  const page = await (await openSamplePuzzle(site)).press('save', { r1c1: '1' });
  await winAndSubmitName(site, 'Зима "\\', 3);
  await page.player.get('/bulls/daily');
  const path = createTempPath();
  await backUpDatabase(site.databaseUrl, path);
  return { site, page, path };
}

/** Returns the name and the SHA-256 hash of each file in the directory that contains `path`. */
export const hashSiblingFiles = (path) =>
  readdirSync(dirname(path)).map((name) => [name, hash('sha256', readFileSync(join(dirname(path), name)))]);
