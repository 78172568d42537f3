/** Gives each fact about a game its own column, in one pass over the `games` table. */

import { sql } from 'kysely';
import type { Queries } from '../database/database.ts';
import { convertGameRow, type NewGameRow, type OldGameRow } from './0007-game-row.ts';
import type { Migration } from './migration.ts';

/** The number of games that one statement updates. */
const BATCH_SIZE = 500;

/** The columns that take a new name, and whose values `convertGameRow` then converts. */
const RENAMED_COLUMNS = {
  slot: 'mode',
  shelf: 'status',
  touched_at: 'last_played_at',
  won_at: 'ended_at',
  on_its_day: 'counts_for_streak',
  receipts: 'idempotency',
};

/** The definition of each added column. A default exists only because adding a `not null` column needs one. */
const ADDED_COLUMNS = {
  origin: "text not null default 'generated'",
  allows_help: 'integer not null default 1',
  listed: 'integer not null default 0',
  created_at: 'bigint not null default 0',
  expires_at: 'bigint',
  play_time_ms: 'bigint',
  race_time_ms: 'bigint',
};

/** The columns of `NewGameRow` that hold text. All others hold integers. */
const TEXT_COLUMNS = ['id', 'mode', 'origin', 'status', 'idempotency', 'state'];

const OLD_INDEXES = ['games_shelved', 'games_won', 'games_daily', 'games_to_sweep'];

const NEW_INDEXES = {
  games_unfinished: "(player, last_played_at, opened_at) where listed = 1 and status = 'playing'",
  games_finished: "(player, last_played_at, opened_at) where listed = 1 and status <> 'playing'",
  games_won: '(player, category, helped, origin, result) where result is not null',
  games_daily: '(player, kind, day, result, counts_for_streak) where day is not null',
  games_expiring: '(expires_at) where expires_at is not null',
};

/** Changes the columns and indexes of `games`, and converts every row. Needs `challenges.origin`. */
export const separateGameFacts: Migration = async (queries) => {
  const runSql = (statement: string) => sql.raw(statement).execute(queries);
  for (const name of OLD_INDEXES) await runSql(`drop index ${name}`);
  for (const [oldName, newName] of Object.entries(RENAMED_COLUMNS))
    await runSql(`alter table games rename column ${oldName} to ${newName}`);
  for (const [name, definition] of Object.entries(ADDED_COLUMNS))
    await runSql(`alter table games add column ${name} ${definition}`);

  // The two challenge modes become one, in which a player's identities must be unique.
  await runSql(`update games set identity = id where mode = 'challenge-without-help' and exists (
    select 1 from games other
    where (other.player, other.identity, other.kind, other.mode) = (games.player, games.identity, games.kind, 'challenge'))`);
  for (let lastId: string | undefined = ''; lastId !== undefined;)
    lastId = await convertBatch(queries, lastId);

  for (const [name, definition] of Object.entries(NEW_INDEXES))
    await runSql(`create index ${name} on games ${definition}`);
};

/** Converts the next games after the id `lastId`. Returns the last id that it converted, or undefined if none. */
async function convertBatch(queries: Queries, lastId: string): Promise<string | undefined> {
  const { rows } = await sql<OldGameRow>`
    select id, kind, mode as slot, status as shelf, day, played, result, opened_at, begun_at,
      last_played_at as touched_at, ended_at as won_at, counts_for_streak as on_its_day, idempotency as receipts, state,
      (select joined_at from entries where game = games.id) as joined_at,
      (select origin from challenges where id = (select challenge from entries where game = games.id)) as challenge_origin
    from games where id > ${lastId} order by id limit ${sql.lit(BATCH_SIZE)}`.execute(queries);
  if (!rows.length) return undefined;

  const newRows = rows.map(convertGameRow);
  const columns = Object.keys(newRows[0]) as (keyof NewGameRow)[];
  const assignments = columns.flatMap((column) => {
    if (column === 'id') return [];
    if (column === 'state') return 'state = coalesce(changed.state, games.state)';
    return `${column} = cast(changed.${column} as ${TEXT_COLUMNS.includes(column) ? 'text' : 'bigint'})`;
  });
  const tuples = newRows.map((row) => sql`(${sql.join(columns.map((column) => row[column]))})`);
  await sql`with changed (${sql.raw(columns.join())}) as (values ${sql.join(tuples)})
    update games set ${sql.raw(assignments.join())} from changed where games.id = changed.id`.execute(
    queries,
  );
  return rows.at(-1)?.id;
}
