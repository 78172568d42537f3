import { sql } from 'kysely';
import { mayBeGenerated } from './0007-game-origin.ts';
import type { Migration } from './migration.ts';

const RENAMED_COLUMNS = {
  maker: 'owner',
  maker_knows: 'owner_knows_answer',
  mark: 'result_to_beat',
  made_at: 'created_at',
  made_uptime: 'created_uptime',
};

/** Gives a challenge's origin, its setting for help and its owner's name their own columns. */
export const separateChallengeFacts: Migration = async (queries) => {
  const alterChallenges = queries.schema.alterTable('challenges');
  for (const [oldName, newName] of Object.entries(RENAMED_COLUMNS))
    await alterChallenges.renameColumn(oldName, newName).execute();
  await alterChallenges.addColumn('owner_name', 'text').execute();
  await alterChallenges
    .addColumn('origin', 'text', (column) => column.notNull().defaultTo('generated'))
    .execute();
  await alterChallenges
    .addColumn('allows_help', 'integer', (column) => column.notNull().defaultTo(1))
    .execute();
  await sql`update challenges set allows_help = 0 where slot = 'challenge-without-help'`.execute(queries);
  await alterChallenges.dropColumn('slot').execute();

  await sql`update challenges set origin = 'shared' where owner_knows_answer = 1`.execute(queries);
  const { rows } = await sql<{ id: string; setup: string }>`select id, setup from challenges
    where kind = 'sudoku' and origin = 'generated'`.execute(queries);
  for (const { id } of rows.filter(({ setup }) => !mayBeGenerated(JSON.parse(setup))))
    await sql`update challenges set origin = 'imported' where id = ${id}`.execute(queries);
};

/**
 * Gives a player's nickname its own column. Release 1.1.0 stored it over the scoreboard name, so a name that is the
 * latest nickname and is on no scoreboard is no longer offered for one.
 */
export const separateNicknames: Migration = async (queries) => {
  await queries.schema.alterTable('players').addColumn('nickname', 'text').execute();
  await sql`update players
    set nickname = (select name from entries where player = players.id order by joined_at desc limit 1)
    where id in (select player from entries)`.execute(queries);
  await sql`update players set name = null
    where name = nickname and not exists (select 1 from scores where scores.name = players.name)`.execute(
    queries,
  );
};
