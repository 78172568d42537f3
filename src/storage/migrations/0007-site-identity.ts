import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { APPLICATION_ID } from '../database/identity.ts';
import type { Migration } from './migration.ts';

/** Gives the site a random id, and marks an SQLite file as Ninefour's. */
export const addSiteIdentity: Migration = async (queries, engine) => {
  await queries.insertInto('settings').values({ name: 'site-id', value: randomUUID() }).execute();
  if (engine === 'sqlite') await sql`pragma application_id = ${sql.lit(APPLICATION_ID)}`.execute(queries);
};
