/** Switches games in two phases: `planTransition` (slow, without a lock) and `executeTransition` (under the lock). */

import { MODE_POLICIES } from '../../core/game-modes.ts';
import type { Flash } from '../../storage/formats/flash.ts';
import type { GameRecord } from '../../storage/repositories/game-record.ts';
import type { Caller, ServiceContext } from '../context.ts';
import { scheduleTask } from '../scheduler/scheduler.ts';
import { findPreviousGame } from './find-game.ts';
import { getCurrentGamePath, getModePath, resolveGamePath } from './game-paths.ts';
import type { NextGame } from './game-rules.ts';
import type { GameType } from './game-type.ts';
import { createGame, isInProgress, resumeGame, suspendGame } from './switch-game.ts';

/** The game that becomes current: an existing one, or a new one with a generated setup. */
export type TransitionTarget<State> = { existingGame: GameRecord<State> } | { newSetup: unknown };

/** The planned game switch after a form. Every member is undefined if the game stays the same. */
interface Transition<State> {
  target?: TransitionTarget<State>;
  redirectPath?: string;
  /** Explains why the requested transition is not possible. */
  flash?: Flash;
}

/** Decides which game follows `game`, given the form's request `nextGame`. Writes nothing. */
export async function planTransition<State>(
  context: ServiceContext,
  caller: Caller,
  gameType: GameType<State>,
  game: GameRecord<State>,
  nextGame: NextGame | undefined,
): Promise<Transition<State>> {
  const { rules } = gameType;
  const { mode } = game;
  const policy = MODE_POLICIES[mode];
  const planResume = (existingGame: GameRecord<State>): Transition<State> => ({
    target: { existingGame },
    redirectPath: getCurrentGamePath(context, gameType, existingGame),
  });

  if (!nextGame) {
    // A game that starts its successor automatically needs only a redirect: the mode's page creates the next game.
    const startsNextGame = rules.shouldStartNextGame?.(game.state, policy);
    return startsNextGame ? { redirectPath: await resolveGamePath(context, gameType, game) } : {};
  }
  if (nextGame.target === 'previous') {
    const previousGame = await findPreviousGame(context, game);
    if (previousGame && isInProgress(gameType, previousGame)) return planResume(previousGame);
    return { flash: { messages: [{ kind: 'no-previous-game' }] } };
  }
  if (!policy.allowsNewGame) return { flash: { messages: [{ kind: 'no-new-game' }] } };

  const { category } = nextGame;
  if (nextGame.target === 'latest') {
    if (game.summary.category === category && rules.canResume(game.state, policy)) return {};
    const latestGame = await context.storage.games.findLatestInCategory<State>(game, category);
    if (latestGame && !latestGame.isRemoved && rules.canResume(latestGame.state, policy))
      return planResume(latestGame);
  }
  const newSetup = await scheduleTask(rules.generateSetup({ mode, category }, context.random), caller);
  return { target: { newSetup }, redirectPath: getModePath(gameType, mode) };
}

/** Suspends `game` and makes `target` the current game. Must run inside `withPlayerLock`. */
export async function executeTransition<State>(
  context: ServiceContext,
  gameType: GameType<State>,
  game: GameRecord<State>,
  target: TransitionTarget<State>,
): Promise<void> {
  const sourceGame = await suspendGame(context, gameType, game);
  if ('existingGame' in target) return resumeGame(context, gameType, target.existingGame);
  const { playerId, mode } = game;
  await createGame(context, gameType, { playerId, mode, setup: target.newSetup, sourceGame });
}
