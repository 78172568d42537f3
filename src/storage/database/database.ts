/** The interface that both database engines implement. */

import type { Compilable, CompiledQuery, Kysely } from 'kysely';
import type { Schema } from './schema.ts';

/**
 * Migrates the schema to the latest version, or throws. Resolves to whether it upgraded an older release's data. An
 * engine calls this while opening a database, before it writes anything.
 */
export type SchemaPreparer = (queries: Queries, engine: Engine) => Promise<boolean>;

/** A supported database engine. */
export type Engine = 'sqlite' | 'postgres';

/** The Kysely instance that builds and runs queries, on either the database or a transaction. */
export type Queries = Kysely<Schema>;

/** Runs `callback`, which writes, and resolves once it is durably committed. May run it again after a rollback. */
export type Writer = <Result>(callback: (queries: Queries) => Promise<Result>) => Promise<Result>;

/** A parameter value of a precompiled query. */
export type QueryValue = string | number;

/** Builds a query from its parameter `values`. See `prepared-queries.ts`. */
export type QueryBuilder<Values extends QueryValue[], Row> = (
  queries: Queries,
  ...values: Values
) => Compilable<Row>;

/** Reads the first row that a precompiled query returns for `values`. */
export type RowFinder = <Values extends QueryValue[], Row>(
  rowLookup: {
    build: QueryBuilder<Values, Row>;
    compile: (queries: Queries, values: Values) => CompiledQuery<Row>;
  },
  values: Values,
) => Promise<Row | undefined>;

/** The parameters of a compare-and-swap on a game: its id, its expected revision, and its new column values. */
export type GameSwap = [
  id: string,
  revision: number,
  version: number,
  idempotency: string,
  state: string,
  progress: string,
];

/** Applies `swap` if the game still has the expected revision, and returns whether it did. */
export type GameSwapper = (swap: GameSwap) => Promise<boolean>;

/** An open database. Each engine implements these members, so that all other queries are written once for both. */
export interface Database {
  /** Runs queries that only read. */
  reader: Queries;
  /** Reads a single row by the engine's fastest method. */
  findRow: RowFinder;
  /** Saves a move by the engine's fastest method. */
  swapGame: GameSwapper;
  /** Runs a single statement that writes. */
  runWrite: Writer;
  /** Runs several statements atomically. */
  runTransaction: Writer;
  /** Returns a few free pages to the file system, and resolves to whether any were returned. */
  reclaimFreePages: () => Promise<boolean>;
}
