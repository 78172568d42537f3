/** Counts what a player has, which decides whether merging that player needs consent. */

import type { ServiceContext } from '../context.ts';

/** The data of a player that a merge would transfer or revoke. Games that were only opened are not counted. */
export interface PlayerInventory {
  gameCount: number;
  /** The number of challenges that the player owns. A challenge that the player has joined counts as a game. */
  challengeCount: number;
  hasPractice: boolean;
  hasKey: boolean;
}

/** Returns the inventory of `playerId`. */
export async function getPlayerInventory(
  { storage }: ServiceContext,
  playerId: string,
): Promise<PlayerInventory> {
  return {
    gameCount: await storage.getPlayerStats(playerId).countPlayedGames(),
    challengeCount: (await storage.challenges.listByOwner(playerId)).length,
    hasPractice: Object.keys(await storage.practice.getStatsByTechnique(playerId)).length > 0,
    hasKey: (await storage.keys.findKey(playerId)) !== undefined,
  };
}

/** Returns whether `inventory` has nothing that a merge could transfer or revoke. */
export const isInventoryEmpty = (inventory: PlayerInventory): boolean =>
  !Object.values(inventory).some(Boolean);
