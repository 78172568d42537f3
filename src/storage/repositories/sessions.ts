import type { Database } from '../database/database.ts';
import { prepareLookup } from '../database/prepared-queries.ts';
import { parseJson, serializeJson } from '../formats/codec.ts';
import { type SessionState, sessionCodec } from '../formats/session.ts';
import { lockPlayer } from './players.ts';

const lookupById = prepareLookup((queries, sessionId: string) =>
  queries.selectFrom('sessions').select(['player', 'data']).where('id', '=', sessionId),
);

/** The stored sessions, one for each browser of a player. Deleting a player deletes their sessions. */
export class SessionRepository {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Returns the state and the player id of the session `sessionId`. */
  async findById(sessionId: string): Promise<(SessionState & { playerId: string }) | undefined> {
    const row = await lookupById(this.#database, sessionId);
    return row && { ...parseJson(sessionCodec, row.data), playerId: row.player };
  }

  /** Inserts the session `sessionId` for `playerId`. Throws `PlayerDeletedError` if that player is deleted or retired. */
  async create(sessionId: string, playerId: string, state: SessionState): Promise<void> {
    await this.#database.runTransaction(async (queries) => {
      await lockPlayer(queries, playerId);
      await queries
        .insertInto('sessions')
        .values({ id: sessionId, player: playerId, data: serializeJson(sessionCodec, state) })
        .execute();
    });
  }

  /** Replaces the state of the session `sessionId`. Does nothing if the session has been deleted. */
  async update(sessionId: string, state: SessionState): Promise<void> {
    await this.#database.runWrite((queries) =>
      queries
        .updateTable('sessions')
        .set({ data: serializeJson(sessionCodec, state) })
        .where('id', '=', sessionId)
        .execute(),
    );
  }

  /** Counts the sessions of `playerId`, which is their number of signed-in browsers. */
  async countByPlayer(playerId: string): Promise<number> {
    const query = this.#database.reader.selectFrom('sessions').where('player', '=', playerId);
    return (await query.select(({ fn }) => fn.countAll<number>().as('count')).executeTakeFirstOrThrow())
      .count;
  }

  /** Deletes the session `sessionId`, but not its player. */
  async delete(sessionId: string): Promise<void> {
    const row = await lookupById(this.#database, sessionId);
    if (row) await this.#deleteSessions(row.player, '=', sessionId);
  }

  /** Deletes every session of `playerId` except `keptSessionId`. */
  deleteOthers(playerId: string, keptSessionId: string): Promise<void> {
    return this.#deleteSessions(playerId, '!=', keptSessionId);
  }

  /** Deletes the sessions of `playerId` whose id equals `sessionId` or, if `operator` is `!=`, differs from it. */
  async #deleteSessions(playerId: string, operator: '=' | '!=', sessionId: string): Promise<void> {
    await this.#database.runTransaction(async (queries) => {
      // Clear the visitor token, so that a visitor cookie cannot sign a browser in again. This also locks the player.
      await queries.updateTable('players').set({ visitor: null }).where('id', '=', playerId).execute();
      await queries
        .deleteFrom('sessions')
        .where('player', '=', playerId)
        .where('id', operator, sessionId)
        .execute();
    });
  }
}
