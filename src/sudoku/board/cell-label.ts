import { CELLS, getColumnIndex, getRowIndex, listDigits } from '../grid/grid.ts';
import type { TextBox } from './SudokuTextBox.ts';

/** Indexed by cell: the start of the cell's accessible label, such as `Row 1, column 2`. */
const COORDINATE_LABELS = CELLS.map(
  (cell) => `Row ${getRowIndex(cell) + 1}, column ${getColumnIndex(cell) + 1}`,
);

/**
 * The label suffix for each cell state. `entry` and `empty` need none, because a screen reader already announces
 * an input's text, or that the input is blank.
 */
const STATE_SUFFIXES: Record<TextBox['state'], string> = {
  given: ', given',
  hint: ', hinted',
  solution: ', solution',
  correct: ', correct',
  wrong: ', wrong',
  entry: '',
  empty: '',
};

/**
 * Returns the accessible label that a screen reader announces when `cell` receives focus. `hasConflict` is
 * whether a peer holds the same digit.
 */
export const formatCellLabel = (cell: number, { state, notes }: TextBox, hasConflict = false): string =>
  COORDINATE_LABELS[cell] +
  (notes ? `, notes ${listDigits(notes).join(' ')}` : STATE_SUFFIXES[state]) +
  (hasConflict ? ', clashes' : '');
