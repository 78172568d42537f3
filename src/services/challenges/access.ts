/** Determines a caller's role in a challenge, and from that what the caller may do and see. */

import { MODE_POLICIES } from '../../core/game-modes.ts';
import type { Challenge } from '../../storage/repositories/challenges.ts';
import type { GameRecord } from '../../storage/repositories/game-record.ts';
import type { Participant } from '../../storage/repositories/participants.ts';
import type { Storage } from '../../storage/storage.ts';
import type { RegistryContext } from '../games/game-type.ts';
import { ServiceError } from '../service-error.ts';
import { getScoring } from './scoring.ts';

/**
 * The participant limit of a challenge, sized for a school. A table of this many rows renders in a few milliseconds.
 */
export const MAX_PARTICIPANTS = 500;

/** A challenge, with one caller's role in it. */
export interface ChallengeAccess {
  challenge: Challenge;
  /** Undefined for a visitor who is not a player yet. */
  playerId: string | undefined;
  isOwner: boolean;
  /** Undefined if the caller has not joined. */
  participant: Participant | undefined;
}

/** The reasons for which a caller cannot join a challenge. */
export type JoinBlocker = 'removed' | 'closed' | 'knows-answer' | 'full';

/** Looks up the role of `playerId` in `challenge`. */
export async function getChallengeAccess(
  storage: Storage,
  challenge: Challenge,
  playerId: string | undefined,
): Promise<ChallengeAccess> {
  const participant = playerId
    ? await storage.participants.findByPlayer(challenge.code, playerId)
    : undefined;
  return { challenge, playerId, isOwner: playerId === challenge.ownerId, participant };
}

/** Throws `not-challenge-owner` unless the caller owns the challenge. */
export function assertOwner({ isOwner }: ChallengeAccess): void {
  if (!isOwner) throw new ServiceError('not-challenge-owner');
}

/** Lists the caller's games, in any mode, that have the challenge's setup. */
export async function listOwnGamesOfSetup(
  context: RegistryContext,
  { challenge, playerId }: Pick<ChallengeAccess, 'challenge' | 'playerId'>,
): Promise<GameRecord[]> {
  if (!playerId) return [];
  return getScoring(context, challenge).listGamesOfSetup?.(context.storage, playerId, challenge.setup) ?? [];
}

/** Returns why the caller cannot join, or undefined if the caller can join or has joined already. */
export async function findJoinBlocker(
  context: RegistryContext,
  access: ChallengeAccess,
): Promise<JoinBlocker | undefined> {
  const { challenge, isOwner, participant } = access;
  if (participant) return participant.isRemoved ? 'removed' : undefined;
  if (challenge.isClosed) return 'closed';
  if ((isOwner && challenge.ownerKnowsAnswer) || (await hasAttemptedSetup(context, access)))
    return 'knows-answer';
  return (await isChallengeFull(context.storage, challenge)) ? 'full' : undefined;
}

/** Returns whether the caller has played the challenge's setup, or is racing it in another challenge. */
async function hasAttemptedSetup(context: RegistryContext, access: ChallengeAccess): Promise<boolean> {
  for (const { id, summary } of await listOwnGamesOfSetup(context, access)) {
    if (summary.isPlayed || (await context.storage.participants.findByGame(id))) return true;
  }
  return false;
}

/** Returns whether `challenge` has `MAX_PARTICIPANTS`, not counting those who were removed. */
export const isChallengeFull = async (storage: Storage, { code }: Challenge): Promise<boolean> =>
  (await storage.participants.countActive(code)) >= MAX_PARTICIPANTS;

/**
 * Returns whether the caller may see the participants' finished games, which reveal the answer. That is allowed to a
 * participant who has finished (unless removed and not the owner), and to an owner who can no longer join. An
 * owner with an unfinished game of the setup must first close the challenge or, if that game is one try, finish it.
 */
export async function canViewFinishedGames(
  context: RegistryContext,
  access: ChallengeAccess,
): Promise<boolean> {
  const { challenge, isOwner, participant } = access;
  if (participant) return participant.status !== 'playing' && (isOwner || !participant.isRemoved);
  if (!isOwner) return false;
  const ownGames = await listOwnGamesOfSetup(context, access);
  const unfinishedGames = ownGames.filter(({ summary }) => summary.isListed && summary.status === 'playing');
  if (unfinishedGames.length)
    return challenge.isClosed && unfinishedGames.every(({ mode }) => MODE_POLICIES[mode].allowsNewGame);
  return challenge.isClosed || challenge.ownerKnowsAnswer || ownGames.some(({ summary }) => summary.isPlayed);
}
