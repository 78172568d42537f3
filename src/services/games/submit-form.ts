/** The use case behind every post to a game: load the game, apply the form, and save the result exactly once. */

import { getGamePolicy } from '../../core/game-modes.ts';
import type { Flash } from '../../storage/formats/flash.ts';
import type { GameRecord } from '../../storage/repositories/game-record.ts';
import type { Caller, ServiceContext } from '../context.ts';
import { retryOnConflict, withPlayerLock } from '../transactions.ts';
import { openFormGame } from './expired-game.ts';
import type { ActionOutcome } from './game-rules.ts';
import { executeTransition, planTransition } from './game-transition.ts';
import type { GameType } from './game-type.ts';
import { findFormResponse, recordFormResponse } from './repeated-forms.ts';
import { saveGame } from './save-game.ts';
import { saveScoreboardEntry } from './scoreboard-entry.ts';
import type { Submission } from './submission.ts';

/** The result of a submission. */
interface SubmissionResult<State> {
  /** The game that the form was for, as saved. */
  game: GameRecord<State>;
  flash?: Flash;
  /** The redirect target, if the form switches to another game. */
  redirectPath?: string;
  /** Whether the page that sent the form already shows the saved game. */
  isClientUpToDate?: boolean;
}

/** Applies a form to its game and saves the result. Starts again whenever another request saves the game first. */
export const submitForm = <State, Form>(
  context: ServiceContext,
  caller: Caller,
  gameType: GameType<State, Form>,
  submission: Submission<Form>,
): Promise<SubmissionResult<State>> =>
  retryOnConflict(() => attemptSubmission(context, caller, gameType, submission));

/** Makes one attempt at a submission. Throws `WriteConflictError` if another request saves the game first. */
async function attemptSubmission<State, Form>(
  context: ServiceContext,
  caller: Caller,
  gameType: GameType<State, Form>,
  submission: Submission<Form>,
): Promise<SubmissionResult<State>> {
  const { idempotencyKey: key, form } = submission;

  // Load. A repeated form changes nothing, and gets the same response as before.
  const { game, isStale } = await openFormGame(context, caller, gameType, submission);
  const originalResponse = isStale && findFormResponse(game.idempotency, key);
  if (originalResponse) return { game, ...originalResponse };

  // Apply. A stale form goes to `applyStaleForm`, since the player has not seen the state that it would act on.
  const action = { context, caller, game, policy: getGamePolicy(game), form };
  const outcome: ActionOutcome<State> = isStale
    ? ((await gameType.rules.applyStaleForm?.(action)) ?? { flash: { messages: [{ kind: 'stale-form' }] } })
    : await gameType.rules.applyForm(action);
  const { state = game.state, lastMoveIds = game.idempotency.lastMoveIds, scoreboardEntry } = outcome;
  const transition = await planTransition(context, caller, gameType, { ...game, state }, outcome.nextGame);
  const { target, redirectPath, flash = outcome.flash } = transition;

  // Save. A form that has further effects makes them in the transaction that saves the game, so that only one of two
  // concurrent clicks creates the next game or enters the scoreboard.
  const isMove = state !== game.state && !outcome.keepsVersion;
  const isNewVersion = isMove || target !== undefined;
  const records = { ...game.idempotency, lastMoveIds };
  const idempotency =
    isNewVersion && key ? recordFormResponse(records, { key, redirectPath, flash }) : records;
  const change = { state, isNewVersion, isMove, idempotency };
  const savedGame =
    target || scoreboardEntry
      ? await withPlayerLock(context, game.playerId, async (lockedContext) => {
          const savedGame = await saveGame(lockedContext, gameType, game, change);
          if (scoreboardEntry)
            await saveScoreboardEntry(lockedContext.storage, game.playerId, scoreboardEntry);
          if (target) await executeTransition(lockedContext, gameType, savedGame, target);
          return savedGame;
        })
      : await saveGame(context, gameType, game, change);
  return { game: savedGame, flash, redirectPath, isClientUpToDate: !isStale && outcome.isRenderedByClient };
}
