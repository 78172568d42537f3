/** Looks up a caller's games. Nothing in this file writes. */

import type { GameRecord } from '../../storage/repositories/game-record.ts';
import type { Caller, ServiceContext } from '../context.ts';
import { ServiceError } from '../service-error.ts';
import type { GameType } from './game-type.ts';

/**
 * Returns the caller's game whose id or alias is `gameId`, which must be of `gameType` if that is given. Throws
 * `game-not-found` otherwise, also for another player's game, so that a caller cannot learn which ids exist.
 */
export async function getOwnGame<State>(
  { storage }: ServiceContext,
  caller: Caller,
  gameId: string,
  gameType?: GameType<State>,
): Promise<GameRecord<State>> {
  if (!caller.playerId) throw new ServiceError('visitor-has-no-games');
  const game =
    (await storage.games.findById<State>(caller.playerId, gameId)) ??
    (await storage.games.findByAlias<State>(caller.playerId, gameId));
  if (game && (!gameType || game.typeName === gameType.name)) return game;
  throw new ServiceError('game-not-found');
}

/** Returns the last played game that `game` displaced, unless that has been deleted or removed. */
export async function findPreviousGame<State>(
  { storage }: ServiceContext,
  { playerId, previousId }: GameRecord<State>,
): Promise<GameRecord<State> | undefined> {
  const previousGame = previousId ? await storage.games.findById<State>(playerId, previousId) : undefined;
  return previousGame?.isRemoved ? undefined : previousGame;
}
