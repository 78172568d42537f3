import { type RawBuilder, type SqlBool, sql } from 'kysely';
import { DAY_MS } from '../../core/dates.ts';
import { BATCH_SIZE, repeatWithDelay } from '../database/batches.ts';
import type { Database } from '../database/database.ts';
import { CHALLENGE_LIFETIME_MS } from '../repositories/challenges.ts';
import { PLAYER_LIFETIME_MS, UNPLAYED_LIFETIME_MS } from '../repositories/players.ts';
import { drainRetiredPlayers, retirePlayer } from '../repositories/retired-players.ts';
import { UPTIME_MS_SQL } from '../repositories/uptime.ts';

/** Selects the expired rows of one table. An index supports each `condition`. */
interface ExpiryRule {
  table: 'games' | 'players' | 'challenges' | 'link_codes';
  condition: RawBuilder<SqlBool>;
  batchSize: number;
}

/** Returns the rules that select the rows which have expired at the timestamp `now`. */
const buildExpiryRules = (now: number): ExpiryRule[] => [
  { table: 'link_codes', condition: sql`expires_at <= ${now}`, batchSize: BATCH_SIZE },
  {
    table: 'games',
    condition: sql`expires_at < ${now}`,
    batchSize: BATCH_SIZE,
  },
  {
    table: 'players',
    condition: sql`played = 0 and retired = 0 and seen_at < ${now - UNPLAYED_LIFETIME_MS - DAY_MS}`,
    batchSize: BATCH_SIZE,
  },
  // The system clock may be wrong, so this rule also requires enough uptime to have passed. Its batch size is 1 because
  // each deletion cascades to many rows.
  {
    table: 'challenges',
    condition: sql`created_uptime <= ${UPTIME_MS_SQL} - ${CHALLENGE_LIFETIME_MS} and created_at <= ${now - CHALLENGE_LIFETIME_MS}`,
    batchSize: 1,
  },
];

/**
 * Tests `condition` on a row that has been selected by id. On PostgreSQL a row may be updated between the select and the
 * write. The `case` stops the query planner from scanning the condition's whole index for every batch.
 */
const recheckCondition = (condition: RawBuilder<SqlBool>) =>
  sql<SqlBool>`case when ${condition} then true else false end`;

/**
 * Deletes link codes, unplayed games and players, old challenges, and players who have not visited for a year. Then
 * completes any interrupted deletion or merge, and reclaims the free space. Returns the number of expired rows. Stops
 * early if `signal` is aborted.
 */
export async function deleteExpiredRows(
  database: Database,
  now: number,
  signal?: AbortSignal,
): Promise<number> {
  let deletedRowCount = 0;
  for (const { table, condition, batchSize } of buildExpiryRules(now)) {
    await repeatWithDelay(async () => {
      const { numDeletedRows } = await database.runWrite((queries) =>
        queries
          .deleteFrom(table)
          .where('id', 'in', queries.selectFrom(table).select('id').where(condition).limit(batchSize))
          .where(recheckCondition(condition))
          .executeTakeFirstOrThrow(),
      );
      deletedRowCount += Number(numDeletedRows);
      return numDeletedRows > 0;
    }, signal);
  }
  await repeatWithDelay(async () => {
    const isRetired = await retireInactivePlayer(database, now);
    deletedRowCount += Number(isRetired);
    return isRetired;
  }, signal);
  await drainRetiredPlayers(database, signal);
  await repeatWithDelay(database.reclaimFreePages, signal);
  return deletedRowCount;
}

/**
 * Retires one player who has played, and has not visited for `PLAYER_LIFETIME_MS` both by the timestamp `now` and in
 * uptime, since the system clock may be wrong. Returns whether there was such a player.
 */
function retireInactivePlayer(database: Database, now: number): Promise<boolean> {
  const condition = sql<SqlBool>`played = 1 and seen_uptime < ${UPTIME_MS_SQL} - ${PLAYER_LIFETIME_MS}
    and seen_at < ${now - PLAYER_LIFETIME_MS} and retired = 0`;
  return database.runTransaction(async (queries) => {
    const player = await queries
      .updateTable('players')
      .set({ retired: 1 })
      .where('id', 'in', queries.selectFrom('players').select('id').where(condition).limit(1))
      .where(recheckCondition(condition))
      .returning('id')
      .executeTakeFirst();
    if (player) await retirePlayer(queries, player.id, null);
    return player !== undefined;
  });
}
