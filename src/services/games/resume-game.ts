import type { Caller } from '../context.ts';
import { retryOnConflict, withPlayerLock } from '../transactions.ts';
import { getOwnGame } from './find-game.ts';
import { resolveGamePath } from './game-paths.ts';
import { getGameType, type RegistryContext } from './game-type.ts';
import { resumeGame } from './switch-game.ts';

/** Handles the Resume button: makes the caller's game with `gameId` current, and returns the path that shows it. */
export function resumeOwnGame(context: RegistryContext, caller: Caller, gameId: string): Promise<string> {
  return retryOnConflict(async () => {
    const game = await getOwnGame(context, caller, gameId);
    const gameType = getGameType(context, game);
    await withPlayerLock(context, game.playerId, (lockedContext) =>
      resumeGame(lockedContext, gameType, game, { isByResumeButton: true }),
    );
    return resolveGamePath(context, gameType, game);
  });
}
