/** The PostgreSQL implementation of `Database`. */

import { Kysely, PostgresDialect, type PostgresPoolClient, sql } from 'kysely';
import pg from 'pg';
import type { Database, Queries, SchemaPreparer, Writer } from './database.ts';
import { DatabaseReplacedError, isDeadlockError } from './errors.ts';
import { createGameSwapper } from './game-swap.ts';
import { FINGERPRINT_SQL } from './identity.ts';
import { createBatchRowFinder, createBatchSwapper } from './postgres-batching.ts';
import type { Schema } from './schema.ts';

/** How long a request waits for a connection or a statement, including its locks, before it fails. */
const DATABASE_TIMEOUT_MS = 3000;

/** The maximum number of connections that one server opens directly to PostgreSQL. */
const POOL_SIZE = 10;

/** The maximum number of connections through a pooler. Three servers and a command fit PgBouncer's default of 20. */
const POOLED_POOL_SIZE = 6;

/**
 * Returns the SQL that sets the timeouts for `scope`: the connection, or the current transaction. The idle timeout
 * stops a frozen Ninefour server from holding row locks that other servers need. PgBouncer rejects these settings as
 * startup parameters.
 */
const buildTimeoutsSql = (scope: 'session' | 'local') =>
  `set ${scope} statement_timeout = ${DATABASE_TIMEOUT_MS}; set ${scope} idle_in_transaction_session_timeout = ${DATABASE_TIMEOUT_MS * 2}`;

/** Runs `callback` on a dedicated connection to `url` that has no timeouts, for a long task such as a migration. */
export function withPostgresConnection<Result>(
  url: string,
  callback: (queries: Queries) => Promise<Result>,
): Promise<Result> {
  const queries = createConnectionPool(url, { max: 1 });
  return callback(queries).finally(() => queries.destroy());
}

/** Throws unless the database can store every character. `SQL_ASCII` can, because it does not convert text. */
export async function assertUnicodeEncoding(queries: Queries): Promise<void> {
  const { rows } = await sql<{ server_encoding: string }>`show server_encoding`.execute(queries);
  const [{ server_encoding: encoding }] = rows;
  if (encoding === 'UTF8' || encoding === 'SQL_ASCII') return;
  throw new Error(
    `its encoding is ${encoding}, which cannot store every name. Use a UTF8 database: "ninefour backup" and "ninefour restore" move a site`,
  );
}

/**
 * Returns whether `url` is that of a connection pooler, such as PgBouncer. At connection, a pooler reports a process
 * id of its own instead of that of PostgreSQL's backend.
 */
async function isConnectionPooler(url: string): Promise<boolean> {
  let reportedPid: unknown;
  const onConnect = (client: object) => {
    reportedPid = 'processID' in client && client.processID;
  };
  await using queries = createConnectionPool(url, { max: 1, onConnect });
  const { rows } = await sql<{ pid: number }>`select pg_backend_pid() as pid`.execute(queries);
  return rows[0].pid !== reportedPid;
}

/** Runs `prepareSchema` on the PostgreSQL database at `url`, and opens it for serving requests. */
export async function openPostgres(url: string, prepareSchema: SchemaPreparer): Promise<Database> {
  const expectedFingerprint = await withPostgresConnection(url, async (queries) => {
    await assertUnicodeEncoding(queries);
    await prepareSchema(queries, 'postgres');
    return (await sql.raw<{ fingerprint: string }>(FINGERPRINT_SQL).execute(queries)).rows[0].fingerprint;
  });
  // A pooler may pass a connection on to another client, so there the timeouts are set only within transactions.
  const isPooled = await isConnectionPooler(url);
  const beginSql = ['begin', ...(isPooled ? [buildTimeoutsSql('local')] : []), FINGERPRINT_SQL].join('; ');

  /** Begins a transaction and checks the fingerprint in one round trip. */
  const beginTransaction = async (client: pg.PoolClient) => {
    // A query of several statements returns one result for each.
    const results = (await client.query(beginSql)) as unknown as pg.QueryResult[];
    if (results.at(-1)?.rows[0].fingerprint !== expectedFingerprint) throw new DatabaseReplacedError();
    return results[0];
  };
  const poolOptions: pg.PoolConfig = {
    max: isPooled ? POOLED_POOL_SIZE : POOL_SIZE,
    onConnect: isPooled ? undefined : (client) => client.query(buildTimeoutsSql('session')),
    // A client-side timeout, for a database server that does not respond at all.
    query_timeout: DATABASE_TIMEOUT_MS + 1000,
  };
  const reader = createConnectionPool(url, poolOptions, beginTransaction);
  const runWrite = withDeadlockRetry((callback) => callback(reader));
  return {
    reader,
    findRow: createBatchRowFinder(reader),
    swapGame: createBatchSwapper(reader, createGameSwapper(runWrite)),
    runWrite,
    runTransaction: withDeadlockRetry((callback) => reader.transaction().execute(callback)),
    // PostgreSQL's autovacuum reclaims free space.
    reclaimFreePages: async () => false,
  };
}

/**
 * Wraps `runWrite` so that it retries once after a deadlock. Expiry locks games without first locking their player,
 * so it can deadlock with the deletion of that player, and PostgreSQL then rolls back one of the two.
 */
const withDeadlockRetry =
  (runWrite: Writer): Writer =>
  (callback) =>
    runWrite(callback).catch((error) =>
      isDeadlockError(error) ? runWrite(callback) : Promise.reject(error),
    );

/** Runs on `client` in place of the statement `begin`. */
type TransactionStarter = (client: pg.PoolClient) => Promise<pg.QueryResult>;

/** Returns a Kysely instance on a new pool of connections to `url`. */
function createConnectionPool(
  url: string,
  options: pg.PoolConfig,
  beginTransaction?: TransactionStarter,
): Queries {
  // Parse `bigint` columns as numbers instead of strings. Every timestamp and count is far below 2^53.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    ...options,
    connectionString: normalizeSslMode(url),
    types,
    connectionTimeoutMillis: DATABASE_TIMEOUT_MS,
    keepAlive: true,
  });
  // An `error` event without a listener would terminate the process. Ignoring the event is safe: the pool replaces a
  // broken connection, and any query on that connection rejects.
  const ignoreError = () => {};
  pool.on('error', ignoreError).on('connect', (client) => client.on('error', ignoreError));
  const wrappedPool = {
    options: pool.options,
    connect: async () => wrapPoolClient(await pool.connect(), beginTransaction),
    end: () => pool.end(),
  };
  return new Kysely<Schema>({ dialect: new PostgresDialect({ pool: wrappedPool }) });
}

/**
 * Replaces the `sslmode` values in `url` that `pg` treats as `verify-full`, since `pg` prints a long warning for
 * them.
 */
const normalizeSslMode = (url: string): string =>
  url.includes('uselibpqcompat=true')
    ? url
    : url.replace(/(?<=[?&]sslmode=)(prefer|require|verify-ca)(?=&|$)/, 'verify-full');

/**
 * Wraps `client` so that it is destroyed on release if a query failed without a response from the server. Such a
 * connection may be hung, or inside a transaction that will never commit. Kysely would otherwise return it to the
 * pool, and later moves on it would not be saved.
 */
function wrapPoolClient(client: pg.PoolClient, beginTransaction?: TransactionStarter): PostgresPoolClient {
  let connectionError: Error | undefined;
  const runQuery = async (text: string, values: unknown[]) => {
    if (connectionError) throw connectionError;
    const isBegin = beginTransaction && text === 'begin';
    try {
      return await (isBegin ? beginTransaction(client) : client.query(text, values));
    } catch (error) {
      // Kysely does not roll back a transaction that failed to begin, so that connection is destroyed too.
      if (isBegin || !(error instanceof pg.DatabaseError)) connectionError = error as Error;
      throw error;
    }
  };
  // The cast omits the overload for cursors in Kysely's type, which this project does not use.
  return {
    query: runQuery as unknown as PostgresPoolClient['query'],
    release: () => client.release(connectionError),
  };
}
