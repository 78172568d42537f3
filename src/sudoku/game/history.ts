/**
 * Undo and redo. A move is stored as a patch that holds the previous contents of the changed cells. Undo
 * applies the patch and saves the overwritten contents as the redo patch, so one function implements both
 * directions. The client script imports this module too.
 */

import {
  applyEdit,
  type BoardState,
  copyBoardState,
  type Edit,
  isLocked,
  restoreStruckNotes,
} from '../board/board-state.ts';
import { CELLS, getDigitMask, PEERS } from '../grid/grid.ts';
import type { Patch, PatchStack } from './patch-stack.ts';
import { listPatches, pushPatch, toPatchStack } from './patch-stack.ts';

/**
 * The maximum number of moves that can be undone. The limit keeps the cost of a move constant in a long game.
 */
export const MAX_UNDO_DEPTH = 300;

/** A board with its undo and redo stacks. */
export interface BoardHistory {
  board: BoardState;
  undo: PatchStack;
  redo: PatchStack;
  /** The number of moves made, including moves that were undone. */
  moves: number;
}

/** Returns the patch that turns `after` back into `before`. The patch is empty if no cell differs. */
function createReversePatch(before: BoardState, after: BoardState): Patch {
  const { entries, notes, struck } = before;
  return CELLS.filter(
    (cell) =>
      entries[cell] !== after.entries[cell] ||
      notes[cell] !== after.notes[cell] ||
      struck[cell] !== after.struck[cell],
  )
    .map((cell) => `${cell},${notes[cell]},${struck[cell]},${entries[cell]}`)
    .join(' ');
}

/**
 * Returns a copy of `before` with `patch` applied. Skips cells that a hint has locked since the patch was
 * made.
 */
function applyPatch(before: BoardState, patch: Patch): BoardState {
  const board = copyBoardState(before);
  for (const record of patch.split(' ')) {
    const [cellText, notes, struck, ...entryParts] = record.split(',');
    const [cell, entry] = [Number(cellText), entryParts.join(',')];
    if (isLocked(board.marks[cell])) continue;
    if (board.entries[cell] !== entry) board.marks[cell] = '';
    board.entries[cell] = entry;
    board.notes[cell] = Number(notes);
    board.struck[cell] = Number(struck);
  }
  // A hint may have replaced the wrong entry that struck a note when the patch was made.
  restoreStruckNotes(board, CELLS);
  return board;
}

/**
 * Returns `game` with the note `digit` removed from the peers of `cell`, on the board and in every patch. A hint
 * cannot be undone, so neither Undo nor Redo may restore a note that it excludes.
 */
export function purgePeerNotes<Game extends BoardHistory>(game: Game, cell: number, digit: number): Game {
  const peers = new Set(PEERS[cell]);
  const keptMask = ~getDigitMask(digit);
  const purgeMasks = (masks: number[]) =>
    masks.map((mask, index) => (peers.has(index) ? mask & keptMask : mask));
  const purgeStack = (stack: PatchStack) =>
    stack.replace(/(?<=^| )(\d+),(\d+),(\d+)/g, (record, cellText, notes, struck) =>
      peers.has(Number(cellText)) ? `${cellText},${notes & keptMask},${struck & keptMask}` : record,
    );
  return {
    ...game,
    board: { ...game.board, notes: purgeMasks(game.board.notes), struck: purgeMasks(game.board.struck) },
    undo: purgeStack(game.undo),
    redo: purgeStack(game.redo),
  };
}

/** Applies `edits` to `game` as one undoable move. Returns the same `game` object if no cell changes. */
export function makeMove<Game extends BoardHistory>(game: Game, edits: readonly Edit[]): Game {
  const board = copyBoardState(game.board);
  for (const edit of edits) applyEdit(board, edit);
  const patch = createReversePatch(game.board, board);
  if (!patch) return game;
  return {
    ...game,
    board,
    undo: pushPatch(game.undo, patch, MAX_UNDO_DEPTH),
    redo: '',
    moves: game.moves + 1,
  };
}

/**
 * Undoes or redoes one move, according to `direction`, skipping patches that would not change the board.
 * Returns undefined if no patch in that direction changes the board.
 */
export function applyHistoryStep<Game extends BoardHistory>(
  game: Game,
  direction: 'undo' | 'redo',
): Game | undefined {
  const oppositeDirection = direction === 'undo' ? 'redo' : 'undo';
  const patches = listPatches(game[direction]);
  for (let index = patches.length - 1; index >= 0; index--) {
    const board = applyPatch(game.board, patches[index]);
    const reversePatch = createReversePatch(game.board, board);
    if (reversePatch)
      return {
        ...game,
        board,
        [direction]: toPatchStack(patches.slice(0, index)),
        [oppositeDirection]: pushPatch(game[oppositeDirection], reversePatch),
      };
  }
  return undefined;
}
