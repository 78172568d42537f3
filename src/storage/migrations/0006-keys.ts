import type { Migration } from './migration.ts';

/** Creates the `keys` table, which holds the key with which a player signs in on another browser. */
export const createPlayerKeysTable: Migration = async ({ schema }) => {
  await schema
    .createTable('keys')
    .addColumn('player', 'text', (column) => column.primaryKey().references('players.id').onDelete('cascade'))
    .addColumn('key', 'text', (column) => column.notNull().unique())
    .execute();
};
