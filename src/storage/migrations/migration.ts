import type { Kysely } from 'kysely';
import type { Engine } from '../database/database.ts';

/**
 * One change to the schema. A migration runs in a transaction and, on SQLite, with foreign keys off, so that
 * dropping a table to rebuild it does not cascade. A released migration must never change.
 */
// biome-ignore lint/suspicious/noExplicitAny: `Schema` describes the latest tables, not those that a migration starts from.
export type Migration = (queries: Kysely<any>, engine: Engine) => Promise<void>;
