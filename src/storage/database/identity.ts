/** Determines which program a database belongs to, and which site it holds. Every function here only reads. */

import { sql } from 'kysely';
import type { Engine, Queries } from './database.ts';
import { listTables } from './tables.ts';

/** The `application_id` in the header of Ninefour's SQLite files: "9Fou" in ASCII. Before release 2.0.0 it was 0. */
export const APPLICATION_ID = 0x39_46_6f_75;

/**
 * The schema cookie (`pragma schema_version`) of a backup that ends in a checksum: "9Bak" in ASCII. SQLite resets
 * this field when it copies a database. So, unlike an `application_id`, it is not inherited by a database that any
 * release restores from the backup, nor by that database's own backups.
 */
export const BACKUP_SCHEMA_COOKIE = 0x39_42_61_6b;

/** The table that records the applied migrations. Its name and columns are those that release 1.0.0 used. */
export const MIGRATION_TABLE = 'kysely_migration';

/** The reason for rejecting an SQLite file that is not Ninefour's. */
export const FOREIGN_FILE_MESSAGE = 'the file is another program’s database, and was left untouched';

/** The program whose data is in an SQLite file or a PostgreSQL schema. */
export type DatabaseOwner = 'none' | 'ninefour' | 'other';

/** Returns the value of the SQLite pragma `name`. */
async function readPragma(queries: Queries, name: string): Promise<unknown> {
  const { rows } = await sql<Record<string, unknown>>`pragma ${sql.raw(name)}`.execute(queries);
  return rows[0][name];
}

/** Lists the names in `MIGRATION_TABLE`, which must exist. */
export async function listAppliedMigrations(queries: Queries): Promise<string[]> {
  // Another program's table of this name may have other columns.
  const { rows } = await sql<{ name: string }>`select * from ${sql.table(MIGRATION_TABLE)}`.execute(queries);
  return rows.map(({ name }) => name);
}

/**
 * Returns the owner of the database. A PostgreSQL schema, and an SQLite file from before release 2.0.0, have no
 * `application_id`, so they are recognized by Ninefour's first migration and a table that it creates.
 */
export async function getDatabaseOwner(queries: Queries, engine: Engine): Promise<DatabaseOwner> {
  const applicationId = engine === 'sqlite' && (await readPragma(queries, 'application_id'));
  if (applicationId) return applicationId === APPLICATION_ID ? 'ninefour' : 'other';
  const tables = await listTables(queries, engine);
  const migrations = tables.includes(MIGRATION_TABLE) ? await listAppliedMigrations(queries) : [];
  if (migrations.includes('0001-first-tables') && tables.includes('dailies')) return 'ninefour';
  // An interrupted first start of release 1.0.0 leaves only the migrator's own tables.
  return migrations.length || tables.some((table) => !table.startsWith(MIGRATION_TABLE)) ? 'other' : 'none';
}

/** Throws if the database belongs to another program. */
export async function assertNotForeign(queries: Queries, engine: Engine): Promise<void> {
  if ((await getDatabaseOwner(queries, engine)) !== 'other') return;
  throw new Error(
    engine === 'sqlite'
      ? FOREIGN_FILE_MESSAGE
      : 'the schema has another program’s tables, and was left untouched. Use an empty database or schema',
  );
}

/** Throws if an SQLite file that is about to be written is a backup, whose checksum any write would invalidate. */
export async function assertNotBackup(queries: Queries): Promise<void> {
  if ((await readPragma(queries, 'schema_version')) !== BACKUP_SCHEMA_COOKIE) return;
  // A backup that an older release has served directly is now a database, and has a write-ahead log.
  if ((await readPragma(queries, 'journal_mode')) === 'wal') return;
  throw new Error(
    'the file is a backup, and was left untouched. Set DATABASE_URL to another path, and run "ninefour restore"',
  );
}

/** The stored settings that distinguish one site from another. */
export interface SiteIdentity {
  /** Absent before release 2.0.0. */
  siteId?: string;
  /** Absent if the site has always had `SESSION_SECRET`. */
  sessionSecret?: string;
}

/** Returns the identity of the site in a Ninefour database of any release. */
export async function readSiteIdentity(queries: Queries): Promise<SiteIdentity> {
  const rows = await queries.selectFrom('settings').selectAll().execute();
  const findValue = (name: string) => rows.find((row) => row.name === name)?.value;
  return { siteId: findValue('site-id'), sessionSecret: findValue('session-secret') };
}

/**
 * Returns whether `first` and `second` may be one site. An older release's data gets a new site id each time that it
 * is migrated, so an equal session secret also counts, even an absent one if there are no two ids to compare.
 */
export function isSameSite(first: SiteIdentity, second: SiteIdentity): boolean {
  const hasSameSecret = first.sessionSecret === second.sessionSecret;
  if (!first.siteId || !second.siteId) return hasSameSecret;
  return first.siteId === second.siteId || (hasSameSecret && first.sessionSecret !== undefined);
}

/**
 * Selects a `fingerprint` of the schema version and the site id. It changes when a newer release migrates the
 * database or another site's backup is restored to it, after which a running server must not write.
 */
export const FINGERPRINT_SQL = `select (select count(*) from ${MIGRATION_TABLE}) || ':' ||
  (select value from settings where name = 'site-id') as fingerprint`;
