import { isChallengeExpired } from '../../storage/repositories/challenges.ts';
import { ROW_OVERHEAD_BYTES } from '../../storage/repositories/quota.ts';
import { type Caller, requirePlayerId } from '../context.ts';
import type { ChallengeSource } from '../games/challenge-scoring.ts';
import type { RegistryContext } from '../games/game-type.ts';
import { getGameType } from '../games/game-type.ts';
import { withPlayerLock } from '../transactions.ts';
import { generateChallengeCode } from './challenge-code.ts';
import { findChallengeOfWin, getWinResult } from './challenge-source.ts';

/** The limit on one owner's challenges: about three per weekday of the 90-day lifetime. The list is not paginated. */
export const MAX_CHALLENGES_PER_OWNER = 200;

/** Describes a challenge to create. */
interface NewChallengeOptions {
  typeName: string;
  source: ChallengeSource;
  /** The id of the game whose setup `source` reuses, or the empty string. */
  reusedGameId: string;
  allowsHelp: boolean;
  ownerName: string | null;
  /** Equal for two posts of the same form. Null if every post is to create a challenge. */
  idempotencyKey: string | null;
}

/**
 * Stores a challenge that the caller owns and returns its code, or returns undefined if the caller has
 * `MAX_CHALLENGES_PER_OWNER`. A repeated `idempotencyKey` returns the code of the challenge that it created.
 * So does a win that is reused a second time, since a friend could otherwise race one secret twice.
 */
export function createChallenge(
  context: RegistryContext,
  caller: Caller,
  {
    typeName,
    source: { ownerGame, ...source },
    reusedGameId,
    allowsHelp,
    ownerName,
    idempotencyKey,
  }: NewChallengeOptions,
): Promise<string | undefined> {
  const ownerId = requirePlayerId(caller);
  const resultToBeat = ownerGame ? getWinResult(context, ownerGame) : null;
  const content = { ...source, allowsHelp, resultToBeat, ownerName };
  return withPlayerLock(context, ownerId, async (lockedContext) => {
    const { storage, now } = lockedContext;
    const ownChallenges = (await storage.challenges.listByOwner(ownerId)).filter(
      (challenge) => !isChallengeExpired(challenge, now()),
    );
    const original =
      (idempotencyKey && ownChallenges.find((challenge) => challenge.idempotencyKey === idempotencyKey)) ||
      (ownerGame?.id === reusedGameId &&
        (await findChallengeOfWin(lockedContext, getGameType(context, ownerGame), ownerGame)));
    if (original) return original.code;
    if (ownChallenges.length >= MAX_CHALLENGES_PER_OWNER) return undefined;

    using charge = storage.quota.chargePlayer(ownerId, ROW_OVERHEAD_BYTES + JSON.stringify(content).length);
    await storage.players.markPlayed(ownerId);
    if (ownerName) await storage.players.setNames(ownerId, { nickname: ownerName });
    // Repeats only if the random code is in use already.
    for (;;) {
      const code = generateChallengeCode();
      if (await storage.challenges.tryInsert({ ...content, code, ownerId, typeName }, idempotencyKey)) {
        charge.confirm();
        return code;
      }
    }
  });
}
