/** Saves a game's state together with the columns that are derived from it. */

import type { IdempotencyRecords } from '../../storage/formats/idempotency-records.ts';
import type { GameRecord } from '../../storage/repositories/game-record.ts';
import { isWorthKeeping } from '../../storage/repositories/game-record.ts';
import type { ServiceContext } from '../context.ts';
import { summarizeGame } from './game-summary.ts';
import type { GameType } from './game-type.ts';

/** A change to one game. */
interface GameChange<State> {
  state: State;
  /** Whether the change increments the version, which makes the game's open forms stale. */
  isNewVersion?: boolean;
  /** Whether the player made a move, which updates `lastPlayedAt` and restores a removed game. */
  isMove?: boolean;
  idempotency?: IdempotencyRecords;
}

/**
 * Saves a change by compare-and-swap, and returns the saved game. Writes nothing if neither the state nor the version
 * changes. Throws `WriteConflictError` if the row has been written since `game` was read.
 */
export async function saveGame<State>(
  { storage, now }: ServiceContext,
  gameType: GameType<State>,
  game: GameRecord<State>,
  { state, isNewVersion = false, isMove = false, idempotency = game.idempotency }: GameChange<State>,
): Promise<GameRecord<State>> {
  if (state === game.state && !isNewVersion) return game;

  const { summary, progress } = summarizeGame(gameType, game, state, now());
  // The player is marked before the first move is saved, so that expiry can never delete a player who has moved.
  if (isWorthKeeping(summary) && game.expiresAt !== null) await storage.players.markPlayed(game.playerId);
  const version = isNewVersion ? game.version + 1 : game.version;
  return storage.games.save(game, { state, summary, progress, idempotency, version, isMove });
}
