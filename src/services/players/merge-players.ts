import type { GameRecord } from '../../storage/repositories/game-record.ts';
import type { RegistryContext } from '../games/game-type.ts';
import { isInProgress, suspendGame } from '../games/switch-game.ts';
import { getPlayerTag } from '../player-tag.ts';

/**
 * Moves all the data of the player `sourceId` to the player `targetId`, and deletes the source with its key and
 * sessions. Where both have a game in progress in one mode, the target's game stays current. Must run inside
 * `withPlayerLocks` for both players. If the source has many games, most of them move only when the caller then calls
 * `players.drain`, after the commit.
 */
export async function mergePlayers(
  context: RegistryContext,
  sourceId: string,
  targetId: string,
): Promise<void> {
  const { storage } = context;
  const gamesToKeepCurrent: GameRecord[] = [];
  // These games move at once: a participant's game must be that participant's, and a current game may be open in a tab.
  const priorityGameIds = new Set(
    (await storage.participants.listByPlayer(sourceId)).map(({ gameId }) => gameId),
  );
  for (const gameType of context.gameTypes) {
    for (const mode of gameType.modes) {
      const currentGames = [
        await storage.games.findCurrent(targetId, gameType.name, mode),
        await storage.games.findCurrent(sourceId, gameType.name, mode),
      ];
      if (currentGames[1]) priorityGameIds.add(currentGames[1].id);
      const [keptGame, displacedGame] = currentGames.filter((game) => game && isInProgress(gameType, game));
      if (displacedGame) await suspendGame(context, gameType, displacedGame);
      if (keptGame) gamesToKeepCurrent.push({ ...keptGame, playerId: targetId });
      // A game that the source only opened does not displace the target's game. `makeCurrent` would restore a
      // removed one.
      else if (currentGames[0] && !currentGames[0].isRemoved && !currentGames[1]?.summary.isPlayed)
        gamesToKeepCurrent.push(currentGames[0]);
    }
  }
  await storage.practice.merge(sourceId, targetId);
  await storage.challenges.merge(sourceId, targetId);
  await storage.participants.merge(sourceId, targetId);
  await storage.games.merge(priorityGameIds, targetId);
  await storage.players.merge(sourceId, targetId, getPlayerTag(sourceId));
  for (const game of gamesToKeepCurrent) await storage.games.makeCurrent(game);
}
