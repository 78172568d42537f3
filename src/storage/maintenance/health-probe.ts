import { randomBytes } from 'node:crypto';
import { sql } from 'kysely';
import type { Database } from '../database/database.ts';

/** The size of the test write. It exceeds that of a move, so a disk that passes the check has space for moves. */
const PROBE_BYTES = 16_384;

/**
 * The number of games to read on each side of a random id. Ids are random, so these rows are spread over the file.
 */
const SAMPLE_ROW_COUNT = 8;

/** Throws unless games can be read and a move could be saved now. */
export async function probeDatabase({ reader, runWrite, runTransaction }: Database): Promise<void> {
  const randomId = randomBytes(10).toString('hex');
  const sampleQuery = reader
    .selectFrom('games')
    .select(sql`length(state)`.as('length'))
    .limit(sql.lit(SAMPLE_ROW_COUNT));
  await sampleQuery.where('id', '>=', randomId).orderBy('id').execute();
  await sampleQuery.where('id', '<', randomId).orderBy('id', 'desc').execute();

  // Test writes too, because reads still succeed while the database is locked or full.
  const value = randomBytes(PROBE_BYTES / 2).toString('hex');
  await runTransaction(async (queries) => {
    // These statements match no row, but fail if their table is locked.
    for (const table of ['players', 'sessions', 'games'] as const) {
      await queries.deleteFrom(table).where('id', '=', '').execute();
    }
    await queries
      .insertInto('settings')
      .values({ name: 'probe', value })
      .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
      .execute();
  });
  await runWrite((queries) => queries.deleteFrom('settings').where('name', '=', 'probe').execute());
}
