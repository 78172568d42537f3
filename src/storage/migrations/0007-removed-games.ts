import type { Migration } from './migration.ts';

/** Adds `games.removed`. Both engines add a column with a constant default without rewriting any row. */
export const addRemovedColumn: Migration = async ({ schema }) => {
  await schema
    .alterTable('games')
    .addColumn('removed', 'integer', (column) => column.notNull().defaultTo(0))
    .execute();
};
