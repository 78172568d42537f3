/** A game type as the services see it, and lookups in the registry of game types. */

import type { GameMode } from '../../core/game-modes.ts';
import type { ServiceContext } from '../context.ts';
import type { ChallengeScoring } from './challenge-scoring.ts';
import type { GameRules } from './game-rules.ts';

/** Sudoku, Bulls and Cows, or the game in which the computer guesses. */
export interface GameType<State = unknown, Form = unknown, Setup = unknown> {
  /** The value of the `kind` column in this type's rows. */
  name: string;
  /** The URL path of the ordinary mode's page. The paths of the other modes and of single games extend it. */
  basePath: string;
  /** The modes that have a page. */
  modes: readonly GameMode[];
  /** Set if the client script can play a game without a network. */
  playsOffline?: boolean;
  rules: GameRules<State, Form, Setup>;
  /** Omitted if the type cannot be played as a challenge. */
  scoring?: ChallengeScoring<State, Setup>;
}

/** The context of a service that handles games of any type. `app/game-types.ts` supplies the registry. */
export interface RegistryContext<Type extends GameType = GameType> extends ServiceContext {
  gameTypes: readonly Type[];
}

/** Returns the registered game type of a game or a challenge. */
export function getGameType<Type extends GameType>(
  { gameTypes }: RegistryContext<Type>,
  { typeName }: { typeName: string },
): Type {
  const gameType = gameTypes.find(({ name }) => name === typeName);
  if (!gameType) throw new Error(`No game type is registered under the name "${typeName}".`);
  return gameType;
}
