/** The actions of a challenge's owner. Each throws `not-challenge-owner` for any other caller. */

import type { ServiceContext } from '../context.ts';
import { assertOwner, type ChallengeAccess, isChallengeFull } from './access.ts';

/** Closes the challenge to new participants. Those who have joined can still finish. */
export async function closeChallenge({ storage }: ServiceContext, access: ChallengeAccess): Promise<void> {
  assertOwner(access);
  await storage.challenges.close(access.challenge.code);
}

/** Deletes the challenge and its results table. The participants keep their games. */
export async function deleteChallenge({ storage }: ServiceContext, access: ChallengeAccess): Promise<void> {
  assertOwner(access);
  await storage.challenges.delete(access.challenge.code);
}

/** Removes the participant with `participantNumber` from the results table or, if not `isRemoved`, restores them. */
export async function setParticipantRemoved(
  context: ServiceContext,
  access: ChallengeAccess,
  participantNumber: number,
  isRemoved: boolean,
): Promise<'removed' | 'restored' | 'not-found' | 'full'> {
  assertOwner(access);
  const { code } = access.challenge;
  return context.storage.runTransaction(async (storage) => {
    const challenge = await storage.challenges.lock(code);
    const participant = await storage.participants.findByNumber(code, participantNumber);
    if (!challenge || !participant) return 'not-found';
    if (participant.isRemoved && !isRemoved && (await isChallengeFull(storage, challenge))) return 'full';
    await storage.participants.setRemoved(participant, isRemoved);
    return isRemoved ? 'removed' : 'restored';
  });
}
