import type { Database } from '../database/database.ts';
import { markPlayed } from './players.ts';

/** The players' keys. Anyone who has a player's key can sign in as that player in any browser. */
export class KeyRepository {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Returns the key of `playerId`, if the player has one. */
  async findKey(playerId: string): Promise<string | undefined> {
    const query = this.#database.reader.selectFrom('keys').select('key').where('player', '=', playerId);
    return (await query.executeTakeFirst())?.key;
  }

  /** Stores `key` for a player who has none, and returns the key that the player then has. */
  getOrInsert(playerId: string, key: string): Promise<string> {
    return this.#upsertKey(playerId, key, false);
  }

  /** Replaces the key of `playerId` with `key`. The old key no longer signs in. */
  async replace(playerId: string, key: string): Promise<void> {
    await this.#upsertKey(playerId, key, true);
  }

  /** Returns the id of the player who owns `key`. */
  async findPlayerId(key: string): Promise<string | undefined> {
    const query = this.#database.reader.selectFrom('keys').select('player').where('key', '=', key);
    return (await query.executeTakeFirst())?.player;
  }

  /** Stores `key` if the player has none or if `replacesExisting` is true. Returns the player's resulting key. */
  #upsertKey(playerId: string, key: string, replacesExisting: boolean): Promise<string> {
    return this.#database.runTransaction(async (queries) => {
      // The key may have been copied for later use, so its player must not expire within a month as an unplayed one.
      await markPlayed(queries, playerId);
      const row = await queries
        .insertInto('keys')
        .values({ player: playerId, key })
        .onConflict((conflict) =>
          conflict.column('player').doUpdateSet(replacesExisting ? { key } : { player: playerId }),
        )
        .returning('key')
        .executeTakeFirstOrThrow();
      return row.key;
    });
  }
}
