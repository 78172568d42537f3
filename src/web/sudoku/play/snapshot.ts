import type { GameRecord } from '../../../storage/repositories/game-record.ts';
import { isLocked } from '../../../sudoku/board/board-state.ts';
import { getPendingRemovals } from '../../../sudoku/coach/explain.ts';
import { isPaused, type SudokuGame } from '../../../sudoku/game/game.ts';
import type { Snapshot } from '../../../sudoku/game/sync-protocol.ts';
import { getPlayTime } from '../../../sudoku/game/timer.ts';

/** Serializes a game's `Snapshot` for the client script, as JSON that is safe in a single-quoted HTML attribute. */
export function serializeSnapshot(
  { id, version, idempotency, state }: GameRecord<SudokuGame>,
  now: number,
): string {
  const { status, board, undo, redo, moves, solution, timer } = state;
  const snapshot: Snapshot = {
    game: id,
    version,
    status,
    board,
    undo,
    redo,
    moves,
    revealed: board.marks.map((mark, cell) => (isLocked(mark) ? solution[cell] : '.')).join(''),
    time: timer.isRace ? getPlayTime(timer, now) : timer.elapsedMs,
    paused: isPaused(state),
    race: timer.isRace,
    removals: getPendingRemovals(state),
    receipts: idempotency.lastMoveIds ?? [],
  };
  // Use JSON's `\u` escapes, because HTML escaping would also expand hundreds of double quotes to five characters each.
  return JSON.stringify(snapshot).replace(
    /[&'<>]/g,
    (character) => `\\u00${character.charCodeAt(0).toString(16)}`,
  );
}
