/**
 * Moves as serializable values. The client script applies a move immediately and the server applies it later,
 * possibly to a board that another tab or device has changed. Both use this module, so they compute the same
 * result from the same board.
 */

import { type BoardState, type Edit, isLocked } from '../board/board-state.ts';
import { CELLS } from '../grid/grid.ts';
import { applyHistoryStep, type BoardHistory, makeMove } from './history.ts';

/**
 * An edit with `was`, the entry that the player saw in the cell. If `was` is undefined, the edit is applied
 * regardless of the cell's current entry.
 */
export type Change = Edit & { was?: string };

/** The actions that the client script can perform without the server. */
export const LOCAL_ACTIONS = ['undo', 'redo', 'pause', 'resume'] as const;

/** One of `LOCAL_ACTIONS`. */
type LocalAction = (typeof LOCAL_ACTIONS)[number];

/** One player operation: a set of cell changes, a local action, or both. */
export interface Move {
  /** The move's effect on the board that the player saw. Undo and Redo moves list their effect here too. */
  changes: Change[];
  action?: LocalAction;
  /** The play time of the move in milliseconds, if the client script measured it. */
  time?: number;
}

/** Returns the changes that turn the board `before` into the board `after`. */
export function diffBoards(before: BoardState, after: BoardState): Change[] {
  return CELLS.flatMap((cell) => {
    const [was, entry] = [before.entries[cell], after.entries[cell]];
    const add = after.notes[cell] & ~before.notes[cell];
    const remove = before.notes[cell] & ~after.notes[cell];
    if (entry !== was) return { cell, was, entry, add, remove };
    return add || remove ? { cell, add, remove } : [];
  });
}

/**
 * Returns whether a change would overwrite a locked cell, or an entry other than the one that the player saw
 * (`was`).
 */
export const isStaleChange = ({ entries, marks }: BoardState, { cell, entry, was }: Change): boolean =>
  entry !== undefined &&
  was !== undefined &&
  entry !== entries[cell] &&
  (was !== entries[cell] || isLocked(marks[cell]));

/** Returns `game` with a move applied, omitting stale changes (see `isStaleChange`). */
export function applyMove<Game extends BoardHistory>(game: Game, { changes, action }: Move): Game {
  const afterHistoryStep = (action === 'undo' || action === 'redo') && applyHistoryStep(game, action);
  // After a move in another tab or on another device, Undo or Redo can affect a different move than the
  // player saw. The history step is used only if its effect equals `changes`; otherwise `changes` become a
  // new move.
  if (
    afterHistoryStep &&
    serializeChanges(diffBoards(game.board, afterHistoryStep.board)) === serializeChanges(changes)
  )
    return afterHistoryStep;
  return makeMove(
    game,
    changes.filter((change) => !isStaleChange(game.board, change)),
  );
}

/** Serializes `changes` with a fixed key order, so that two lists can be compared as strings. */
const serializeChanges = (changes: Change[]) =>
  JSON.stringify(changes, ['cell', 'was', 'entry', 'add', 'remove']);
