/** Reads and solves the position on a practice page. */
import { runToCompletion } from '../../src/core/task.ts';
import { getCellName, getDigitMask, parseGrid } from '../../src/sudoku/grid/grid.ts';
import { findPracticeAnswers } from '../../src/sudoku/techniques/practice-answers.ts';

/** Returns the board on `page` as a position, with the notes as its candidates. */
export function getBoardPosition(page) {
  const cells = page.queryAll('.board td');
  const listNoteDigits = (cell) => [...(cell.querySelector('.notes')?.text ?? '')];
  return {
    digits: parseGrid(cells.map((cell) => cell.querySelector('input').getAttribute('value') || '.').join('')),
    candidates: Uint16Array.from(cells, (cell) =>
      listNoteDigits(cell).reduce((mask, digit) => mask | getDigitMask(+digit), 0),
    ),
  };
}

/** Returns every answer that `technique` yields on a practice `page`, each as the fields of the answer form. */
export const listCorrectAnswers = (page, technique) =>
  runToCompletion(findPracticeAnswers(technique, getBoardPosition(page))).map(({ cell, digit }) => ({
    cell: getCellName(cell),
    digit: String(digit),
  }));
