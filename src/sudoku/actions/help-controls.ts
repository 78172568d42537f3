/**
 * The Check It, Hint and Solution controls. Each control builds a `Puzzle` from the game, calls methods of
 * its text boxes and reads the resulting marks back.
 */

import { pickRandom, type Random } from '../../core/random.ts';
import { applyEdit, copyBoardState } from '../board/board-state.ts';
import { buildPuzzle, listMarks, listTextBoxes } from '../board/build-puzzle.ts';
import type { SudokuTextBox } from '../board/SudokuTextBox.ts';
import {
  listEmptyCells,
  listWrongCells,
  recordEntryCheck,
  recordHelp,
  type SudokuGame,
} from '../game/game.ts';
import { purgePeerNotes } from '../game/history.ts';

/** Builds the text boxes of `game`, passes them to `update`, and returns the game with their new marks. */
function updateTextBoxes(game: SudokuGame, update: (textBoxes: SudokuTextBox[]) => void): SudokuGame {
  const puzzle = buildPuzzle(game.board, game.solution);
  update(listTextBoxes(puzzle));
  return { ...game, board: { ...game.board, marks: listMarks(puzzle) } };
}

/** Returns `game` with every entry marked as correct or wrong. */
export const markEntries = (game: SudokuGame): SudokuGame =>
  updateTextBoxes(game, (textBoxes) => {
    for (const textBox of textBoxes) {
      const { text } = textBox.getTextBox();
      if (textBox.getVisibility() || !text) continue;
      // Comparing as text marks a letter, a 0 or a two-digit entry as wrong without a special case.
      if (text === String(textBox.getTextBoxValue())) textBox.setCorrectNumber();
      else textBox.setWrongNumber();
    }
  });

/** Handles Check It: marks the entries of `game` and reports the numbers of wrong and empty cells. */
export const checkEntries = (game: SudokuGame): SudokuGame => ({
  ...recordEntryCheck(markEntries(game), 'check'),
  statusMessage: {
    kind: 'checked',
    wrongCount: listWrongCells(game).length,
    emptyCount: listEmptyCells(game).length,
  },
});

/**
 * Handles Hint: reveals and locks a random empty or wrong cell. A game in progress always has such a cell.
 */
export function revealHint(game: SudokuGame, random: Random): SudokuGame {
  const cell = pickRandom([...listEmptyCells(game), ...listWrongCells(game)], random);
  // The digit is applied as an edit so that the notes which a wrong entry struck are restored. The edit bypasses
  // the undo history, because a hint cannot be undone.
  const board = copyBoardState(game.board);
  applyEdit(board, { cell, entry: game.solution[cell] });
  const purgedGame = purgePeerNotes({ ...game, board }, cell, Number(game.solution[cell]));
  const hintedGame = updateTextBoxes(purgedGame, (textBoxes) => textBoxes[cell].setHint());
  return {
    ...recordHelp(hintedGame, 'hint'),
    statusMessage: { kind: 'hint', cell, digit: Number(game.solution[cell]) },
  };
}

/**
 * Handles Solution: reveals and locks every cell, and marks `game` as given up. The player's entries and
 * notes are kept, so that `hideSolution` can show them again.
 */
export function showSolution(game: SudokuGame): SudokuGame {
  const revealedGame = updateTextBoxes(game, (textBoxes) => {
    for (const textBox of textBoxes) textBox.setVisibility(true);
  });
  return { ...recordHelp(revealedGame, 'solution'), status: 'given-up' };
}

/** Reverts `showSolution`: returns `game` in progress with its earlier board. The help stays recorded. */
export function hideSolution(game: SudokuGame): SudokuGame {
  const restoredGame = updateTextBoxes(game, (textBoxes) => {
    for (const textBox of textBoxes) {
      if (textBox.getTextBox().state === 'solution') textBox.setVisibility(false);
    }
  });
  return { ...restoredGame, status: 'playing' };
}
