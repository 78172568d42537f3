import { createReadStream, existsSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { sql } from 'kysely';
import { isPostgresUrl } from '../../database/database-url.ts';
import { isCorruptionError, isSqliteFileError } from '../../database/errors.ts';
import {
  getDatabaseOwner,
  isSameSite,
  readSiteIdentity,
  type SiteIdentity,
} from '../../database/identity.ts';
import { withPostgresConnection } from '../../database/postgres.ts';
import { listDatabaseFiles, type SqliteFile } from '../../database/sqlite.ts';
import { countRows } from '../../database/tables.ts';
import { getSchemaVersion, migrateSchema, NO_DATABASE_MESSAGE } from '../../migrations/migrate.ts';
import {
  assertRowCounts,
  checkContent,
  copyLiveRows,
  type ProgressListener,
  type RowCounts,
  withSqliteFile,
} from './backup-file.ts';
import { appendChecksum } from './checksum.ts';
import { copyRows, createPostgresReader, createSqliteInserter } from './copy-rows.ts';
import { renameDurably, resolveLinks, syncFile } from './file-system.ts';
import { readSqliteHeader } from './sqlite-header.ts';
import { withTempFile } from './temp-file.ts';

/**
 * Writes a snapshot of the database at `url` to `target`, a file path or a stream, and returns its row counts. The
 * database is only read, and may be in use or from an older release. The backup is completed and checked as a temporary
 * file first, so a failure leaves an earlier backup unchanged.
 */
export async function createBackup(
  url: string,
  target: string | Writable,
  onProgress: ProgressListener,
): Promise<RowCounts> {
  if (!isPostgresUrl(url) && !existsSync(url)) throw new Error(NO_DATABASE_MESSAGE);
  if (typeof target === 'string') return createBackupFile(url, resolveLinks(target), onProgress);
  return withTempFile(tmpdir(), async (tempPath) => {
    const rowCounts = await writeBackup(url, tempPath, onProgress);
    await pipeline(createReadStream(tempPath), target);
    return rowCounts;
  });
}

/** Backs up to `path`, which is not a symbolic link. Replaces only an empty file or a backup of the same site. */
async function createBackupFile(url: string, path: string, onProgress: ProgressListener): Promise<RowCounts> {
  if (!existsSync(dirname(path))) throw new Error(`the directory ${dirname(path)} does not exist`);
  if (!isPostgresUrl(url) && listDatabaseFiles(resolveLinks(url)).includes(path))
    throw new Error(`${path} is the site's own database`);
  const earlierSite = await identifyEarlierBackup(path);

  return withTempFile(dirname(path), async (tempPath) => {
    const rowCounts = await writeBackup(url, tempPath, onProgress);
    const site = await withSqliteFile(tempPath, 'read', ({ queries }) => readSiteIdentity(queries));
    if (earlierSite && !isSameSite(earlierSite, site))
      throw new Error(`${path} is a backup of another site, and was left untouched`);
    syncFile(tempPath);
    renameDurably(tempPath, path);
    return rowCounts;
  });
}

/** Returns the site of the backup at `path`, or undefined if the file is missing or empty. Throws for any other file. */
async function identifyEarlierBackup(path: string): Promise<SiteIdentity | undefined> {
  // SQLite would apply an existing write-ahead log or journal to the new backup.
  const companionFile = listDatabaseFiles(path).slice(1).find(existsSync);
  if (companionFile) throw new Error(`${path} is a database in use, since ${companionFile} exists`);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats || (stats.isFile() && !stats.size)) return undefined;

  const notBackupError = new Error(`${path} exists, and is not a backup`);
  const header = readSqliteHeader(path);
  if (!header || header.isForeign || header.usesWriteAheadLog) throw notBackupError;
  try {
    return await withSqliteFile(path, 'read', async ({ queries }) => {
      if ((await getDatabaseOwner(queries, 'sqlite')) !== 'ninefour') throw notBackupError;
      return readSiteIdentity(queries);
    });
  } catch (error) {
    if (!isCorruptionError(error)) throw error;
    throw new Error(
      `${path} is too damaged to identify as this site's backup. Delete it, or use another path`,
    );
  }
}

/** Writes a checked backup of the database at `url` to the empty file at `tempPath`, and returns its row counts. */
async function writeBackup(url: string, tempPath: string, onProgress: ProgressListener): Promise<RowCounts> {
  onProgress('Copying', 0);
  await (isPostgresUrl(url) ? copyFromPostgres(url, tempPath, onProgress) : copyFromSqlite(url, tempPath));
  const rowCounts = await withSqliteFile(tempPath, 'read', (copy) => checkContent(copy, onProgress));
  await appendChecksum(tempPath);
  return rowCounts;
}

/** Copies a snapshot of the SQLite database at `url` to `tempPath`. */
async function copyFromSqlite(url: string, tempPath: string): Promise<void> {
  const copyFrom = async (source: SqliteFile) => {
    if (!(await getSchemaVersion(source.queries, 'sqlite'))) throw new Error(NO_DATABASE_MESSAGE);
    copyLiveRows(source, tempPath);
  };
  // A connection that may write deletes the `-wal` and `-shm` files that it created, which a read-only one cannot.
  const isCopied = await withSqliteFile(url, 'write', async (source) => {
    if (!isReadable(source)) return false;
    await copyFrom(source);
    return true;
  });
  if (isCopied) return;
  // The site is stopped, and its disk is full or read-only, so SQLite cannot create the `-shm` file. That file is
  // needed only to read a write-ahead log without an exclusive lock.
  const hasLog = existsSync(`${resolveLinks(url)}-wal`);
  await withSqliteFile(url, hasLog ? 'write' : 'read', (source) => {
    source.connection.exec('pragma locking_mode = exclusive');
    return copyFrom(source);
  });
}

/** Returns false if reading `file` fails because SQLite cannot create the files that accompany it. */
function isReadable({ connection }: SqliteFile): boolean {
  try {
    connection.exec('pragma schema_version');
    return true;
  } catch (error) {
    if (isSqliteFileError(error)) return false;
    throw error;
  }
}

/**
 * Copies a snapshot of the PostgreSQL database at `url` to the SQLite file `tempPath`, at the same schema version.
 */
function copyFromPostgres(url: string, tempPath: string, onProgress: ProgressListener): Promise<void> {
  return withPostgresConnection(url, (database) =>
    database
      .transaction()
      .setIsolationLevel('repeatable read')
      .execute(async (source) => {
        await sql`set local statement_timeout = 0`.execute(source);
        const version = await getSchemaVersion(source, 'postgres');
        if (!version) throw new Error(NO_DATABASE_MESSAGE);
        const rowCounts = await countRows(source, 'postgres');
        await withSqliteFile(tempPath, 'write', async (copy) => {
          await migrateSchema(copy.queries, 'sqlite', version);
          // Index keys are inserted in random order, so use a 32 MB page cache instead of the default 2 MB.
          copy.connection.exec('pragma cache_size = -32000; begin');
          // The migrations gave the copy a site id of its own.
          await copy.queries.deleteFrom('settings').execute();
          await copyRows(rowCounts, createPostgresReader(source), createSqliteInserter(copy), onProgress);
          copy.connection.exec('commit');
          assertRowCounts(rowCounts, await countRows(copy.queries, 'sqlite'));
        });
      }),
  );
}
