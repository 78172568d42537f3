import type { Migration } from './migration.ts';

/** Creates the `link_codes` table, which holds the single-use codes of sign-in links. */
export const createLinkCodesTable: Migration = async ({ schema }) => {
  await schema
    .createTable('link_codes')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('player', 'text', (column) => column.notNull().references('players.id').onDelete('cascade'))
    .addColumn('expires_at', 'bigint', (column) => column.notNull())
    .execute();
  await schema.createIndex('link_codes_by_player').on('link_codes').column('player').execute();
  await schema.createIndex('link_codes_by_expiry').on('link_codes').column('expires_at').execute();
};
