/** Queries on the `games` table, which also records the current game of each mode: the one that was opened last. */

import { randomBytes } from 'node:crypto';
import { sql } from 'kysely';
import type { Clock, Day } from '../../core/dates.ts';
import type { GameMode } from '../../core/game-modes.ts';
import type { Database, Queries } from '../database/database.ts';
import { WriteConflictError } from '../database/errors.ts';
import { prepareLookup } from '../database/prepared-queries.ts';
import { serializeJson } from '../formats/codec.ts';
import { getStateCodec } from '../formats/game-types.ts';
import type { GameProgress } from '../formats/progress.ts';
import { serializeProgress } from '../formats/progress.ts';
import type { GameRecord } from './game-record.ts';
import { GAME_COLUMNS, toGameRecord, toSummaryColumns } from './game-record.ts';
import { mergeGames } from './merge-games.ts';
import { ROW_OVERHEAD_BYTES, type StorageQuota } from './quota.ts';
import type { GameUpdate } from './update-game.ts';
import { updateGame } from './update-game.ts';

/** Identifies the games among which one is current. */
type ModeKey = Pick<GameRecord, 'playerId' | 'typeName' | 'mode'>;

/** A game to insert. */
interface NewGame<State>
  extends ModeKey,
    Pick<
      GameRecord<State>,
      'origin' | 'allowsHelp' | 'day' | 'previousId' | 'createdAt' | 'expiresAt' | 'summary' | 'state'
    > {
  /** Identifies the setup, such as by a puzzle's givens. A player has one game for each identity in each mode. */
  identity?: string;
  progress?: GameProgress;
}

const GAME_ID_PATTERN = /^[0-9a-f]{20}$/;

const selectByType = (queries: Queries, playerId: string, typeName: string) =>
  queries.selectFrom('games').where('player', '=', playerId).where('kind', '=', typeName);

const selectLatestInMode = (queries: Queries, playerId: string, typeName: string, mode: string) =>
  selectByType(queries, playerId, typeName)
    .where('mode', '=', mode)
    .orderBy('opened_at', 'desc')
    .limit(sql.lit(1));

/**
 * Matches the games whose puzzle has `solution`. A puzzle's identity is its givens, with `.` for an empty cell, and a
 * puzzle has one solution, so any solved grid that agrees with the givens is that solution.
 */
const matchSolution = (solution: string) => sql<boolean>`${solution} like replace(identity, '.', '_')`;

/** Also selects the id of the current game of the same mode, which saves most posts a second query. */
const lookupById = prepareLookup((queries, playerId: string, gameId: string) =>
  queries
    .selectFrom('games')
    .select(GAME_COLUMNS)
    .select(
      sql<string>`(select id from games other where (player, kind, mode) = (games.player, games.kind, games.mode)
        order by opened_at desc limit 1)`.as('current_id'),
    )
    .where('id', '=', gameId)
    .where('player', '=', playerId),
);

const lookupDaily = prepareLookup((queries, playerId: string, typeName: string, day: number) =>
  selectByType(queries, playerId, typeName).select(GAME_COLUMNS).where('day', '=', day),
);

const lookupCurrent = prepareLookup((queries, playerId: string, typeName: string, mode: string) =>
  selectLatestInMode(queries, playerId, typeName, mode).select(GAME_COLUMNS),
);

const lookupCurrentId = prepareLookup((queries, playerId: string, typeName: string, mode: string) =>
  selectLatestInMode(queries, playerId, typeName, mode).select('id'),
);

/** The stored games. Every lookup takes a player id, and never returns another player's game. */
export class GameRepository {
  readonly #database: Database;
  readonly #now: Clock;
  readonly #quota: StorageQuota;

  constructor(database: Database, now: Clock, quota: StorageQuota) {
    this.#database = database;
    this.#now = now;
    this.#quota = quota;
  }

  /** Returns the player's game with `gameId`, of any type. */
  async findById<State>(playerId: string, gameId: string): Promise<GameRecord<State> | undefined> {
    if (!GAME_ID_PATTERN.test(gameId)) return undefined;
    const row = await lookupById(this.#database, playerId, gameId);
    return row && Object.assign(toGameRecord<State>(row), { wasCurrent: row.current_id === gameId });
  }

  /** Returns the player's game that a merge kept instead of the deleted game `aliasId`. */
  async findByAlias<State>(playerId: string, aliasId: string): Promise<GameRecord<State> | undefined> {
    if (!GAME_ID_PATTERN.test(aliasId)) return undefined;
    const query = this.#database.reader.selectFrom('game_aliases').select('game').where('id', '=', aliasId);
    const alias = await query.executeTakeFirst();
    return alias && this.findById(playerId, alias.game);
  }

  /** Returns whether `gameId` is a valid id that no player's game has, as after that game has expired. */
  async isUnusedId(gameId: string): Promise<boolean> {
    const query = this.#database.reader.selectFrom('games').select('id').where('id', '=', gameId);
    return GAME_ID_PATTERN.test(gameId) && !(await query.executeTakeFirst());
  }

  /** Returns the player's current game of `mode`. */
  async findCurrent<State>(
    playerId: string,
    typeName: string,
    mode: GameMode,
  ): Promise<GameRecord<State> | undefined> {
    const row = await lookupCurrent(this.#database, playerId, typeName, mode);
    return row && Object.assign(toGameRecord<State>(row), { wasCurrent: true });
  }

  /** Returns whether a game is now the current game of its mode. */
  async isCurrent({ id, playerId, typeName, mode }: GameRecord): Promise<boolean> {
    return (await lookupCurrentId(this.#database, playerId, typeName, mode))?.id === id;
  }

  /** Returns the player's daily game of `day`. */
  async findDaily<State>(
    playerId: string,
    typeName: string,
    day: Day,
  ): Promise<GameRecord<State> | undefined> {
    const row = await lookupDaily(this.#database, playerId, typeName, day);
    return row && toGameRecord(row);
  }

  /** Returns the game of `category` that the player opened last in a mode. */
  async findLatestInCategory<State>(
    { playerId, typeName, mode }: ModeKey,
    category: string,
  ): Promise<GameRecord<State> | undefined> {
    const query = selectLatestInMode(this.#database.reader, playerId, typeName, mode).where(
      'category',
      '=',
      category,
    );
    const row = await query.select(GAME_COLUMNS).executeTakeFirst();
    return row && toGameRecord(row);
  }

  /** Returns the player's game with `identity`, in any mode. */
  async findByIdentity<State>(
    playerId: string,
    typeName: string,
    identity: string,
  ): Promise<GameRecord<State> | undefined> {
    const query = selectByType(this.#database.reader, playerId, typeName).where('identity', '=', identity);
    const row = await query.select(GAME_COLUMNS).executeTakeFirst();
    return row && toGameRecord(row);
  }

  /** Lists the player's games whose puzzle has `solution`. */
  async listBySolution<State>(
    playerId: string,
    typeName: string,
    solution: string,
  ): Promise<GameRecord<State>[]> {
    // The subquery reads only an index, so it stays fast for a player with many games.
    const ownGames = selectByType(this.#database.reader, playerId, typeName);
    const query = ownGames.where(
      'identity',
      'in',
      ownGames.select('identity').where(matchSolution(solution)),
    );
    return (await query.select(GAME_COLUMNS).execute()).map(toGameRecord<State>);
  }

  /**
   * Inserts `game` as the current game of its mode or, with `keepsCurrentGame`, as the one before that. If the player
   * already has a game with the same identity, that game is moved to this position and returned instead.
   */
  async insert<State>(game: NewGame<State>, keepsCurrentGame = false): Promise<GameRecord<State>> {
    const id = randomBytes(10).toString('hex');
    const state = serializeJson(getStateCodec(game.typeName), game.state);
    using charge = this.#quota.chargePlayer(game.playerId, ROW_OVERHEAD_BYTES + Buffer.byteLength(state));
    const row = await this.#database.runTransaction(async (queries) =>
      queries
        .insertInto('games')
        .values({
          id,
          player: game.playerId,
          kind: game.typeName,
          mode: game.mode,
          origin: game.origin,
          allows_help: Number(game.allowsHelp),
          day: game.day,
          previous: game.previousId,
          identity: game.identity ?? id,
          version: 0,
          opened_at: await this.#computeOpenedAt(queries, game, keepsCurrentGame),
          created_at: game.createdAt,
          last_played_at: game.createdAt,
          expires_at: game.expiresAt,
          state,
          progress: serializeProgress(game.progress),
          ...toSummaryColumns(game.summary),
        })
        .onConflict((conflict) =>
          conflict
            .columns(['player', 'identity', 'kind', 'mode'])
            .doUpdateSet((builder) => ({ opened_at: builder.ref('excluded.opened_at') })),
        )
        .returning(GAME_COLUMNS)
        .executeTakeFirstOrThrow(),
    );
    if (row.id === id) charge.confirm();
    return toGameRecord(row);
  }

  /** Makes `game` the current game of its mode, and restores it if it was removed. */
  async makeCurrent(game: GameRecord): Promise<void> {
    await this.#database.runTransaction(async (queries) => {
      const opened_at = await this.#computeOpenedAt(queries, game, false);
      await queries.updateTable('games').set({ opened_at, removed: 0 }).where('id', '=', game.id).execute();
    });
  }

  /**
   * Saves `update` by compare-and-swap and returns the saved game. Throws `WriteConflictError` if `game.revision` is
   * outdated.
   */
  save<State>(game: GameRecord<State>, update: GameUpdate<State>): Promise<GameRecord<State>> {
    return updateGame(this.#database, this.#quota, game, update, this.#now());
  }

  /** Postpones the expiry of a game to `expiresAt`. Does nothing if the game expires later than that, or never. */
  async postponeExpiry(gameId: string, expiresAt: number): Promise<void> {
    await this.#database.runWrite((queries) =>
      queries
        .updateTable('games')
        .set({ expires_at: expiresAt })
        .where('id', '=', gameId)
        .where('expires_at', '<', expiresAt)
        .execute(),
    );
  }

  /** Sets `isRemoved` on a game. */
  async markRemoved({ id }: GameRecord): Promise<void> {
    await this.#database.runWrite((queries) =>
      queries.updateTable('games').set({ removed: 1 }).where('id', '=', id).execute(),
    );
  }

  /** Deletes a game. Throws `WriteConflictError` if its row has been written since it was read. */
  async deleteIfUnchanged({ id, revision }: GameRecord): Promise<void> {
    const { numDeletedRows } = await this.#database.runWrite((queries) =>
      queries
        .deleteFrom('games')
        .where('id', '=', id)
        .where('revision', '=', revision)
        .executeTakeFirstOrThrow(),
    );
    if (!numDeletedRows) throw new WriteConflictError();
  }

  /** Moves the games `gameIds` of another player to `targetId`. Must run in a transaction that has locked both players. */
  merge(gameIds: Set<string>, targetId: string): Promise<void> {
    return this.#database.runWrite((queries) => mergeGames(queries, [...gameIds], targetId));
  }

  /**
   * Returns an `opened_at` that sorts after the current game's, even if the clock has been set back or, with
   * `isBeforeCurrent`, one that sorts just before it.
   */
  async #computeOpenedAt(
    queries: Queries,
    { playerId, typeName, mode }: ModeKey,
    isBeforeCurrent: boolean,
  ): Promise<number> {
    const current = await selectLatestInMode(queries, playerId, typeName, mode)
      .select('opened_at')
      .executeTakeFirst();
    if (!current) return this.#now();
    return isBeforeCurrent ? current.opened_at - 1 : Math.max(this.#now(), current.opened_at + 1);
  }
}
