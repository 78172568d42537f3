/**
 * The secrets with which any browser can become a player, without an account: the player's key, which is permanent,
 * and link codes, each of which works once.
 */

import { ROW_OVERHEAD_BYTES } from '../../storage/repositories/quota.ts';
import { generateCode, parseCode } from '../codes.ts';
import { type Caller, requirePlayerId, type ServiceContext } from '../context.ts';
import { withPlayerLock } from '../transactions.ts';

/** The number of base-32 characters in a key, which makes 100 bits. */
export const KEY_LENGTH = 20;

/** Makes 70 bits. It is no multiple of 4, so a key with one group of characters missing is not taken for a link code. */
export const LINK_CODE_LENGTH = 14;

/** A player's key, and a new link code. */
export interface PlayerSecrets {
  key: string;
  linkCode: string;
}

/** Returns the canonical key or link code in typed `input`. If `input` is a whole link, the secret is its fragment. */
export const parseSecret = (input: string): string => parseCode(input.slice(input.lastIndexOf('#') + 1));

/** Returns whether typed `input` is as long as a key or a link code. */
export const hasSecretLength = (input: string): boolean =>
  [KEY_LENGTH, LINK_CODE_LENGTH].includes(parseSecret(input).length);

/** Returns the caller's key, which is generated on first use, and a new link code. */
export function issueSecrets(context: ServiceContext, caller: Caller): Promise<PlayerSecrets> {
  const playerId = requirePlayerId(caller);
  return withPlayerLock(context, playerId, async ({ storage: { keys, linkCodes, quota } }) => {
    using charge = quota.chargePlayer(playerId, ROW_OVERHEAD_BYTES);
    const linkCode = generateCode(LINK_CODE_LENGTH);
    await linkCodes.insert(playerId, linkCode);
    charge.confirm();
    return { key: await keys.getOrInsert(playerId, generateCode(KEY_LENGTH)), linkCode };
  });
}

/** Returns the id of the player whose key or valid link code is `secret`. */
export const findSecretOwnerId = ({ storage }: ServiceContext, secret: string): Promise<string | undefined> =>
  (secret.length === LINK_CODE_LENGTH ? storage.linkCodes : storage.keys).findPlayerId(secret);

/** Gives the caller a new key, and deletes their link codes and all their sessions except `keptSessionId`. */
export function replaceKey(
  { storage }: ServiceContext,
  caller: Caller,
  keptSessionId: string,
): Promise<void> {
  const playerId = requirePlayerId(caller);
  return storage.runTransaction(async ({ keys, linkCodes, sessions }) => {
    await keys.replace(playerId, generateCode(KEY_LENGTH));
    await linkCodes.deleteByPlayer(playerId);
    await sessions.deleteOthers(playerId, keptSessionId);
  });
}
