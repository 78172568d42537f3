/** Copies rows between SQLite and PostgreSQL in batches, so that memory use does not grow with the database. */

import type { SQLOutputValue } from 'node:sqlite';
import { sql } from 'kysely';
import type { Queries } from '../../database/database.ts';
import type { SqliteFile } from '../../database/sqlite.ts';
import type { TableName } from '../../database/tables.ts';
import type { ProgressListener, RowCounts } from './backup-file.ts';

type Row = Record<string, SQLOutputValue>;

/** Yields the rows of `table` in batches. */
type BatchReader = (table: TableName) => AsyncIterable<Row[]> | Iterable<Row[]>;

/** Inserts `rows` into `table`. */
type BatchInserter = (table: TableName, rows: Row[]) => unknown;

/**
 * Large enough that round trips cost little, and small enough that a batch of the largest games uses little memory.
 */
const BATCH_SIZE = 200;

/** Copies every table in `rowCounts`, in the map's order, from `readBatches` to `insertBatch`. */
export async function copyRows(
  rowCounts: RowCounts,
  readBatches: BatchReader,
  insertBatch: BatchInserter,
  onProgress: ProgressListener,
): Promise<void> {
  const totalRowCount = [...rowCounts.values()].reduce((sum, count) => sum + count, 0);
  let copiedRowCount = 0;
  for (const table of rowCounts.keys()) {
    for await (const rows of readBatches(table)) {
      await insertBatch(table, rows);
      copiedRowCount += rows.length;
      onProgress('Copying', copiedRowCount / totalRowCount);
    }
  }
}

/** Returns a `BatchReader` that reads through a PostgreSQL cursor, which exists only within `transaction`. */
export const createPostgresReader = (transaction: Queries): BatchReader =>
  async function* (table) {
    await sql`declare batches no scroll cursor for select * from ${sql.table(table)}`.execute(transaction);
    for (;;) {
      const { rows } = await sql<Row>`fetch ${sql.lit(BATCH_SIZE)} from batches`.execute(transaction);
      if (!rows.length) break;
      yield rows;
    }
    await sql`close batches`.execute(transaction);
  };

/** Returns a `BatchInserter` that sends each batch as JSON, whose keys PostgreSQL matches to column names. */
export const createPostgresInserter =
  (queries: Queries): BatchInserter =>
  (tableName, rows) => {
    const table = sql.table(tableName);
    return sql`insert into ${table} select * from json_populate_recordset(null::${table}, ${JSON.stringify(rows)})`.execute(
      queries,
    );
  };

/** Returns a `BatchReader` that reads an SQLite table in rowid order, with one query for each batch. */
export const createSqliteReader = ({ connection }: SqliteFile): BatchReader =>
  function* (table) {
    const selectBatch = connection.prepare(
      `select rowid as _position, * from "${table}" where rowid > ? order by rowid limit ${BATCH_SIZE}`,
    );
    for (
      let rows = selectBatch.all(0);
      rows.length;
      rows = selectBatch.all(rows[rows.length - 1]._position)
    ) {
      yield rows.map(({ _position, ...row }) => row);
    }
  };

/** Returns a `BatchInserter` that runs one SQLite statement for each row. */
export const createSqliteInserter =
  ({ connection }: SqliteFile): BatchInserter =>
  (table, rows) => {
    const columns = Object.keys(rows[0]).map((column) => `"${column}"`);
    const statement = connection.prepare(
      `insert into "${table}" (${columns}) values (${columns.map(() => '?')})`,
    );
    for (const row of rows) statement.run(...Object.values(row));
  };
