import type { Clock } from '../../core/dates.ts';
import type { Database } from '../database/database.ts';

/** Long enough to fetch the other device, and short enough that a link which is left on a screen is soon useless. */
export const LINK_CODE_LIFETIME_MS = 10 * 60_000;

/** The codes of sign-in links. Unlike a key, a code signs in only once, so a browser's history may hold it. */
export class LinkCodeRepository {
  readonly #database: Database;
  readonly #now: Clock;

  constructor(database: Database, now: Clock) {
    this.#database = database;
    this.#now = now;
  }

  /** Stores `code` for `playerId`, valid for `LINK_CODE_LIFETIME_MS`. */
  async insert(playerId: string, code: string): Promise<void> {
    const row = { id: code, player: playerId, expires_at: this.#now() + LINK_CODE_LIFETIME_MS };
    await this.#database.runWrite((queries) => queries.insertInto('link_codes').values(row).execute());
  }

  /** Returns the id of the player who owns `code`, unless the code has been used or has expired. */
  async findPlayerId(code: string): Promise<string | undefined> {
    const query = this.#database.reader.selectFrom('link_codes').select('player').where('id', '=', code);
    return (await query.where('expires_at', '>', this.#now()).executeTakeFirst())?.player;
  }

  /** Deletes `code`, if it exists. */
  async delete(code: string): Promise<void> {
    await this.#database.runWrite((queries) =>
      queries.deleteFrom('link_codes').where('id', '=', code).execute(),
    );
  }

  /** Deletes every code of `playerId`. */
  async deleteByPlayer(playerId: string): Promise<void> {
    await this.#database.runWrite((queries) =>
      queries.deleteFrom('link_codes').where('player', '=', playerId).execute(),
    );
  }
}
