import type { GameRecord } from '../../storage/repositories/game-record.ts';
import type { Participant } from '../../storage/repositories/participants.ts';
import type { RegistryContext } from '../games/game-type.ts';
import { getGameType } from '../games/game-type.ts';
import { saveGame } from '../games/save-game.ts';
import { ServiceError } from '../service-error.ts';
import { retryOnConflict } from '../transactions.ts';
import type { ChallengeAccess } from './access.ts';
import { canViewFinishedGames, listOwnGamesOfSetup } from './access.ts';

/**
 * Returns the participant with `participantNumber` and their finished game, if the caller may see it. That game shows
 * the answer, so this counts as help in the caller's own games of the setup that are still in progress.
 */
export async function openFinishedGame(
  context: RegistryContext,
  access: ChallengeAccess,
  participantNumber: number,
): Promise<{ participant: Participant; game: GameRecord }> {
  if (!(await canViewFinishedGames(context, access))) throw new ServiceError('finished-games-hidden');
  const { participants, games } = context.storage;
  const participant = await participants.findByNumber(access.challenge.code, participantNumber);
  const hasFinished = participant && !participant.isRemoved && participant.status !== 'playing';
  const game = hasFinished && (await games.findById(participant.playerId, participant.gameId));
  if (!game) throw new ServiceError('finished-game-not-found');

  const gameType = getGameType(context, game);
  await retryOnConflict(async () => {
    for (const ownGame of await listOwnGamesOfSetup(context, access)) {
      if (ownGame.summary.status !== 'playing') continue;
      const state = gameType.scoring?.recordAnswerShown?.(ownGame.state) ?? ownGame.state;
      await saveGame(context, gameType, ownGame, { state });
    }
  });
  return { participant, game };
}
