/** A stored game of any type. Its state is JSON in the format of its game type, and its summary is in columns. */

import type { Selectable } from 'kysely';
import type { Day } from '../../core/dates.ts';
import type { GameMode } from '../../core/game-modes.ts';
import type { Schema } from '../database/schema.ts';
import { parseJson } from '../formats/codec.ts';
import { getStateCodec } from '../formats/game-types.ts';
import { type IdempotencyRecords, idempotencyCodec } from '../formats/idempotency-records.ts';

/** Whether a game is in progress or, if not, how it ended. */
export type GameStatus = 'playing' | 'won' | 'given-up';

/** Where a game's setup came from: the site's generator, text that a player supplied, or another player's game. */
export type GameOrigin = 'generated' | 'imported' | 'shared';

/**
 * The facts about a game that lists, statistics and results tables read, so that they parse no state.
 * `services/games/game-summary.ts` computes all of them.
 */
export interface GameSummary {
  status: GameStatus;
  /** Whether the player has acted on the game. */
  isPlayed: boolean;
  /** Whether the "Your games" page lists the game, unless `GameRecord.isRemoved`. */
  isListed: boolean;
  /** The Sudoku grade, or the name of the Bulls and Cows rules. */
  category: string;
  /** Whether the player used help, such as a hint or a cheat. */
  isHelped: boolean;
  /** The timestamp at which the move that ended the game was saved. Null while the game is in progress. */
  endedAt: number | null;
  /** The final time on the game's own timer. Null while the game is in progress, and if its type has no timer. */
  playTimeMs: number | null;
  /** The time from `createdAt` to `endedAt`, which no pause affects. */
  raceTimeMs: number | null;
  /** A win's duration in seconds or its guess count. Null if the game has no win that counts. */
  result: number | null;
  /** Whether the game is a daily win that was in time for a streak. */
  countsForStreak: boolean;
}

/** A game, as read from the database. */
export interface GameRecord<State = unknown> {
  id: string;
  playerId: string;
  /** The name of the game type: `sudoku`, `bulls` or `computer`. */
  typeName: string;
  mode: GameMode;
  origin: GameOrigin;
  /** Whether the controls that use the solution or the secret, such as Hint, are enabled. */
  allowsHelp: boolean;
  /** The day of a daily game, or null in any other mode. */
  day: Day | null;
  /** The id of the played game that this game replaced as the current game. */
  previousId: string | null;
  /**
   * Increases with every move. A form posts the version that it was rendered from, so that a stale form is
   * detected.
   */
  version: number;
  /** Increases with every write, including timer updates. Compare-and-swap checks it, so that no update is lost. */
  revision: number;
  /** The timestamp at which the game was first opened. */
  createdAt: number;
  /** The timestamp of the last move, accurate to a minute, or `createdAt` if there is none. */
  lastPlayedAt: number;
  /** The timestamp after which the game is deleted. Null if it is kept for as long as its player. */
  expiresAt: number | null;
  /**
   * Whether the player has removed the game from their lists. Its row is kept, because it records an attempt, a result
   * and the help used. A move or `makeCurrent` restores the game.
   */
  isRemoved: boolean;
  summary: GameSummary;
  idempotency: IdempotencyRecords;
  state: State;
  /** The serialized size of `idempotency` and `state`. A save charges any increase to the storage quota. */
  sizeBytes: number;
  /** Whether the game was the current game of its mode when it was read. Undefined if the query did not check. */
  wasCurrent?: boolean;
}

/** The columns that `toGameRecord` reads. */
export const GAME_COLUMNS = [
  'id',
  'player',
  'kind',
  'mode',
  'origin',
  'allows_help',
  'day',
  'previous',
  'version',
  'revision',
  'created_at',
  'last_played_at',
  'ended_at',
  'expires_at',
  'status',
  'played',
  'listed',
  'removed',
  'category',
  'helped',
  'play_time_ms',
  'race_time_ms',
  'result',
  'counts_for_streak',
  'idempotency',
  'state',
] as const;

/** A row of `games` with the `GAME_COLUMNS`. */
export type GameRow = Pick<Selectable<Schema['games']>, (typeof GAME_COLUMNS)[number]>;

/** Converts `row` to a `GameRecord`, parsing its JSON columns. */
export const toGameRecord = <State>(row: GameRow): GameRecord<State> => ({
  id: row.id,
  playerId: row.player,
  typeName: row.kind,
  mode: row.mode as GameMode,
  origin: row.origin as GameOrigin,
  allowsHelp: row.allows_help === 1,
  day: row.day,
  previousId: row.previous,
  version: row.version,
  revision: row.revision,
  createdAt: row.created_at,
  lastPlayedAt: row.last_played_at,
  expiresAt: row.expires_at,
  isRemoved: row.removed === 1,
  summary: {
    status: row.status as GameStatus,
    isPlayed: row.played === 1,
    isListed: row.listed === 1,
    category: row.category,
    isHelped: row.helped === 1,
    endedAt: row.ended_at,
    playTimeMs: row.play_time_ms,
    raceTimeMs: row.race_time_ms,
    result: row.result,
    countsForStreak: row.counts_for_streak === 1,
  },
  idempotency: parseJson(idempotencyCodec, row.idempotency),
  state: parseJson(getStateCodec<State>(row.kind), row.state),
  sizeBytes: Buffer.byteLength(row.idempotency) + Buffer.byteLength(row.state),
});

/** Converts `summary` to the values of its columns. */
export const toSummaryColumns = (summary: GameSummary) => ({
  status: summary.status,
  played: Number(summary.isPlayed),
  listed: Number(summary.isListed),
  category: summary.category,
  helped: Number(summary.isHelped),
  ended_at: summary.endedAt,
  play_time_ms: summary.playTimeMs,
  race_time_ms: summary.raceTimeMs,
  result: summary.result,
  counts_for_streak: Number(summary.countsForStreak),
});

/** Returns whether a game with `summary` holds the player's work, and so must not expire before its player. */
export const isWorthKeeping = ({ isPlayed, isListed }: GameSummary): boolean => isPlayed || isListed;
