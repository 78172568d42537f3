/** Signs a browser in with a key or a link code. */

import { getLocalDay } from '../../core/dates.ts';
import type { Caller } from '../context.ts';
import type { RegistryContext } from '../games/game-type.ts';
import { withPlayerLocks } from '../transactions.ts';
import { mergePlayers } from './merge-players.ts';
import { getPlayerInventory, isInventoryEmpty } from './player-inventory.ts';
import { findSecretOwnerId } from './player-keys.ts';

/** Whether the browser's current player is merged into the owner of the secret, or stays a separate player. */
export type MergeChoice = 'merge' | 'leave-out';

/** A request to sign a browser in. */
interface LinkRequest {
  /** A canonical key or link code. */
  secret: string;
  mergeChoice: MergeChoice | undefined;
  oldSessionId: string;
  newSessionId: string;
}

/** `choice-required` means that the caller has data, and that the request has no `mergeChoice`. */
export type LinkFailure = 'unknown-secret' | 'choice-required';

/** The player that the browser now is, or the reason why nothing was changed. */
export type LinkResult = { ownerId: string } | { failure: LinkFailure };

/**
 * Replaces the caller's session with one of the secret's owner, merges the caller if that was chosen, and consumes a
 * link code, all in one transaction. A caller whose inventory is empty needs no `mergeChoice`, and is merged so that
 * their open pages keep working. If the caller has many games, the rest of them move in later transactions.
 */
export async function linkBrowser(
  context: RegistryContext,
  { playerId }: Caller,
  { secret, mergeChoice, oldSessionId, newSessionId }: LinkRequest,
): Promise<LinkResult> {
  const ownerId = await findSecretOwnerId(context, secret);
  if (!ownerId) return { failure: 'unknown-secret' };
  const sourceId = playerId === ownerId ? undefined : playerId;

  const playerIds = sourceId ? [sourceId, ownerId] : [ownerId];
  const result = await withPlayerLocks(context, playerIds, async (lockedContext): Promise<LinkResult> => {
    const { storage, now } = lockedContext;
    // Another request may have consumed the code or replaced the key before the lock was taken.
    if ((await findSecretOwnerId(lockedContext, secret)) !== ownerId) return { failure: 'unknown-secret' };
    if (sourceId && mergeChoice !== 'leave-out') {
      if (!mergeChoice && !isInventoryEmpty(await getPlayerInventory(lockedContext, sourceId)))
        return { failure: 'choice-required' };
      await mergePlayers(lockedContext, sourceId, ownerId);
    }
    await storage.linkCodes.delete(secret);
    await storage.players.recordVisit(ownerId);
    await storage.sessions.delete(oldSessionId);
    await storage.sessions.create(newSessionId, ownerId, { lastVisitDay: getLocalDay(now()) });
    return { ownerId };
  });
  if (sourceId) await context.storage.players.drain(sourceId);
  return result;
}
