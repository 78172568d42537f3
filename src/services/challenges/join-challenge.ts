import { ROW_OVERHEAD_BYTES } from '../../storage/repositories/quota.ts';
import { type Caller, requirePlayerId } from '../context.ts';
import { getGameType, type RegistryContext } from '../games/game-type.ts';
import { createGame } from '../games/switch-game.ts';
import { retryOnConflict, withPlayerLock } from '../transactions.ts';
import { findJoinBlocker, getChallengeAccess, listOwnGamesOfSetup } from './access.ts';

/**
 * Adds the caller to the challenge with `code` under `nickname`, and returns the id of their game. Joining again
 * returns the same id. Returns undefined if the challenge no longer exists or the caller cannot join.
 */
export function joinChallenge(
  context: RegistryContext,
  caller: Caller,
  code: string,
  nickname: string,
): Promise<string | undefined> {
  const playerId = requirePlayerId(caller);
  return retryOnConflict(() =>
    withPlayerLock(context, playerId, async (lockedContext) => {
      const { storage } = lockedContext;
      const challenge = await storage.challenges.lock(code);
      if (!challenge) return undefined;
      // These games are read before the checks. A concurrent move in one of them is then either seen by the checks,
      // or makes the deletion below fail with a write conflict.
      const gamesOfSetup = await listOwnGamesOfSetup(lockedContext, { challenge, playerId });
      const access = await getChallengeAccess(storage, challenge, playerId);
      if (await findJoinBlocker(lockedContext, access)) return undefined;
      if (access.participant) return access.participant.gameId;

      // The checks have shown these games to be unplayed. They are deleted because their Solution button would reveal
      // the challenge's answer.
      for (const game of gamesOfSetup) await storage.games.deleteIfUnchanged(game);
      using charge = storage.quota.chargePlayer(playerId, ROW_OVERHEAD_BYTES + Buffer.byteLength(nickname));
      const { setup, origin, allowsHelp } = challenge;
      const { id } = await createGame(lockedContext, getGameType(context, challenge), {
        playerId,
        mode: 'challenge',
        setup,
        origin,
        allowsHelp,
      });
      await storage.participants.insert({ challengeCode: code, playerId, gameId: id, name: nickname });
      charge.confirm();
      await storage.players.setNames(playerId, { nickname });
      return id;
    }),
  );
}
