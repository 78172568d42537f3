import { expect, it } from 'vitest';
import { BaseBox } from '../../../src/sudoku/board/BaseBox.ts';
import { Box } from '../../../src/sudoku/board/Box.ts';
import { createBoardState } from '../../../src/sudoku/board/board-state.ts';
import { buildPuzzle } from '../../../src/sudoku/board/build-puzzle.ts';
import { Number as SudokuNumber } from '../../../src/sudoku/board/Number.ts';
import { Puzzle } from '../../../src/sudoku/board/Puzzle.ts';
import { SudokuTextBox } from '../../../src/sudoku/board/SudokuTextBox.ts';
import { getSolutionFields, SAMPLE_PUZZLE } from '../../support/sudoku.ts';

it('initializes a Number to 0, and returns the value last set', () => {
  const number = new SudokuNumber();
  expect(number.getNumber()).toBe(0);
  number.setNumber(7);
  expect(number.getNumber()).toBe(7);
});

it('omits the solution digit from getTextBox and JSON until the digit is shown', () => {
  const textBox = new SudokuTextBox('4');
  textBox.setTextBoxValue(7);
  textBox.setWrongNumber();
  expect([textBox.getTextBox(), JSON.stringify(textBox)]).toEqual([
    { text: '4', notes: 0, state: 'wrong' },
    '{}',
  ]);
  textBox.setHint();
  expect([textBox.getTextBox(), textBox.getVisibility()]).toEqual([
    { text: '7', notes: 0, state: 'hint' },
    true,
  ]);
});

it('indexes a puzzle’s boxes and a box’s text boxes by row, then column', () => {
  const solution = Object.values(getSolutionFields(SAMPLE_PUZZLE)).join('');
  const puzzle = buildPuzzle(createBoardState(SAMPLE_PUZZLE.replaceAll('0', '.')), solution);
  expect(puzzle.getItemValue(0, 1)).toBe(
    solution.slice(3, 6) + solution.slice(12, 15) + solution.slice(21, 24),
  );
  expect(puzzle.getItem(0, 1).getItemValue(2, 0)).toBe(8);
  puzzle.setItem(new Box(), 0, 1);
  expect(puzzle.getItemValue(0, 1)).toBe('000000000');
});

it.each([Box, Puzzle])('throws a RangeError for a column above 2 in %o', (BoxClass) => {
  expect(new BoxClass()).toBeInstanceOf(BaseBox);
  expect(() => new BoxClass().getItem(0, 3)).toThrow(RangeError);
});
