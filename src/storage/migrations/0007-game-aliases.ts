import type { Migration } from './migration.ts';

/** Creates the `game_aliases` table, with which the page of a game that a merge deleted keeps working. */
export const createGameAliasesTable: Migration = async ({ schema }) => {
  await schema
    .createTable('game_aliases')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('game', 'text', (column) => column.notNull().references('games.id').onDelete('cascade'))
    .execute();
  await schema.createIndex('game_aliases_by_game').on('game_aliases').column('game').execute();
};
