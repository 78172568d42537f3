/** Parses the import page's grid form, in which the player types the givens cell by cell. */

import { z } from 'zod';
import { parseEntry } from '../../../sudoku/board/board-state.ts';
import { CELLS, type Grid, getCellName } from '../../../sudoku/grid/grid.ts';
import { isEmptyCellText, parseGivenDigit } from '../../../sudoku/import/cell-tokens.ts';
import { createTextField, parseFields } from '../../middleware/form-parser.ts';

/** The limit on a cell field's length, which is above the `maxlength` of a cell's input. */
const MAX_ENTRY_LENGTH = 100;

const CELL_FIELDS = z.object(
  Object.fromEntries(CELLS.map((cell) => [getCellName(cell), createTextField(MAX_ENTRY_LENGTH).default('')])),
);

/** A grid form that is empty, or in which some cells contain text other than one digit. */
interface InvalidGridForm {
  problem: string;
  /** The text of each cell, so that the form can be rendered again. */
  entries: string[];
  /** The cells whose text is not one digit. */
  suspectCells: number[];
}

/**
 * Returns the grid in the posted `body`, or the reason why it has none. Throws an `HttpError` for a malformed
 * field.
 */
export function parseGridForm(body: Record<string, unknown>): { grid: Grid } | InvalidGridForm {
  const fields = parseFields(CELL_FIELDS, body);
  const entries = CELLS.map((cell) => parseEntry(fields[getCellName(cell)])).map((entry) =>
    isEmptyCellText(entry) ? '' : entry,
  );
  const suspectCells = CELLS.filter((cell) => entries[cell] && !parseGivenDigit(entries[cell]));
  if (suspectCells.length === 0 && entries.some(Boolean))
    return { grid: Uint8Array.from(entries, parseGivenDigit) };
  const problem = suspectCells.length
    ? `${getCellName(suspectCells[0])} does not hold one digit from 1 to 9.`
    : 'The grid is empty. Type the givens into it, or paste a puzzle.';
  return { problem, entries, suspectCells };
}
