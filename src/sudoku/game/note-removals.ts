/**
 * The notes that an open explanation asks the player to remove. The player removes one note per key press, so
 * the explanation stays open until the last note is removed. The client script imports this module too.
 */

import type { BoardState } from '../board/board-state.ts';
import { CELLS } from '../grid/grid.ts';

/** The digit mask of the notes to remove, by cell. */
export type NoteRemovals = Partial<Record<number, number>>;

/**
 * Returns whether the change from `before` to `after` only removes notes listed in `removals`, and leaves at
 * least one listed note on the board.
 */
export function isPartialRemoval(removals: NoteRemovals, before: BoardState, after: BoardState): boolean {
  const hasOnlyRequestedRemovals = (cell: number) =>
    after.entries[cell] === before.entries[cell] &&
    (before.notes[cell] ^ after.notes[cell]) ===
      (before.notes[cell] & ~after.notes[cell] & (removals[cell] ?? 0));
  return (
    CELLS.every(hasOnlyRequestedRemovals) && CELLS.some((cell) => after.notes[cell] & (removals[cell] ?? 0))
  );
}
