import { sql } from 'kysely';
import { SetupError } from '../../core/setup-error.ts';
import type { Engine, Queries } from '../database/database.ts';
import { assertNotForeign, listAppliedMigrations, MIGRATION_TABLE } from '../database/identity.ts';
import { listTables } from '../database/tables.ts';
import { createFirstTables } from './0001-first-tables.ts';
import { splitPlayersFromSessions } from './0002-players.ts';
import { addGameLifecycleColumns } from './0003-game-lifecycle.ts';
import { createPracticeTable } from './0004-practice.ts';
import { createChallengeTables } from './0005-challenges.ts';
import { createPlayerKeysTable } from './0006-keys.ts';
import { separateFacts } from './0007-separate-facts.ts';
import type { Migration } from './migration.ts';

/** Every migration, in order, keyed by the name under which a database records it. Add new migrations at the end. */
const MIGRATIONS: Record<string, Migration> = {
  '0001-first-tables': createFirstTables,
  '0002-players': splitPlayersFromSessions,
  '0003-game-lifecycle': addGameLifecycleColumns,
  '0004-practice': createPracticeTable,
  '0005-challenges': createChallengeTables,
  '0006-keys': createPlayerKeysTable,
  '0007-separate-facts': separateFacts,
};

const MIGRATION_NAMES = Object.keys(MIGRATIONS);

/** The key of the PostgreSQL advisory lock for migrations. The value is arbitrary, but all servers must share it. */
const ADVISORY_LOCK_KEY = 94_94_94_94;

/** The reason why a command that does not create a database fails where there is none. */
export const NO_DATABASE_MESSAGE =
  'no Ninefour database was found. Give this command the DATABASE_URL that the server uses';

/**
 * Returns the number of applied migrations, which is 0 for an empty database. Throws if the database belongs to
 * another program or is from a newer release.
 */
export async function getSchemaVersion(queries: Queries, engine: Engine): Promise<number> {
  await assertNotForeign(queries, engine);
  if (!(await listTables(queries, engine)).includes(MIGRATION_TABLE)) return 0;
  const names = await listAppliedMigrations(queries);
  if (names.every((name) => MIGRATION_NAMES.includes(name))) return names.length;
  throw new SetupError(
    'The database is from a newer release of Ninefour, and was left untouched. Upgrade to use it.',
  );
}

/** The schema version that this release requires. */
export const LATEST_SCHEMA_VERSION = MIGRATION_NAMES.length;

/** Throws unless the database has the latest schema. A `SchemaPreparer` for the commands that must not migrate. */
export async function assertLatestSchema(queries: Queries, engine: Engine): Promise<false> {
  const version = await getSchemaVersion(queries, engine);
  if (version === LATEST_SCHEMA_VERSION) return false;
  throw new Error(
    version
      ? 'the database is from an older release, and was left untouched. Restart the site to upgrade it'
      : NO_DATABASE_MESSAGE,
  );
}

/**
 * Migrates `database` to `targetVersion` in one transaction, so that an interruption leaves it unchanged. If
 * `database` is a transaction, uses that one. Returns whether an older release's data was upgraded.
 */
export async function migrateSchema(
  database: Queries,
  engine: Engine,
  targetVersion = LATEST_SCHEMA_VERSION,
): Promise<boolean> {
  // Take no lock if no migration is pending, so that a server can start while the database is locked or full.
  const initialVersion = await getSchemaVersion(database, engine);
  if (initialVersion >= targetVersion) return false;

  const applyMigrations = async (queries: Queries) => {
    if (engine === 'postgres') {
      // The advisory lock serializes servers that start together. On SQLite, the transaction's write lock does that.
      await sql`set local statement_timeout = 0`.execute(queries);
      await sql`select pg_advisory_xact_lock(${ADVISORY_LOCK_KEY})`.execute(queries);
    }
    await queries.schema
      .createTable(MIGRATION_TABLE)
      .ifNotExists()
      .addColumn('name', 'varchar(255)', (column) => column.notNull().primaryKey())
      .addColumn('timestamp', 'varchar(255)', (column) => column.notNull())
      .execute();
    for (const name of MIGRATION_NAMES.slice(await getSchemaVersion(queries, engine), targetVersion)) {
      await MIGRATIONS[name](queries, engine);
      await sql`insert into ${sql.table(MIGRATION_TABLE)} values (${name}, ${new Date().toISOString()})`.execute(
        queries,
      );
    }
    if (engine === 'sqlite') await checkForeignKeys(queries);
  };
  await (database.isTransaction
    ? applyMigrations(database)
    : database.transaction().execute(applyMigrations));
  return initialVersion > 0;
}

/** Throws if any row of an SQLite database violates a foreign key. */
export async function checkForeignKeys(queries: Queries): Promise<void> {
  const query = sql<{ table: string; parent: string }>`select * from pragma_foreign_key_check limit 1`;
  const [violation] = (await query.execute(queries)).rows;
  if (violation)
    throw new Error(`a row of "${violation.table}" references a missing row of "${violation.parent}"`);
}
