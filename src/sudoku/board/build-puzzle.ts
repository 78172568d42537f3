/** Converts between a stored game's plain data (`BoardState`) and the board objects (`Puzzle`). */

import { CELLS, getColumnIndex, getRowIndex } from '../grid/grid.ts';
import type { Box } from './Box.ts';
import { type BoardState, isLocked } from './board-state.ts';
import { Puzzle } from './Puzzle.ts';
import { type Mark, SudokuTextBox, toMark } from './SudokuTextBox.ts';

/** Returns the box of `puzzle` that contains `cell`. */
const getContainingBox = (puzzle: Puzzle, cell: number): Box =>
  puzzle.getItem(Math.floor(getRowIndex(cell) / 3), Math.floor(getColumnIndex(cell) / 3));

/** Builds the board objects from the entries, notes and marks of `board` and the 81 digits of `solution`. */
export function buildPuzzle(board: BoardState, solution: string): Puzzle {
  const puzzle = new Puzzle();
  for (const cell of CELLS) {
    const textBox = new SudokuTextBox(board.entries[cell], board.notes[cell], board.marks[cell]);
    textBox.setTextBoxValue(Number(solution[cell]));
    // Locked cells (givens, hints and revealed cells) show the solution's digit.
    textBox.setVisibility(isLocked(board.marks[cell]));
    // The row and column modulo 3 are the cell's coordinates within its box.
    getContainingBox(puzzle, cell).setItem(textBox, getRowIndex(cell) % 3, getColumnIndex(cell) % 3);
  }
  return puzzle;
}

/** Returns the 81 text boxes of `puzzle` in row-major order across the whole grid, so indexed by cell. */
export const listTextBoxes = (puzzle: Puzzle): SudokuTextBox[] =>
  CELLS.map((cell) =>
    getContainingBox(puzzle, cell).getItem(getRowIndex(cell) % 3, getColumnIndex(cell) % 3),
  );

/** Returns the marks of the 81 cells of `puzzle`, indexed by cell, for storing in the game's `BoardState`. */
export const listMarks = (puzzle: Puzzle): Mark[] =>
  listTextBoxes(puzzle).map((textBox) => toMark(textBox.getTextBox().state));
