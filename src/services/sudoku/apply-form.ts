/** Applies a posted form to a Sudoku: first its moves and its play time, and then its button. */

import type { Task } from '../../core/task.ts';
import type { FlashMessage } from '../../storage/formats/flash.ts';
import { performAction, playMoves, reopenSudokuGame } from '../../sudoku/actions/play.ts';
import type { SudokuGame } from '../../sudoku/game/game.ts';
import {
  getNewPuzzleLevel,
  HELP_TYPES,
  isPaused,
  listEmptyCells,
  MAX_MOVES,
} from '../../sudoku/game/game.ts';
import type { Move } from '../../sudoku/game/moves.ts';
import { isMoveApplied, recordAppliedMove } from '../../sudoku/game/sync-protocol.ts';
import { recordClientTime, recordPostTime } from '../../sudoku/game/timer.ts';
import { PATTERN_LEVELS } from '../../sudoku/generator/levels.ts';
import type { ActionContext, ActionOutcome } from '../games/game-rules.ts';
import { scheduleTask } from '../scheduler/scheduler.ts';
import { ServiceError } from '../service-error.ts';
import type { SudokuForm } from './form.ts';
import { isTimerAction, listTypedMoves } from './form.ts';

type SudokuActionContext = ActionContext<SudokuGame, SudokuForm>;

/** Applies the moves of an up-to-date form, and then performs its action. */
export async function applySudokuForm(
  actionContext: SudokuActionContext,
): Promise<ActionOutcome<SudokuGame>> {
  const { context, caller, game, policy, form } = actionContext;
  const { action } = form;
  const movesOutcome = await applyMoves(actionContext, false);
  const { state } = movesOutcome;
  const rejectAction = (message: FlashMessage) => ({
    ...movesOutcome,
    flash: { messages: [...(movesOutcome.flash?.messages ?? []), message] },
  });
  // If the moves won the game, the action is dropped: the player should see the win, and pressing Check It only to
  // send the last digit must not count as help.
  if (!action || isTimerAction(action) || state.status !== game.state.status) return movesOutcome;

  if (action === 'new') {
    const level = form.difficulty ?? getNewPuzzleLevel(state);
    return game.mode === 'pattern' && !PATTERN_LEVELS.includes(level)
      ? rejectAction({ kind: 'no-pattern', level })
      : { ...movesOutcome, nextGame: { target: 'new', category: level } };
  }
  if (action === 'back') {
    if (state.status !== 'given-up') return { ...movesOutcome, nextGame: { target: 'previous' } };
    return policy.allowsReopening
      ? { state: reopenSudokuGame(state) }
      : rejectAction({ kind: 'no-reopening' });
  }

  const boardAction = action === 'notes' ? 'save' : action;
  if (state.status !== 'playing') {
    if (boardAction === 'save') return movesOutcome;
    return rejectAction({ kind: boardAction === 'hint' ? 'nothing-to-reveal' : 'game-over' });
  }
  if (boardAction !== 'save' && isPaused(state)) return rejectAction({ kind: 'paused' });
  if (!policy.allowsHelp && HELP_TYPES.some((helpType) => helpType === boardAction)) {
    return rejectAction({ kind: 'no-help' });
  }
  // Without this check a player could give up, read the review and resume the game, with no help counted.
  if (boardAction === 'give-up' && policy.allowsHelp) return rejectAction({ kind: 'give-up-by-solution' });
  return {
    ...movesOutcome,
    state: await scheduleTask(performAction(state, boardAction, context.random), caller),
    keepsVersion: false,
    isRenderedByClient: movesOutcome.isRenderedByClient && boardAction === 'save',
  };
}

/**
 * Applies a stale form's moves to the cells that are unchanged since rendering. Ignores any action but Pause and
 * Resume.
 */
export async function applyStaleSudokuForm(
  actionContext: SudokuActionContext,
): Promise<ActionOutcome<SudokuGame>> {
  const { action } = actionContext.form;
  const movesOutcome = await applyMoves(actionContext, true);
  if (!action || action === 'save' || action === 'notes' || isTimerAction(action)) return movesOutcome;
  return {
    ...movesOutcome,
    flash: { messages: [{ kind: 'stale-form' }, ...(movesOutcome.flash?.messages ?? [])] },
  };
}

/** Applies the form's moves, except those that an earlier post has applied, and updates the timer. */
async function applyMoves(
  { context, caller, game, form }: SudokuActionContext,
  isStale: boolean,
): Promise<ActionOutcome<SudokuGame> & { state: SudokuGame }> {
  // The client script resends a move until it gets a response, and its posts may arrive out of order.
  const lastMoveIds = game.idempotency.lastMoveIds ?? [];
  const newSentMoves = (form.moves ?? []).filter((move) => !isMoveApplied(lastMoveIds, move));
  const typedMoves = listTypedMoves(form, game.state, isStale);
  const editCount = [...newSentMoves, ...typedMoves].filter(({ changes }) => changes.length).length;
  if (editCount && game.state.moves + editCount > MAX_MOVES) throw new ServiceError('move-limit-reached');

  // Time that the server counts is added before the moves, so that a win includes it. Time that the client script
  // reports is the time after the moves, each of which carries its own.
  const now = context.now();
  const isServerTimed = form.timeMs === undefined || game.state.timer.isRace;
  const initialState = isServerTimed ? updateTimer(game.state, form, now) : game.state;
  const { state, messages } = await scheduleTask(
    playFormMoves(initialState, form, newSentMoves, typedMoves, now),
    caller,
  );
  const isBoardUnchanged = state.board === game.state.board;
  return {
    state: updateTimer(state, form, now),
    lastMoveIds: newSentMoves.reduce(recordAppliedMove, [...lastMoveIds]),
    // A timer update alone keeps the version: the client script sends one as its tab closes, and may get no response.
    keepsVersion: isBoardUnchanged && !newSentMoves.length,
    flash: messages.length ? { messages } : undefined,
    // Only the server can tell whether a full board is correct.
    isRenderedByClient: isBoardUnchanged || listEmptyCells(state).length > 0,
  };
}

/**
 * Plays the moves of `form`, and then its Pause or Resume. Returns the new state, and messages about what was not saved.
 *
 * A paused game accepts `sentMoves`, each of which carries its own play time. It accepts `typedMoves` only from a form
 * that was rendered before the pause, such as another tab's, and never one that would win with the timer stopped.
 */
function* playFormMoves(
  game: SudokuGame,
  { action, wasBoardVisible }: SudokuForm,
  sentMoves: Move[],
  typedMoves: Move[],
  now: number,
): Task<{ state: SudokuGame; messages: FlashMessage[] }> {
  // Pause and Resume are idempotent, so they also work from a stale form.
  const timerMoves = isTimerAction(action) ? [{ changes: [], action }] : [];
  for (let acceptedCount = isPaused(game) && !wasBoardVisible ? 0 : typedMoves.length; ; acceptedCount--) {
    const moves = [...sentMoves, ...typedMoves.slice(0, acceptedCount), ...timerMoves];
    const { game: state, rejectedCells } = yield* playMoves(game, moves, now);
    if (acceptedCount && isPaused(game) && state.status === 'won') continue;

    const pausedCells = typedMoves.slice(acceptedCount).map(({ changes }) => changes[0].cell);
    const messages: FlashMessage[] = [];
    if (rejectedCells.length) messages.push({ kind: 'cells-changed-elsewhere', cells: rejectedCells });
    if (pausedCells.length) messages.push({ kind: 'cells-paused', cells: pausedCells });
    if (action === 'notes' && !typedMoves.length && game.status === 'playing')
      messages.push({ kind: isPaused(game) ? 'paused' : 'no-notes-typed' });
    return { state, messages };
  }
}

/** Returns `state` with the play time that `form` reports or, if it reports none, the time that the server counted. */
function updateTimer(state: SudokuGame, { timeMs }: SudokuForm, now: number): SudokuGame {
  if (state.status !== 'playing') return state;
  const timer =
    timeMs === undefined ? recordPostTime(state.timer, now) : recordClientTime(state.timer, timeMs, now);
  return { ...state, timer };
}
