/**
 * Runs the single-row lookups that are requested in one turn of the event loop together. They share one read
 * transaction, whose file locks cost more than a lookup. Under load the requests then also advance in step, so each
 * stage's code stays in the processor's cache. No result is cached, so each sees every server's commits.
 */

import type { DatabaseSync, SQLInputValue, StatementSync } from 'node:sqlite';
import type { CompiledQuery } from 'kysely';
import type { Queries, RowFinder } from './database.ts';

/** Bounds the time for which one batch, and the requests that it resumes, hold the event loop. */
const MAX_BATCH_SIZE = 32;

/** A queued lookup, with the functions that settle its promise. */
interface PendingLookup {
  query: CompiledQuery;
  resolve: (row: never) => void;
  reject: (error: unknown) => void;
}

/** A prepared statement that returns arrays, with its column names and a row in which every column is null. */
interface RowStatement {
  statement: StatementSync;
  columns: string[];
  emptyRow: object;
}

/** Returns a `RowFinder` that batches lookups on `connection`, which `queries` also uses. */
export function createSqliteRowFinder(connection: DatabaseSync, queries: Queries): RowFinder {
  const statementsBySql = new Map<string, RowStatement>();
  const queue: PendingLookup[] = [];

  function prepareRowStatement(sql: string): RowStatement {
    const statement = connection.prepare(sql, { returnArrays: true });
    const columns = statement.columns().map(({ name }) => name);
    return { statement, columns, emptyRow: Object.fromEntries(columns.map((column) => [column, null])) };
  }

  /** Calls the driver directly, since Kysely's promises and the driver's row objects would cost more than the lookup. */
  function readRow({ sql, parameters }: CompiledQuery): object | undefined {
    const { statement, columns, emptyRow } = statementsBySql.getOrInsertComputed(sql, prepareRowStatement);
    const values = statement.get(...(parameters as SQLInputValue[]));
    if (!values) return undefined;
    // V8 turns an object into a slow hash table if many computed keys are added to it, so copy one that has them all.
    const row: Record<string, unknown> = { ...emptyRow };
    for (let index = 0; index < columns.length; index++) row[columns[index]] = values[index];
    return row;
  }

  function runBatch(): void {
    const batch = queue.splice(0, MAX_BATCH_SIZE);
    // All requests share one connection, so a direct read would see another request's uncommitted writes. Kysely waits
    // for the commit. It also reports a closed connection.
    if (!connection.isOpen || connection.isTransaction) {
      for (const { query, resolve, reject } of batch)
        queries.executeQuery(query).then(({ rows }) => resolve(rows[0] as never), reject);
      return;
    }
    connection.exec('begin');
    for (const { query, resolve, reject } of batch) {
      try {
        resolve(readRow(query) as never);
      } catch (error) {
        reject(error);
      }
    }
    // After some errors SQLite has rolled back already.
    if (connection.isTransaction) connection.exec('rollback');
  }

  return ({ compile }, values) =>
    new Promise((resolve, reject) => {
      // Each `MAX_BATCH_SIZE` queued lookups have one scheduled run.
      if (queue.push({ query: compile(queries, values), resolve, reject }) % MAX_BATCH_SIZE === 1)
        setImmediate(runBatch);
    });
}
