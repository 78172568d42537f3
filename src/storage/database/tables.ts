import { sql } from 'kysely';
import type { Engine, Queries } from './database.ts';
import type { Schema } from './schema.ts';

/**
 * Every data table, each listed after the tables that it references. Backup and restore copy and check these
 * tables, whatever their columns. A test compares this list with the tables that the migrations create.
 */
export const TABLES = [
  'settings',
  'players',
  'sessions',
  'keys',
  'link_codes',
  'games',
  'game_aliases',
  'practice',
  'scores',
  'dailies',
  'challenges',
  'entries',
] as const satisfies (keyof Schema)[];

/** The name of one of `TABLES`. */
export type TableName = (typeof TABLES)[number];

/** The columns that hold JSON in any release, whose syntax a backup's check covers. */
export const JSON_COLUMNS = [
  'sessions.data',
  'games.state',
  'games.receipts',
  'games.idempotency',
  'games.progress',
  'practice.exercise',
  'dailies.content',
  'challenges.setup',
  'challenges.mark',
  'challenges.result_to_beat',
];

/**
 * The query that lists tables. On PostgreSQL it ignores other schemas, where other programs may use the same names,
 * and the tables of extensions, which a provider may install in every new database.
 */
const LIST_TABLES_SQL = {
  sqlite: sql<{
    name: string;
  }>`select name from sqlite_master where type = 'table' and name not like 'sqlite%'`,
  postgres: sql<{
    name: string;
  }>`select relname as name from pg_class join pg_namespace on pg_namespace.oid = relnamespace
    where nspname = current_schema() and relkind in ('r', 'p') and not exists (
      select from pg_depend where classid = 'pg_class'::regclass and objid = pg_class.oid and deptype = 'e')`,
};

/** Lists the names of the tables that exist in the database. */
export const listTables = async (queries: Queries, engine: Engine): Promise<string[]> =>
  (await LIST_TABLES_SQL[engine].execute(queries)).rows.map(({ name }) => name);

/** Returns the row count of each of `TABLES`. Omits the tables that an older release's database does not have. */
export async function countRows(queries: Queries, engine: Engine): Promise<Map<TableName, number>> {
  const existingTables = await listTables(queries, engine);
  const rowCounts = new Map<TableName, number>();
  for (const table of TABLES.filter((name) => existingTables.includes(name))) {
    const { rows } = await sql<{ count: number }>`select count(*) as count from ${sql.table(table)}`.execute(
      queries,
    );
    rowCounts.set(table, rows[0].count);
  }
  return rowCounts;
}
