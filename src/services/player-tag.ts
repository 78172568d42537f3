import { hash } from 'node:crypto';
import type { ServiceContext } from './context.ts';

/** 72 bits, so that two players who share a browser never have the same tag. */
const TAG_LENGTH = 12;

/** Bounds `tagCache` to about 1 MB. */
const MAX_CACHED_TAGS = 10_000;

/** The tags of recently active players, by player id. Every page and every post needs its player's tag. */
const tagCache = new Map<string, string>();

/**
 * Returns a hash of `playerId`, with which a page names its player without revealing the id. Returns the empty string
 * for a visitor who is not a player.
 */
export function getPlayerTag(playerId: string | undefined): string {
  if (!playerId) return '';
  if (tagCache.size >= MAX_CACHED_TAGS) tagCache.clear();
  return tagCache.getOrInsertComputed(playerId, () =>
    hash('sha256', playerId, 'base64url').slice(0, TAG_LENGTH),
  );
}

/** Returns whether `tag` names `playerId` or a player who was merged into it. Only the second case needs a query. */
export async function isTagOfPlayer(
  { storage }: ServiceContext,
  tag: string,
  playerId: string | undefined,
): Promise<boolean> {
  if (!playerId) return false;
  return tag === getPlayerTag(playerId) || (await storage.players.listMergedTags(playerId)).includes(tag);
}
