/**
 * A round trip to PostgreSQL costs far more than reading or updating a row by its key. So the lookups of one query,
 * and the game swaps, that are requested in one turn of the event loop are sent as one statement. Without this,
 * PostgreSQL's throughput falls by more than half. No result is cached, so each sees every server's commits.
 */

import { setImmediate } from 'node:timers/promises';
import { CompiledQuery, sql } from 'kysely';
import type { GameSwapper, Queries, QueryBuilder, QueryValue, RowFinder } from './database.ts';
import { isOutageError } from './errors.ts';

/**
 * Returns a function that adds its values to the next batch, and resolves to their result row, if there is one.
 * `statement` takes one array for each value, and gives each row the 1-based `batch_index` of its request.
 */
function createBatcher(queries: Queries, statement: string) {
  let openBatch: { requests: QueryValue[][]; rowsByIndex: Promise<Map<number, object>> } | undefined;

  async function sendBatch(requests: QueryValue[][]): Promise<Map<number, object>> {
    await setImmediate();
    openBatch = undefined;
    return executeBatch(requests);
  }

  async function executeBatch(requests: QueryValue[][]): Promise<Map<number, object>> {
    const arrays = requests[0].map((_, index) => requests.map((values) => values[index]));
    const { rows } = await queries.executeQuery<{ batch_index: number }>(
      CompiledQuery.raw(statement, arrays),
    );
    return new Map(rows.map(({ batch_index, ...row }) => [batch_index, row]));
  }

  return async (values: QueryValue[]): Promise<object | undefined> => {
    if (!openBatch) {
      const requests: QueryValue[][] = [];
      openBatch = { requests, rowsByIndex: sendBatch(requests) };
    }
    const { requests, rowsByIndex } = openBatch;
    const batchIndex = requests.push(values);
    try {
      return (await rowsByIndex).get(batchIndex);
    } catch (error) {
      if (isOutageError(error) || requests.length === 1) throw error;
      // Retry each request alone, so that a value that PostgreSQL rejects fails only its own request.
      return (await executeBatch([values])).get(1);
    }
  };
}

/** Returns the SQL that runs the query of `build` for each request of a batch. `sampleValues` gives the types. */
function buildBatchLookup<Values extends QueryValue[]>(
  queries: Queries,
  build: QueryBuilder<Values, unknown>,
  sampleValues: Values,
): string {
  const columns = sampleValues.map((_, index) => sql.raw(`value${index}`));
  const arrays = sampleValues.map((value, index) =>
    sql.raw(`$${index + 1}::${typeof value === 'number' ? 'bigint' : 'text'}[]`),
  );
  // The builder receives column references in place of values, which it passes on to Kysely unchanged.
  const query = build(queries, ...(columns.map((column) => sql`request.${column}`) as unknown as Values));
  const statement = sql`select request.batch_index, found.*
    from unnest(${sql.join(arrays)}) with ordinality request (${sql.join(columns)}, batch_index),
    lateral (select * from ${query} candidates limit 1) found`.compile(queries);
  if (statement.parameters.length)
    throw new Error(`A lookup must write its constants with sql.lit: ${statement.sql}`);
  return statement.sql;
}

/** Returns a `RowFinder` that batches the lookups of each query. */
export function createBatchRowFinder(queries: Queries): RowFinder {
  const batchers = new Map<object, ReturnType<typeof createBatcher>>();
  return ({ build }, values) => {
    const addToBatch = batchers.getOrInsertComputed(build, () =>
      createBatcher(queries, buildBatchLookup(queries, build, values)),
    );
    return addToBatch(values) as Promise<never>;
  };
}

/** Skips a game whose row is locked, so that a batch cannot deadlock and no player waits for another's lock. */
const BATCH_SWAP = `update games
  set revision = games.revision + 1, version = request.version,
    idempotency = request.idempotency, state = request.state, progress = request.progress
  from unnest($1::text[], $2::bigint[], $3::bigint[], $4::text[], $5::text[], $6::text[])
    with ordinality request (id, revision, version, idempotency, state, progress, batch_index),
  lateral (select id from games where id = request.id for no key update skip locked) unlocked
  where games.id = unlocked.id and games.revision = request.revision
  returning request.batch_index`;

/**
 * Returns a `GameSwapper` whose swaps share a round trip and a commit. A swap that the batch did not apply is retried
 * with `swapSingleGame`, which waits for the row lock, and so distinguishes a conflict from a row that was only locked.
 */
export function createBatchSwapper(queries: Queries, swapSingleGame: GameSwapper): GameSwapper {
  const addToBatch = createBatcher(queries, BATCH_SWAP);
  return async (swap) => (await addToBatch(swap)) !== undefined || swapSingleGame(swap);
}
