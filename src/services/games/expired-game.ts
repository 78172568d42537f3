/** Replaces an unplayed game that expired while its page was open, so that the page's first move is not lost. */

import type { GameRecord } from '../../storage/repositories/game-record.ts';
import { type Caller, requirePlayerId, type ServiceContext } from '../context.ts';
import { scheduleTask } from '../scheduler/scheduler.ts';
import { ServiceError } from '../service-error.ts';
import { withPlayerLock } from '../transactions.ts';
import type { GameType } from './game-type.ts';
import { getOrCreateCurrentGame, openGame } from './open-game.ts';
import { findFormResponse } from './repeated-forms.ts';
import type { Submission } from './submission.ts';
import { createGame } from './switch-game.ts';

/**
 * Opens the game that a form was rendered from, and returns it with whether the form is stale. If that game expired
 * unplayed and the rules allow it, returns a new game of the same category instead. An expired daily is replaced by
 * today's, for which the form is stale, because today's allows only one attempt.
 */
export async function openFormGame<State, Form>(
  context: ServiceContext,
  caller: Caller,
  gameType: GameType<State, Form>,
  { selector, version, idempotencyKey, form }: Submission<Form>,
): Promise<{ game: GameRecord<State>; isStale: boolean }> {
  const toResult = (game: GameRecord<State>) => ({
    game,
    isStale: version !== undefined && version !== game.version,
  });
  const { gameId = '', mode } = selector;
  const category = version === 0 ? gameType.rules.getReplacementCategory?.(form) : undefined;
  try {
    return toResult(await openGame(context, caller, gameType, selector));
  } catch (error) {
    const isNotFound = error instanceof ServiceError && error.code === 'game-not-found';
    if (!isNotFound || !category || !(await context.storage.games.isUnusedId(gameId))) throw error;
  }
  if (mode === 'daily')
    return { game: await getOrCreateCurrentGame(context, caller, gameType, mode), isStale: true };

  const playerId = requirePlayerId(caller);
  const setup = await scheduleTask(gameType.rules.generateSetup({ mode, category }, context.random), caller);
  const game = await withPlayerLock(context, playerId, async (lockedContext) => {
    // The two posts of a double click must get the same game, whether or not the first has been applied yet.
    const currentGame = await lockedContext.storage.games.findCurrent<State>(playerId, gameType.name, mode);
    const isUnplayedMatch = currentGame?.version === 0 && currentGame.summary.category === category;
    return currentGame && (isUnplayedMatch || findFormResponse(currentGame.idempotency, idempotencyKey))
      ? currentGame
      : createGame(lockedContext, gameType, { playerId, mode, setup });
  });
  return toResult(game);
}
