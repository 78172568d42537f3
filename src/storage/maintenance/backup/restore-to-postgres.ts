import { sql } from 'kysely';
import type { Queries } from '../../database/database.ts';
import { assertNotForeign } from '../../database/identity.ts';
import { assertUnicodeEncoding, withPostgresConnection } from '../../database/postgres.ts';
import type { SqliteFile } from '../../database/sqlite.ts';
import { countRows, TABLES } from '../../database/tables.ts';
import { migrateSchema } from '../../migrations/migrate.ts';
import { assertRowCounts, type RowCounts } from './backup-file.ts';
import { copyRows, createPostgresInserter, createSqliteReader } from './copy-rows.ts';
import { assertNoPlayers, type RestoreOptions } from './restore-options.ts';

/**
 * Migrates a PostgreSQL database and replaces all its rows with those of `backup`, in one transaction. `backup` has
 * been verified, and has the latest schema version.
 */
export const restoreToPostgres = (
  backup: SqliteFile,
  rowCounts: RowCounts,
  { url, force, onProgress }: RestoreOptions,
): Promise<void> =>
  withPostgresConnection(url, (database) =>
    database.transaction().execute(async (transaction) => {
      await sql`set local statement_timeout = 0`.execute(transaction);
      await assertUnicodeEncoding(transaction);
      await assertNotForeign(transaction, 'postgres');
      if (!force) await assertNoPlayers(transaction, 'postgres');
      await migrateSchema(transaction, 'postgres');
      const tables = sql.join(TABLES.map((table) => sql.table(table)));
      await sql`truncate ${tables}`.execute(transaction);
      await copyRows(rowCounts, createSqliteReader(backup), createPostgresInserter(transaction), onProgress);
      await advanceSequences(transaction);
      assertRowCounts(rowCounts, await countRows(transaction, 'postgres'));
      await sql`analyze ${tables}`.execute(transaction);
    }),
  );

/**
 * Sets each serial column's sequence to the column's maximum. Inserting rows with explicit ids does not advance a
 * sequence, so the next generated id would otherwise be a duplicate.
 */
async function advanceSequences(queries: Queries): Promise<void> {
  const { rows } = await sql<{ table: string; column: string }>`
    select table_name as table, column_name as column from information_schema.columns
    where table_schema = current_schema() and table_name = any(${TABLES}) and column_default like 'nextval(%'
  `.execute(queries);
  for (const { table, column } of rows) {
    await sql`select setval(pg_get_serial_sequence(${table}, ${column}), max(${sql.ref(column)}))
      from ${sql.table(table)}`.execute(queries);
  }
}
