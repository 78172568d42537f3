/**
 * The site's total uptime, measured with a monotonic clock. A player or a challenge expires only when both the
 * uptime and the system clock show that its lifetime has passed, so a wrong system date cannot delete it.
 */

import { sql } from 'kysely';
import type { Database } from '../database/database.ts';

/** An SQL expression for the stored uptime, in milliseconds. */
export const UPTIME_MS_SQL = sql<number>`coalesce((select cast(value as bigint) from settings where name = 'uptime'), 0)`;

/** Adds one server's running time to the stored uptime. */
export class UptimeCounter {
  readonly #database: Database;
  /** The stored uptime minus this server's monotonic clock, as of the previous update. */
  #offsetMs?: number;

  constructor(database: Database) {
    this.#database = database;
  }

  /**
   * Adds the time since the previous call to the stored uptime. `monotonicMs` is the current value of a monotonic
   * clock. A server only raises the total to its own count, so time in which several servers ran is counted once.
   */
  async recordElapsedTime(monotonicMs: number): Promise<void> {
    const { storedMs } = await this.#database.reader
      .selectNoFrom(UPTIME_MS_SQL.as('storedMs'))
      .executeTakeFirstOrThrow();
    this.#offsetMs = Math.max(this.#offsetMs ?? -Infinity, storedMs - monotonicMs);
    const totalMs = Math.floor(this.#offsetMs + monotonicMs);
    if (totalMs <= storedMs) return;
    await this.#database.runWrite((queries) =>
      queries
        .insertInto('settings')
        .values({ name: 'uptime', value: String(totalMs) })
        .onConflict((conflict) =>
          conflict
            .column('name')
            .doUpdateSet({ value: String(totalMs) })
            .where(UPTIME_MS_SQL, '<', totalMs),
        )
        .execute(),
    );
  }
}
