import type { Caller, ServiceContext } from '../context.ts';
import { getOwnGame } from './find-game.ts';

/**
 * Removes the caller's game with `gameId` from their lists. Nothing else changes: the record, the streak and a
 * challenge's table still count the game, a daily or a challenge allows no second attempt, and its help stays recorded.
 */
export async function removeOwnGame(context: ServiceContext, caller: Caller, gameId: string): Promise<void> {
  await context.storage.games.markRemoved(await getOwnGame(context, caller, gameId));
}
