import { createWriteStream, existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { isPostgresUrl } from '../../database/database-url.ts';
import type { SqliteFile } from '../../database/sqlite.ts';
import { countRows } from '../../database/tables.ts';
import { getSchemaVersion, LATEST_SCHEMA_VERSION, migrateSchema } from '../../migrations/migrate.ts';
import { copyLiveRows, type RowCounts, verifyBackup, withSqliteFile } from './backup-file.ts';
import { resolveLinks } from './file-system.ts';
import type { RestoreOptions } from './restore-options.ts';
import { restoreToPostgres } from './restore-to-postgres.ts';
import { restoreToSqlite } from './restore-to-sqlite.ts';
import { withTempFile } from './temp-file.ts';

/** The outcome of `restoreBackup`. */
interface RestoreResult {
  rowCounts: RowCounts;
  /** The path to which a damaged SQLite database was renamed. */
  damagedPath?: string;
}

/**
 * Replaces the database at `options.url` with the backup in `source`, a file path or a stream, in one transaction.
 * The backup is only read. Before the database is modified, the backup is verified and, if it is from an older
 * release, a temporary copy of it is migrated.
 */
export async function restoreBackup(
  source: string | Readable,
  options: RestoreOptions,
): Promise<RestoreResult> {
  if (typeof source === 'string') return restoreFromFile(source, options);
  return withTempFile(selectTempDirectory(options.url), async (tempPath) => {
    await pipeline(source, createWriteStream(tempPath));
    return restoreFromFile(tempPath, options);
  });
}

/** Returns the directory of an SQLite database, whose disk is the most likely to have space, or else the system's. */
function selectTempDirectory(url: string): string {
  const directory = !isPostgresUrl(url) && dirname(resolveLinks(url));
  return directory && existsSync(directory) ? directory : tmpdir();
}

/** Does what `restoreBackup` does, for the file at `path`. */
async function restoreFromFile(path: string, options: RestoreOptions): Promise<RestoreResult> {
  const { url, onProgress } = options;
  if (!existsSync(path)) throw new Error('there is no such file');
  if (!isPostgresUrl(url) && resolveLinks(url) === resolveLinks(path))
    throw new Error("the file is the site's own database");
  const hasChecksum = await verifyBackup(path, onProgress);

  const restoreFrom = async (backup: SqliteFile): Promise<RestoreResult> => {
    const rowCounts = await countRows(backup.queries, 'sqlite');
    if (!isPostgresUrl(url)) return { rowCounts, damagedPath: await restoreToSqlite(backup, options) };
    await restoreToPostgres(backup, rowCounts, options);
    return { rowCounts };
  };
  return withSqliteFile(path, 'read', async (backup) => {
    const version = await getSchemaVersion(backup.queries, 'sqlite');
    if (hasChecksum && version === LATEST_SCHEMA_VERSION) return restoreFrom(backup);

    return withTempFile(selectTempDirectory(url), (tempPath) => {
      onProgress('Upgrading', 0);
      copyLiveRows(backup, tempPath);
      return withSqliteFile(tempPath, 'write', async (upgraded) => {
        await migrateSchema(upgraded.queries, 'sqlite');
        return restoreFrom(upgraded);
      });
    });
  });
}
