import type { Migration } from './migration.ts';

/**
 * Creates the tables of challenges and participants, and the columns of `games` that a challenge's standings need.
 */
export const createChallengeTables: Migration = async ({ schema }) => {
  const alterGames = schema.alterTable('games');
  await alterGames.addColumn('won_at', 'bigint').execute();
  await alterGames.addColumn('progress', 'text', (column) => column.notNull().defaultTo('{}')).execute();

  await schema
    .createTable('challenges')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('maker', 'text', (column) => column.notNull().references('players.id').onDelete('cascade'))
    .addColumn('form_key', 'text')
    .addColumn('kind', 'text', (column) => column.notNull())
    .addColumn('slot', 'text', (column) => column.notNull())
    .addColumn('category', 'text', (column) => column.notNull())
    .addColumn('maker_knows', 'integer', (column) => column.notNull())
    .addColumn('mark', 'text')
    .addColumn('joined', 'integer', (column) => column.notNull().defaultTo(0))
    .addColumn('closed', 'integer', (column) => column.notNull().defaultTo(0))
    .addColumn('made_at', 'bigint', (column) => column.notNull())
    .addColumn('made_uptime', 'bigint', (column) => column.notNull())
    .addColumn('setup', 'text', (column) => column.notNull())
    .execute();
  await schema.createIndex('challenges_of_maker').on('challenges').column('maker').execute();
  await schema.createIndex('challenges_by_age').on('challenges').column('made_uptime').execute();

  await schema
    .createTable('entries')
    .addColumn('game', 'text', (column) => column.primaryKey().references('games.id').onDelete('cascade'))
    .addColumn('challenge', 'text', (column) =>
      column.notNull().references('challenges.id').onDelete('cascade'),
    )
    .addColumn('player', 'text', (column) => column.notNull().references('players.id').onDelete('cascade'))
    .addColumn('number', 'integer', (column) => column.notNull())
    .addColumn('name', 'text', (column) => column.notNull())
    .addColumn('joined_at', 'bigint', (column) => column.notNull())
    .addColumn('removed', 'integer', (column) => column.notNull().defaultTo(0))
    .execute();
  const buildUniqueIndex = (name: string) => schema.createIndex(name).unique().on('entries');
  await buildUniqueIndex('entries_of_challenge').columns(['challenge', 'number']).execute();
  await buildUniqueIndex('entries_of_player').columns(['player', 'challenge']).execute();
};
