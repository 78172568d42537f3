import { sql } from 'kysely';
import type { Migration } from './migration.ts';

/**
 * Adds `practice.learnt`, which earlier releases derived from the current streak. It is also set where the counts
 * prove an earlier streak of three: `n` wrong answers separate at most `n + 1` streaks, so if more than `2 * (n + 1)`
 * answers were correct, one of those streaks was longer than two.
 */
export const addLearntColumn: Migration = async (queries) => {
  await queries.schema
    .alterTable('practice')
    .addColumn('learnt', 'integer', (column) => column.notNull().defaultTo(0))
    .execute();
  await sql`update practice set learnt = 1 where streak >= 3 or solved > 2 * (tried - solved + 1)`.execute(
    queries,
  );
};
