import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { dirname } from 'node:path';
import { backup as copyDatabase } from 'node:sqlite';
import { isCorruptionError } from '../../database/errors.ts';
import { assertNotBackup, assertNotForeign, FOREIGN_FILE_MESSAGE } from '../../database/identity.ts';
import { ensureDatabaseWritable, listDatabaseFiles, type SqliteFile } from '../../database/sqlite.ts';
import { listTables } from '../../database/tables.ts';
import { type ProgressListener, withSqliteFile } from './backup-file.ts';
import { renameDurably, resolveLinks, syncFile } from './file-system.ts';
import { assertNoPlayers, createForceRequiredError, type RestoreOptions } from './restore-options.ts';
import { readSqliteHeader } from './sqlite-header.ts';
import { withTempFile } from './temp-file.ts';

/** The number of pages to copy between progress reports, which is 4 MB. */
const PAGES_PER_STEP = 1000;

/**
 * Replaces an SQLite database with `backup`, which has been verified and has the latest schema version. If the
 * database was too damaged to overwrite, returns the path to which it was renamed.
 */
export async function restoreToSqlite(
  backup: SqliteFile,
  { url, force, onProgress }: RestoreOptions,
): Promise<string | undefined> {
  const path = resolveLinks(url);
  if (!existsSync(path)) return replaceFiles(backup, path, onProgress);
  ensureDatabaseWritable(path);
  try {
    await withSqliteFile(path, 'write', async ({ queries }) => {
      await assertNotForeign(queries, 'sqlite');
      await assertNotBackup(queries);
      // Reads the schema even with `force`, because SQLite cannot overwrite a database whose schema is corrupt.
      await (force ? listTables(queries, 'sqlite') : assertNoPlayers(queries, 'sqlite'));
    });
  } catch (error) {
    if (!isCorruptionError(error)) throw error;
    if (readSqliteHeader(path)?.isForeign) throw new Error(FOREIGN_FILE_MESSAGE);
    if (!force) throw createForceRequiredError('the target file is damaged or is not a database');
    return replaceFiles(backup, path, onProgress);
  }
  await withSqliteFile(path, 'write', async ({ connection }) => {
    // With a write-ahead log, a copy that fails has not touched the main file. The driver's copy would wait
    // indefinitely for a lock, so first take the lock with a timeout.
    connection.exec('pragma journal_mode = wal; begin immediate; rollback');
    await copyPages(backup, path, onProgress);
  });
  return undefined;
}

/** Replaces the content of the database at `path` with that of `source`, in one transaction. */
async function copyPages(source: SqliteFile, path: string, onProgress: ProgressListener): Promise<void> {
  onProgress('Copying', 0);
  await copyDatabase(source.connection, path, {
    rate: PAGES_PER_STEP,
    progress: ({ totalPages, remainingPages }) => onProgress('Copying', 1 - remainingPages / totalPages),
  });
}

/**
 * Creates the database at `path` as a copy of `backup`. Only once the copy is complete are any existing files of the
 * database renamed. Returns their new path.
 */
function replaceFiles(
  backup: SqliteFile,
  path: string,
  onProgress: ProgressListener,
): Promise<string | undefined> {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  return withTempFile(dirname(path), async (tempPath) => {
    await copyPages(backup, tempPath, onProgress);
    // This mode distinguishes a site's database from a backup of release 1.1.0.
    await withSqliteFile(tempPath, 'write', async ({ connection }) =>
      connection.exec('pragma journal_mode = wal'),
    );
    syncFile(tempPath);
    const damagedPath = renameDamagedFiles(path);
    renameDurably(tempPath, path);
    return damagedPath;
  });
}

/** Renames the existing files of the database at `path` to an unused name, and returns it if there were any. */
function renameDamagedFiles(path: string): string | undefined {
  const files = listDatabaseFiles(path);
  if (!files.some(existsSync)) return undefined;
  let damagedPath = `${path}.damaged`;
  for (let number = 2; listDatabaseFiles(damagedPath).some(existsSync); number++)
    damagedPath = `${path}.damaged-${number}`;
  const damagedFiles = listDatabaseFiles(damagedPath);
  for (const [index, file] of files.entries()) if (existsSync(file)) renameSync(file, damagedFiles[index]);
  return damagedPath;
}
