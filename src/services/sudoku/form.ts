/** A parsed Sudoku form, and the moves that its cells amount to when the page is played without scripts. */

import type { SudokuAction } from '../../sudoku/actions/play.ts';
import { createNoteEdit, getEntryDigit, isLocked } from '../../sudoku/board/board-state.ts';
import type { SudokuGame } from '../../sudoku/game/game.ts';
import type { Move } from '../../sudoku/game/moves.ts';
import type { SentMove } from '../../sudoku/game/sync-protocol.ts';
import type { Level } from '../../sudoku/generator/levels.ts';
import { CELLS, DIGITS, getDigitMask } from '../../sudoku/grid/grid.ts';

/** The actions that the service handles itself, unlike `SUDOKU_ACTIONS`, which `performAction` handles. */
export const SERVICE_ACTIONS = ['new', 'back', 'pause', 'resume', 'notes'] as const;

/** A posted Sudoku form, after validation. */
export interface SudokuForm {
  /** The button that was pressed, if any. */
  action?: SudokuAction | (typeof SERVICE_ACTIONS)[number];
  /** The level that was pressed, with the action `new`. */
  difficulty?: Level;
  /** The text of each posted cell, by cell index. */
  cells: Map<number, string>;
  /** The entries that the form showed when it was rendered, as `serializeRenderedEntries` writes them. */
  renderedEntries: string;
  /** Whether the form was rendered while the game was not paused, so that the player could see its cells. */
  wasBoardVisible: boolean;
  /** The player's moves in order, which the client script sends instead of `cells`. */
  moves?: SentMove[];
  /** The play time in milliseconds, as measured by the client script. */
  timeMs?: number;
}

/** Returns whether `action` is Pause or Resume. */
export const isTimerAction = (action: SudokuForm['action']): action is 'pause' | 'resume' =>
  action === 'pause' || action === 'resume';

/**
 * Returns the value of the hidden `drawn` field: `cell:text` for each non-empty cell that is not a given. When a stale
 * form is posted, this field distinguishes the cells that the player edited from those that were rendered.
 */
export function serializeRenderedEntries({ board, solution }: SudokuGame): string {
  let serialized = '';
  for (const cell of CELLS) {
    const mark = board.marks[cell];
    const text = isLocked(mark) ? mark !== 'given' && solution[cell] : board.entries[cell];
    if (text) serialized += `${cell}:${text} `;
  }
  return serialized.trimEnd();
}

/** Parses the output of `serializeRenderedEntries` into a map from cell index to text. */
function parseRenderedEntries(serialized: string): Map<number, string> {
  return new Map([...serialized.matchAll(/(\d\d?):(\S+)/g)].map(([, cell, text]) => [Number(cell), text]));
}

/** Returns a move for each cell of `form` whose text differs from what the form was rendered with, or becomes notes. */
export function listTypedMoves(form: SudokuForm, { board }: SudokuGame, isStale: boolean): Move[] {
  const moves: Move[] = [];
  // A form that is not stale was rendered from the current board.
  const staleEntries = isStale ? parseRenderedEntries(form.renderedEntries) : undefined;
  for (const [cell, text] of form.cells) {
    const mark = board.marks[cell];
    const renderedText = staleEntries ? (staleEntries.get(cell) ?? '') : board.entries[cell];
    // "Save as notes" turns a list of digits into notes. Any other text is still saved as an entry.
    const isNoteList = form.action === 'notes' && /^[,.;]*[1-9][1-9,.;]*$/.test(text);
    // A list that was saved as an entry by mistake is converted too. A single saved digit is a real entry.
    const isUnchanged = text === renderedText && !(isNoteList && !getEntryDigit(text));
    if (isUnchanged || (isStale ? mark === 'given' : isLocked(mark))) continue;
    const edit = isNoteList ? createNoteEdit(board, cell, parseDigitMask(text)) : { cell, entry: text };
    // A stale form did not show the current notes, so the player cannot have meant to remove one.
    moves.push({ changes: [isStale ? { ...edit, was: renderedText, remove: 0 } : edit] });
  }
  return moves;
}

/** Returns the digit mask of the digits that occur in `text`. */
const parseDigitMask = (text: string) =>
  DIGITS.reduce((mask, digit) => (text.includes(`${digit}`) ? mask | getDigitMask(digit) : mask), 0);
