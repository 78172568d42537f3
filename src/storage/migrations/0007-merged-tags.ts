import type { Migration } from './migration.ts';

/** Adds `players.merged_tags`, with which the pages of a merged player keep working. */
export const addMergedTagsColumn: Migration = async ({ schema }) => {
  await schema
    .alterTable('players')
    .addColumn('merged_tags', 'text', (column) => column.notNull().defaultTo(''))
    .execute();
};
