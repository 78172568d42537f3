/** Creates and queries test databases: SQLite, or PostgreSQL if `TEST_ENGINE` is `postgres`. */
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import pg from 'pg';
import { onTestFinished } from 'vitest';
import { createTempDirectory } from './temp-directory.ts';

/**
 * Returns the URL of a new, empty database on the engine under test. The database is deleted after the test.
 * `postgresOptions` is appended to `create database`.
 */
export async function createEmptyDatabase(postgresOptions = '') {
  if (process.env.TEST_ENGINE !== 'postgres') return join(createTempDirectory(), 'data', 'test.db');
  const name = `ninefour_${randomBytes(6).toString('hex')}`;
  await executeSql(process.env.POSTGRES_URL, `create database ${name} ${postgresOptions}`);
  onTestFinished(() => executeSql(process.env.POSTGRES_URL, `drop database ${name} with (force)`));
  return Object.assign(new URL(process.env.POSTGRES_URL), { pathname: name }).href;
}

/** Runs the SQL `statement` on a new connection to `databaseUrl`, bypassing the site. Returns the result rows. */
export async function executeSql(databaseUrl, statement) {
  if (!databaseUrl.startsWith('postgres')) {
    using connection = new DatabaseSync(databaseUrl, { timeout: 5000 });
    return connection
      .prepare(statement)
      .all()
      .map((row) => ({ ...row }));
  }
  const client = new pg.Client(databaseUrl);
  await client.connect();
  return (await client.query(statement).finally(() => client.end())).rows;
}

/** Returns the number of rows in `table` of the database at `databaseUrl`. */
export const countRowsInTable = async (databaseUrl, table) =>
  Number((await executeSql(databaseUrl, `select count(*) as n from ${table}`))[0].n);

/**
 * Makes every `operation` (`insert`, `update` or `delete`) on `table` fail in the database at `databaseUrl`. Returns a function
 * that allows it again.
 */
export async function failWrites(databaseUrl, operation, table) {
  const trigger = `create trigger fail_write before ${operation} on ${table} for each row`;
  if (!databaseUrl.startsWith('postgres')) {
    await executeSql(databaseUrl, `${trigger} begin select raise(abort, 'injected failure'); end`);
    return () => executeSql(databaseUrl, 'drop trigger fail_write');
  }
  await executeSql(
    databaseUrl,
    `create function fail_write() returns trigger language plpgsql as $$ begin raise 'injected failure'; end $$;
    ${trigger} execute function fail_write()`,
  );
  return () => executeSql(databaseUrl, 'drop function fail_write cascade');
}
