import type { Migration } from './migration.ts';

/** Creates the `practice` table, which holds a player's statistics and current exercise for each technique. */
export const createPracticeTable: Migration = async ({ schema }) => {
  await schema
    .createTable('practice')
    .addColumn('player', 'text', (column) => column.notNull().references('players.id').onDelete('cascade'))
    .addColumn('technique', 'text', (column) => column.notNull())
    .addColumn('tried', 'integer', (column) => column.notNull())
    .addColumn('solved', 'integer', (column) => column.notNull())
    .addColumn('streak', 'integer', (column) => column.notNull())
    .addColumn('exercise', 'text', (column) => column.notNull())
    .addPrimaryKeyConstraint('practice_key', ['player', 'technique'])
    .execute();
};
