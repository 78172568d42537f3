import type { ChallengeScoring } from '../games/challenge-scoring.ts';
import { getGameType, type RegistryContext } from '../games/game-type.ts';

/** Returns the scoring of a challenge, or of a game whose type can be played as a challenge. */
export function getScoring(context: RegistryContext, { typeName }: { typeName: string }): ChallengeScoring {
  const { scoring } = getGameType(context, { typeName });
  if (!scoring) throw new Error(`The game type "${typeName}" has no challenge scoring.`);
  return scoring;
}
