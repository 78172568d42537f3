import { sql } from 'kysely';
import type { Migration } from './migration.ts';

/**
 * Extracts the player's name from a session's JSON. On PostgreSQL only the name is parsed as JSON, because
 * PostgreSQL rejects a JSON document that contains a NUL character anywhere.
 */
const SESSION_NAME_SQL = {
  sqlite: sql`data ->> 'name'`,
  postgres: sql`substring(data from '"name":("(?:[^"\\\\]|\\\\.)*")')::json #>> '{}'`,
};

/**
 * Creates the `players` table, so that a player can have several sessions. In release 1.0.0 a session was a player.
 */
export const splitPlayersFromSessions: Migration = async (queries, engine) => {
  const { schema } = queries;
  await schema.createTable('old_sessions').as(queries.selectFrom('sessions').selectAll()).execute();

  if (engine === 'sqlite') {
    // SQLite cannot alter a foreign key, but updates it when its target is renamed. These renames make `games.player`
    // reference `players (id)`, and the table is then created afresh.
    await schema.alterTable('sessions').renameTo('players').execute();
    await schema.alterTable('players').renameColumn('id', 'session').execute();
    await schema.alterTable('players').renameColumn('player', 'id').execute();
    await schema.dropTable('players').execute();
  } else {
    await schema.dropTable('sessions').cascade().execute();
  }

  await schema
    .createTable('players')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('played', 'integer', (column) => column.notNull().defaultTo(0))
    .addColumn('name', 'text')
    .addColumn('seen_at', 'bigint', (column) => column.notNull())
    .addColumn('seen_uptime', 'bigint', (column) => column.notNull().defaultTo(0))
    .addColumn('visitor', 'text')
    .execute();
  await sql`insert into players (id, played, name, seen_at)
    select player, played, ${SESSION_NAME_SQL[engine]}, seen_at from old_sessions order by player`.execute(
    queries,
  );
  const buildPlayersIndex = (name: string, column: string) =>
    schema.createIndex(name).on('players').column(column);
  await buildPlayersIndex('players_unplayed', 'seen_at').where(sql.ref('played'), '=', 0).execute();
  await buildPlayersIndex('players_played', 'seen_uptime').where(sql.ref('played'), '=', 1).execute();
  await buildPlayersIndex('players_visitor', 'visitor').unique().where('visitor', 'is not', null).execute();

  await schema
    .createTable('sessions')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('player', 'text', (column) => column.notNull().references('players.id').onDelete('cascade'))
    .addColumn('data', 'text', (column) => column.notNull())
    .execute();
  // Discard the rest of each session's data: the day of its latest visit, and a flash message, which is stale after
  // an upgrade.
  await sql`insert into sessions select id, player, '{}' from old_sessions order by id`.execute(queries);
  await schema.createIndex('sessions_of_player').on('sessions').column('player').execute();
  await schema.dropTable('old_sessions').execute();

  if (engine === 'postgres') {
    await schema
      .alterTable('games')
      .addForeignKeyConstraint('games_player_fkey', ['player'], 'players', ['id'])
      .onDelete('cascade')
      .execute();
  }
};
