/**
 * Operations on a backup, which is one SQLite file with the source database's tables at that database's schema
 * version.
 */

import { existsSync, realpathSync, statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { sql } from 'kysely';
import type { Queries } from '../../database/database.ts';
import { getDatabaseOwner } from '../../database/identity.ts';
import { connectSqlite, type SqliteFile } from '../../database/sqlite.ts';
import { countRows, JSON_COLUMNS, type TableName } from '../../database/tables.ts';
import { checkForeignKeys, getSchemaVersion, migrateSchema } from '../../migrations/migrate.ts';
import { verifyChecksum } from './checksum.ts';
import { readSqliteHeader } from './sqlite-header.ts';

/** Receives the current `stage` of a backup or a restore, and the completed `fraction` of that stage, from 0 to 1. */
export type ProgressListener = (stage: 'Checking' | 'Upgrading' | 'Copying', fraction: number) => void;

/** The row count of each table. */
export type RowCounts = Map<TableName, number>;

/**
 * Opens the SQLite file at `path`, calls `callback` with it, and closes it. With `access` of `read`, creates no file
 * beside it and takes no lock, so nothing else may be writing to it, unless it has a write-ahead log.
 */
export async function withSqliteFile<Result>(
  path: string,
  access: 'read' | 'write',
  callback: (file: SqliteFile) => Promise<Result>,
): Promise<Result> {
  const isImmutable = access === 'read' && !existsSync(`${realpathSync(path)}-wal`);
  const file = connectSqlite(
    isImmutable ? new URL('?immutable=1', pathToFileURL(path)) : path,
    access === 'read',
  );
  return callback(file).finally(() => file.connection.close());
}

/**
 * Writes a snapshot of `source` to the empty file at `targetPath`. Unlike a copy of the pages, it has no remains of
 * deleted rows, and no write-ahead log.
 */
export function copyLiveRows({ connection }: SqliteFile, targetPath: string): void {
  connection.prepare('vacuum into ?').run(targetPath);
}

/**
 * Throws unless the file at `path` is a complete, uncorrupted backup. Returns whether it has a checksum. A file
 * without one, from an older release or copied from a stopped site, gets every other check.
 */
export async function verifyBackup(path: string, onProgress: ProgressListener): Promise<boolean> {
  onProgress('Checking', 0);
  const header = readSqliteHeader(path);
  if (!header) throw new Error('the file is not a backup, which is an SQLite file');
  if (header.hasChecksum) {
    await verifyChecksum(path);
    // SQLite would apply the log's pages, which the checksum does not cover.
    if (existsSync(`${realpathSync(path)}-wal`))
      throw new Error(`${path}-wal is not part of the backup. Move it away`);
    return true;
  }
  // SQLite detects a missing page, but reads the missing end of a page as zeros.
  if (statSync(path).size % header.pageSize !== 0)
    throw new Error('the file is damaged (its last page is incomplete)');
  await withSqliteFile(path, 'read', (backup) => checkContent(backup, onProgress));
  return false;
}

/**
 * Reads every page of a backup and returns its row counts. Throws unless the backup is a consistent Ninefour database
 * whose schema version this release supports.
 */
export async function checkContent(
  { queries }: SqliteFile,
  onProgress: ProgressListener,
): Promise<RowCounts> {
  onProgress('Checking', 0);
  const isOwnFile = (await getDatabaseOwner(queries, 'sqlite')) === 'ninefour';
  const version = isOwnFile && (await getSchemaVersion(queries, 'sqlite'));
  if (!version) throw new Error('the file is not a Ninefour database');

  const actualColumns = await listColumns(queries);
  const missingColumn = (await listColumnsAtVersion(version)).find(
    (column) => !actualColumns.includes(column),
  );
  if (missingColumn) throw new Error(`the file is damaged (the column "${missingColumn}" is missing)`);

  const { rows } = await sql<{ integrity_check: string }>`pragma integrity_check(1)`.execute(queries);
  const [{ integrity_check: integrityResult }] = rows;
  if (integrityResult !== 'ok')
    throw new Error(`the file is damaged (${integrityResult.split('\n').at(-1)})`);
  onProgress('Checking', 0.6);
  await checkForeignKeys(queries);
  for (const column of JSON_COLUMNS.filter((name) => actualColumns.includes(name)))
    await assertValidJson(queries, column);
  return countRows(queries, 'sqlite');
}

/** Throws if a value of `column`, which is written `table.column`, is neither JSON nor null. */
async function assertValidJson(queries: Queries, column: string): Promise<void> {
  const table = sql.table(column.split('.')[0]);
  const query = sql<{
    rowid: number;
  }>`select rowid from ${table} where not json_valid(${sql.ref(column)}) limit 1`;
  const [row] = (await query.execute(queries)).rows;
  if (row) throw new Error(`the file is damaged ("${column}" is not valid JSON in row ${row.rowid})`);
}

/** Lists every column of an SQLite database as `table.column`. */
async function listColumns(queries: Queries): Promise<string[]> {
  const { rows } = await sql<{ name: string }>`select tables.name || '.' || columns.name as name
    from sqlite_master tables, pragma_table_info(tables.name) columns where tables.type = 'table'`.execute(
    queries,
  );
  return rows.map(({ name }) => name);
}

/** Lists the columns of the schema at `version`, by migrating an in-memory database. */
const listColumnsAtVersion = (version: number): Promise<string[]> =>
  withSqliteFile(':memory:', 'write', async ({ queries }) => {
    await migrateSchema(queries, 'sqlite', version);
    return listColumns(queries);
  });

/** Throws unless each table in `expected` has the same row count in `actual`. */
export function assertRowCounts(expected: RowCounts, actual: RowCounts): void {
  for (const [table, count] of expected) {
    if (actual.get(table) !== count)
      throw new Error(`the copy of "${table}" has ${actual.get(table)} rows, expected ${count}`);
  }
}
