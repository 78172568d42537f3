import { sql } from 'kysely';
import type { Migration } from './migration.ts';

/** Adds `players.retired` and `players.successor`, with which a deletion or a merge can span several transactions. */
export const addRetirementColumns: Migration = async (queries) => {
  await sql`alter table players add column retired integer not null default 0`.execute(queries);
  await sql`alter table players add column successor text`.execute(queries);
  await sql`create index players_retired on players (successor) where retired = 1`.execute(queries);
};
