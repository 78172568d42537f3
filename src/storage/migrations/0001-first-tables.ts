import { sql } from 'kysely';
import type { Migration } from './migration.ts';

/** Creates the tables of release 1.0.0. */
export const createFirstTables: Migration = async ({ schema }, engine) => {
  await schema
    .createTable('settings')
    .addColumn('name', 'text', (column) => column.primaryKey())
    .addColumn('value', 'text', (column) => column.notNull())
    .execute();

  await schema
    .createTable('sessions')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('player', 'text', (column) => column.notNull().unique())
    .addColumn('data', 'text', (column) => column.notNull())
    .addColumn('seen_at', 'bigint', (column) => column.notNull())
    .addColumn('played', 'integer', (column) => column.notNull().defaultTo(0))
    .execute();
  await schema.createIndex('sessions_to_sweep').on('sessions').columns(['played', 'seen_at']).execute();

  await schema
    .createTable('games')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('player', 'text', (column) =>
      column.notNull().references('sessions.player').onDelete('cascade'),
    )
    .addColumn('kind', 'text', (column) => column.notNull())
    .addColumn('slot', 'text', (column) => column.notNull())
    .addColumn('identity', 'text', (column) => column.notNull())
    .addColumn('version', 'integer', (column) => column.notNull())
    .addColumn('opened_at', 'bigint', (column) => column.notNull())
    .addColumn('touched_at', 'bigint', (column) => column.notNull())
    .addColumn('played', 'integer', (column) => column.notNull())
    .addColumn('shelf', 'text')
    .addColumn('category', 'text', (column) => column.notNull())
    .addColumn('helped', 'integer', (column) => column.notNull())
    .addColumn('result', 'integer')
    .addColumn('day', 'integer')
    .addColumn('state', 'text', (column) => column.notNull())
    .addUniqueConstraint('games_once', ['player', 'identity', 'kind', 'slot'])
    .execute();
  const buildGamesIndex = (name: string, columns: string[]) =>
    schema.createIndex(name).on('games').columns(columns);
  await buildGamesIndex('games_current', ['player', 'kind', 'slot', 'opened_at']).execute();
  await buildGamesIndex('games_shelved', ['player', 'shelf', 'opened_at']).execute();
  await buildGamesIndex('games_won', ['player', 'category', 'helped', 'result'])
    .where('result', 'is not', null)
    .execute();
  await buildGamesIndex('games_daily', ['player', 'kind', 'day', 'result'])
    .where('day', 'is not', null)
    .execute();
  await buildGamesIndex('games_to_sweep', ['touched_at']).where(sql.ref('played'), '=', 0).execute();

  await schema
    .createTable('scores')
    .addColumn('id', engine === 'sqlite' ? 'integer' : 'serial', (column) =>
      engine === 'sqlite' ? column.primaryKey().autoIncrement() : column.primaryKey(),
    )
    .addColumn('rules', 'text', (column) => column.notNull())
    .addColumn('name', 'text', (column) => column.notNull())
    .addColumn('guesses', 'integer', (column) => column.notNull())
    .addColumn('won_at', 'bigint', (column) => column.notNull())
    .addColumn('day', 'integer', (column) => column.notNull())
    .execute();
  await schema.createIndex('scores_ever').on('scores').columns(['rules', 'guesses', 'won_at']).execute();
  await schema
    .createIndex('scores_daily')
    .on('scores')
    .columns(['rules', 'day', 'guesses', 'won_at'])
    .execute();

  await schema.createIndex('scores_named').on('scores').column('name').execute();

  await schema
    .createTable('dailies')
    .addColumn('day', 'integer', (column) => column.notNull())
    .addColumn('kind', 'text', (column) => column.notNull())
    .addColumn('content', 'text', (column) => column.notNull())
    .addPrimaryKeyConstraint('dailies_key', ['day', 'kind'])
    .execute();
};
