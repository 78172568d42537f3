/**
 * The entries, notes and marks of a Sudoku board, and the edits that change them. The client script imports
 * this module too.
 */

import { normalizeDigits } from '../../core/digits.ts';
import { ALL_DIGITS_MASK, CELLS, type Grid, getDigitMask, PEERS, UNITS } from '../grid/grid.ts';
import { createPosition } from '../techniques/model/position.ts';
import type { Mark } from './SudokuTextBox.ts';

/** The state of a board, without the solution. Each array has 81 items, indexed by cell. */
export interface BoardState {
  /** The text that the player typed in each cell, which need not be a digit. */
  entries: string[];
  /** The digit mask of each cell's notes. */
  notes: number[];
  /**
   * The digit mask of the notes that were cleared from each cell because the digit was entered in a peer.
   * These notes are restored when that entry is removed.
   */
  struck: number[];
  /** Each cell's display state, such as `given`, `hint` or `wrong`. */
  marks: Mark[];
}

/** A change to one cell: a new `entry`, digit masks to `add` to and `remove` from the notes, or both. */
export interface Edit {
  cell: number;
  entry?: string;
  add?: number;
  remove?: number;
}

/** Returns whether a cell with `mark` shows its solution digit and therefore cannot be edited. */
export const isLocked = (mark: Mark): boolean => mark === 'given' || mark === 'hint' || mark === 'solution';

/** Returns `entry` as a digit from 1 to 9, or 0 if `entry` is any other text. */
export const getEntryDigit = (entry: string): number =>
  entry.length === 1 && entry >= '1' && entry <= '9' ? Number(entry) : 0;

/**
 * Normalizes the `text` typed in a cell: removes whitespace and invisible characters, and converts the digits
 * of other scripts to ASCII.
 */
export const parseEntry = (text: string): string =>
  text === '' || getEntryDigit(text) ? text : normalizeDigits(text.replace(/[\s\p{C}]/gu, ''));

/** Creates a board that holds only the givens of `puzzle` (81 characters, with `.` for an empty cell). */
export const createBoardState = (puzzle: string): BoardState => ({
  entries: CELLS.map(() => ''),
  notes: CELLS.map(() => 0),
  struck: CELLS.map(() => 0),
  marks: CELLS.map((cell) => (puzzle[cell] === '.' ? '' : 'given')),
});

/** Returns a deep copy of a board, which can be mutated without changing the original. */
export const copyBoardState = ({ entries, notes, struck, marks }: BoardState): BoardState => ({
  entries: [...entries],
  notes: [...notes],
  struck: [...struck],
  marks: [...marks],
});

/**
 * Applies an edit to `board` in place, and updates the notes of the cell's peers if the entry changes. Does
 * nothing if the cell is locked.
 */
export function applyEdit(board: BoardState, { cell, entry, add = 0, remove = 0 }: Edit): void {
  if (isLocked(board.marks[cell])) return;
  board.notes[cell] = (board.notes[cell] | add) & ~remove;
  board.struck[cell] &= ~(add | remove);
  if (entry === undefined || entry === board.entries[cell]) return;

  const previousDigit = getEntryDigit(board.entries[cell]);
  board.entries[cell] = entry;
  board.marks[cell] = '';
  if (previousDigit) restoreStruckNotes(board, PEERS[cell]);
  if (getEntryDigit(entry)) clearPeerNotes(board, cell, getEntryDigit(entry));
}

/**
 * Creates the edit that toggles the notes in `digitMask` in `cell`. If the cell has an entry, which would
 * hide the notes, the edit clears the entry and only adds notes.
 */
export const createNoteEdit = ({ entries, notes }: BoardState, cell: number, digitMask: number): Edit =>
  entries[cell]
    ? { cell, entry: '', add: digitMask }
    : { cell, add: digitMask, remove: digitMask & notes[cell] };

/**
 * Creates the edits that add the note `digit` to `cells`, or that remove the note if all of `cells` already
 * show it.
 */
export function createNoteEdits(board: BoardState, cells: readonly number[], digit: number): Edit[] {
  const edits = cells.map((cell) => createNoteEdit(board, cell, getDigitMask(digit)));
  const additions = edits.filter(({ remove }) => !remove);
  return additions.length ? additions : edits;
}

/**
 * Creates the edits that set each empty cell's notes to exactly the digits that no peer holds in `digits`.
 * The player's entries are not checked against the solution.
 */
export function createFillNotesEdits({ entries }: BoardState, digits: Grid): Edit[] {
  const { candidates } = createPosition(digits);
  return CELLS.filter((cell) => !digits[cell] && !entries[cell]).map((cell) => ({
    cell,
    add: candidates[cell],
    remove: ALL_DIGITS_MASK & ~candidates[cell],
  }));
}

/** Creates the edits that erase the entries of `cells`, or their notes if none of `cells` has an entry. */
export function createEraseEdits({ entries, notes }: BoardState, cells: readonly number[]): Edit[] {
  const filledCells = cells.filter((cell) => entries[cell]);
  if (filledCells.length) return filledCells.map((cell) => ({ cell, entry: '' }));
  return cells.filter((cell) => notes[cell]).map((cell) => ({ cell, remove: ALL_DIGITS_MASK }));
}

/**
 * Returns the cells whose digit also appears in a peer. A cell is listed once per unit in which it has a
 * conflict. In `digits`, 0 means that the cell has no digit.
 */
export function findConflictingCells(digits: readonly number[]): number[] {
  const conflictingCells: number[] = [];
  for (const unit of UNITS) {
    let seenMask = 0;
    let repeatedMask = 0;
    for (const cell of unit) {
      const digitMask = digits[cell] && getDigitMask(digits[cell]);
      repeatedMask |= seenMask & digitMask;
      seenMask |= digitMask;
    }
    if (!repeatedMask) continue;
    for (const cell of unit)
      if (digits[cell] && repeatedMask & getDigitMask(digits[cell])) conflictingCells.push(cell);
  }
  return conflictingCells;
}

/** Removes the note `digit` from the peers of `cell`, and records each removal in `struck`. */
function clearPeerNotes({ notes, struck }: BoardState, cell: number, digit: number): void {
  for (const peer of PEERS[cell]) {
    struck[peer] |= notes[peer] & getDigitMask(digit);
    notes[peer] &= ~getDigitMask(digit);
  }
}

/** Restores, in place, each note in `struck` of `cells` whose digit is no longer the entry of any peer. */
export function restoreStruckNotes({ entries, notes, struck }: BoardState, cells: Iterable<number>): void {
  for (const cell of cells) {
    if (!struck[cell]) continue;
    let excludedMask = 0;
    for (const peer of PEERS[cell]) {
      const digit = getEntryDigit(entries[peer]);
      if (digit) excludedMask |= getDigitMask(digit);
    }
    notes[cell] |= struck[cell] & ~excludedMask;
    struck[cell] &= excludedMask;
  }
}
