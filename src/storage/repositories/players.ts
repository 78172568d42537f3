import { randomBytes } from 'node:crypto';
import { sql } from 'kysely';
import { type Clock, DAY_MS } from '../../core/dates.ts';
import type { Database, Queries } from '../database/database.ts';
import { PlayerDeletedError } from '../database/errors.ts';
import { prepareLookup, prepareQuery } from '../database/prepared-queries.ts';
import { drainPlayer, retirePlayer } from './retired-players.ts';
import { UPTIME_MS_SQL } from './uptime.ts';

/** How long a player is kept after their latest visit: a year, plus a day because visits are recorded once a day. */
export const PLAYER_LIFETIME_MS = 366 * DAY_MS;

/**
 * How long an unplayed game is kept after its latest view, and so also a player who has played nothing. It is short
 * because crawlers open pages and never play. But without scripts, digits that were typed into an open page reach the
 * server only when Save is pressed, which may be after a holiday.
 */
export const UNPLAYED_LIFETIME_MS = 30 * DAY_MS;

/** Bounds `players.merged_tags`. A tag matters only while a page or a pending move of the merged player exists. */
const MAX_MERGED_TAGS = 50;

/** The names that a player last entered, which are offered as defaults. Neither is ever used in place of the other. */
interface PlayerNames {
  /** The name for a public scoreboard. */
  name: string | null;
  /** The name in a challenge's results table. */
  nickname: string | null;
}

const lookupNames = prepareLookup((queries, playerId: string) =>
  queries.selectFrom('players').select(['name', 'nickname']).where('id', '=', playerId),
);

/** Locks a player's row with a no-op update, which works on both engines. */
const lockPlayerRow = prepareQuery((queries, playerId: string) =>
  queries
    .updateTable('players')
    .set({ played: sql.ref('played') })
    .where('id', '=', playerId)
    .where('retired', '=', sql.lit(0)),
);

/**
 * Locks the row of `playerId` until the transaction ends, or throws `PlayerDeletedError` if the player is deleted or
 * retired. Deleting a player locks that row before the player's other rows. So a transaction that writes several of
 * them must call this first, to avoid a deadlock.
 */
export async function lockPlayer(queries: Queries, playerId: string): Promise<void> {
  if (!(await lockPlayerRow(queries, playerId)).numAffectedRows) throw new PlayerDeletedError();
}

/** Marks `playerId` as having data worth keeping for `PLAYER_LIFETIME_MS`. Locks and throws like `lockPlayer`. */
export async function markPlayed(queries: Queries, playerId: string): Promise<void> {
  const update = queries
    .updateTable('players')
    .set({ played: 1 })
    .where('id', '=', playerId)
    .where('retired', '=', 0);
  if (!(await update.executeTakeFirstOrThrow()).numUpdatedRows) throw new PlayerDeletedError();
}

/** The stored players. Deleting a player also deletes their games and sessions, but not their scoreboard results. */
export class PlayerRepository {
  readonly #database: Database;
  readonly #now: Clock;

  constructor(database: Database, now: Clock) {
    this.#database = database;
    this.#now = now;
  }

  /**
   * Inserts a player and returns the id. If a player was created with `visitorToken` within `tokenLifetimeMs`, returns
   * that player instead.
   */
  async create(visitorToken: string | null = null, tokenLifetimeMs = 0): Promise<string> {
    const playerId = randomBytes(12).toString('base64url');
    const row = await this.#database.runWrite((queries) =>
      queries
        .insertInto('players')
        .values({ id: playerId, visitor: visitorToken, seen_at: this.#now(), seen_uptime: UPTIME_MS_SQL })
        .onConflict((conflict) =>
          conflict
            .column('visitor')
            .where('visitor', 'is not', null)
            .doUpdateSet({ visitor: visitorToken })
            .where('players.seen_at', '>', this.#now() - tokenLifetimeMs),
        )
        .returning('id')
        .executeTakeFirst(),
    );
    // No row means that the token has expired, so create a player without it.
    return row?.id ?? this.create();
  }

  /** Records a visit by `playerId` now, which postpones the player's expiry and clears their visitor token. */
  async recordVisit(playerId: string): Promise<void> {
    const columns = { seen_at: this.#now(), seen_uptime: UPTIME_MS_SQL, visitor: null };
    await this.#database.runWrite((queries) =>
      queries.updateTable('players').set(columns).where('id', '=', playerId).execute(),
    );
  }

  /** Returns the names that `playerId` last entered. */
  async getNames(playerId: string): Promise<PlayerNames> {
    return (await lookupNames(this.#database, playerId)) ?? { name: null, nickname: null };
  }

  /** Stores `names` as the defaults of `playerId`. */
  async setNames(playerId: string, names: Partial<PlayerNames>): Promise<void> {
    await this.#database.runWrite((queries) =>
      queries.updateTable('players').set(names).where('id', '=', playerId).execute(),
    );
  }

  /** Marks `playerId` as having data worth keeping for `PLAYER_LIFETIME_MS`. */
  markPlayed(playerId: string): Promise<void> {
    return this.#database.runWrite((queries) => markPlayed(queries, playerId));
  }

  /** Locks the row of `playerId`, as `lockPlayer` does. Call this only on the `Storage` of a transaction. */
  lock(playerId: string): Promise<void> {
    return this.#database.runWrite((queries) => lockPlayer(queries, playerId));
  }

  /** Lists the tags of the players who were merged into `playerId`, oldest first. */
  async listMergedTags(playerId: string): Promise<string[]> {
    const query = this.#database.reader
      .selectFrom('players')
      .select('merged_tags')
      .where('id', '=', playerId);
    return (await query.executeTakeFirst())?.merged_tags.match(/\S+/g) ?? [];
  }

  /**
   * Retires the player `sourceId`, whose tag is `sourceTag`, with `targetId` as successor. Marks the target as played,
   * adds the source's tags to its merged tags, and gives it the source's names where it has none. Must run in a
   * transaction that has locked both.
   */
  async merge(sourceId: string, targetId: string, sourceTag: string): Promise<void> {
    const [source, target] = [await this.getNames(sourceId), await this.getNames(targetId)];
    const names = { name: target.name ?? source.name, nickname: target.nickname ?? source.nickname };
    const tags = [
      ...(await this.listMergedTags(targetId)),
      ...(await this.listMergedTags(sourceId)),
      sourceTag,
    ];
    const columns = { ...names, played: 1, merged_tags: tags.slice(-MAX_MERGED_TAGS).join(' ') };
    await this.#database.runTransaction(async (queries) => {
      await queries.updateTable('players').set(columns).where('id', '=', targetId).execute();
      await retirePlayer(queries, sourceId, targetId);
    });
  }

  /** Deletes the player `playerId`, with all their games and sessions. Throws like `lockPlayer`. */
  async delete(playerId: string): Promise<void> {
    await this.#database.runTransaction(async (queries) => {
      await lockPlayer(queries, playerId);
      await retirePlayer(queries, playerId, null);
    });
    await this.drain(playerId);
  }

  /**
   * Deletes or moves the remaining games of `playerId`, if that player is retired. Call this outside any transaction.
   * It never rejects, since the retirement has been committed: the next expiry run resumes the work, and logs an error
   * that persists.
   */
  async drain(playerId: string): Promise<void> {
    await drainPlayer(this.#database, playerId).catch(() => {});
  }
}
