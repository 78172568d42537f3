/** Parses nine input rows into a grid, after removing row labels, margins and box dividers. */
import { CELLS, type Grid, getColumnIndex, getRowIndex } from '../grid/grid.ts';
import {
  clearCandidatesAndEntries,
  getInvalidCharacterMessage,
  isEmptyCellText,
  parseGivenDigit,
} from './cell-tokens.ts';
import type { ParseResult } from './parse-result.ts';

/** A line of input that was classified as a grid row. */
export interface InputRow {
  /** The line number, starting at 1. */
  line: number;
  /** The text of each cell, which is '' for a blank field. */
  cells: string[];
  /** True if the cells were found in prose, where they may be a number in a title rather than a row. */
  mayBeTitle?: boolean;
}

/** The indexes of the divider columns, by row width: between the boxes (11), or between and around them (13). */
const DIVIDER_COLUMNS_BY_WIDTH: Record<number, number[] | undefined> = { 11: [3, 7], 13: [0, 4, 8, 12] };

/** Parses the nine `rawRows` into a grid, or returns an error result for the first invalid row or cell. */
export function parseGridRows(rawRows: InputRow[]): ParseResult {
  const rows = normalizeRows(rawRows);
  const widthError = findNormalizedRowWidthError(rows);
  if (widthError) return { ...widthError, draft: createDraftGrid(rawRows) };

  const cells = clearCandidatesAndEntries(rows.flatMap((row) => row.cells));
  const invalidIndex = cells.findIndex((cell) => !parseGivenDigit(cell) && !isEmptyCellText(cell));
  if (invalidIndex < 0) return { line: rows[0].line, grid: Uint8Array.from(cells, parseGivenDigit) };
  const characterMessage =
    cells[invalidIndex].length === 1 ? getInvalidCharacterMessage(cells[invalidIndex]) : undefined;
  return {
    line: rows[Math.floor(invalidIndex / 9)].line,
    problem: characterMessage ?? `Cell ${(invalidIndex % 9) + 1} of this row is neither one digit nor empty.`,
    draft: createDraftGrid(rawRows),
  };
}

/** Returns an error result for the first of `rows` that does not have nine cells after normalization, if any. */
export const findRowWidthError = (rows: InputRow[]): ParseResult | undefined =>
  findNormalizedRowWidthError(normalizeRows(rows));

/**
 * Returns a best-effort grid from the first nine cells of the first nine `rawRows`, for the player to correct.
 * Returns `undefined` unless most of those rows have nine cells.
 */
export function createDraftGrid(rawRows: InputRow[]): Grid | undefined {
  const rows = normalizeRows(rawRows.slice(0, 9));
  if (rows.filter(({ cells }) => cells.length === 9).length * 2 <= rows.length) return undefined;
  return Uint8Array.from(CELLS, (cell) =>
    parseGivenDigit(rows[getRowIndex(cell)]?.cells[getColumnIndex(cell)] ?? ''),
  );
}

/** Returns `rows` without labels, margins and dividers, and with trimmed trailing blanks restored. */
const normalizeRows = (rows: InputRow[]): InputRow[] =>
  restoreTrailingBlanks(
    removeBoxDividers(removeMargins(removeRowLabels(removeRowLabels(rows, 'first'), 'last'))),
  );

/** Removes the `side` column of `rows` that are too wide, if it holds ascending row labels or a repeated bullet. */
function removeRowLabels(rows: InputRow[], side: 'first' | 'last'): InputRow[] {
  if (rows.length < 3 || rows.filter(({ cells }) => cells.length > 9).length * 2 <= rows.length) return rows;
  const labels = rows.map(({ cells }) => (side === 'first' ? cells[0] : cells[cells.length - 1]));
  const isAscending = labels.every(
    (label, index) => /^\w$/.test(label) && (index === 0 || label > labels[index - 1]),
  );
  const unlabelledRows = rows.map((row) => ({
    ...row,
    cells: side === 'first' ? row.cells.slice(1) : row.cells.slice(0, -1),
  }));
  // A marker that also occurs elsewhere in the grid may be an empty cell, so it is not treated as a bullet.
  const isBullet =
    isRepeatedEmptyMarker(labels) &&
    labels[0] !== '' &&
    !unlabelledRows.some(({ cells }) => cells.includes(labels[0]));
  return isAscending || isBullet ? unlabelledRows : rows;
}

/** Removes a spreadsheet's blank outer columns from `rows`, if exactly one window of nine columns holds all values. */
function removeMargins(rows: InputRow[]): InputRow[] {
  const sparseRows = rows.filter(({ cells }) => cells.includes(''));
  const width = sparseRows[0]?.cells.length ?? 0;
  if (width <= 9 || sparseRows.some(({ cells }) => cells.length !== width)) return rows;
  const isColumnUsed = sparseRows[0].cells.map((_, column) =>
    sparseRows.some(({ cells }) => cells[column] !== ''),
  );
  const firstColumn = Math.max(isColumnUsed.lastIndexOf(true) - 8, 0);
  if (firstColumn !== Math.min(isColumnUsed.indexOf(true), width - 9)) return rows;
  return rows.map((row) =>
    row.cells.includes('') ? { ...row, cells: row.cells.slice(firstColumn, firstColumn + 9) } : row,
  );
}

/** Removes box dividers that were tokenized as cells from `rows`: blank spreadsheet columns, `||` or dashes. */
function removeBoxDividers(rows: InputRow[]): InputRow[] {
  // Exclude rows with no empty cell: `parseSparseFields` treats their blank fields as padding, so they have nine
  // cells.
  const wideRows = rows.filter(({ cells }) => cells.length !== 9 || cells.includes(''));
  const width = wideRows[0]?.cells.length;
  const dividerColumns = DIVIDER_COLUMNS_BY_WIDTH[width];
  if (
    !dividerColumns ||
    wideRows.length * 2 <= rows.length ||
    wideRows.some(({ cells }) => cells.length !== width)
  )
    return rows;
  if (!isRepeatedEmptyMarker(wideRows.flatMap(({ cells }) => dividerColumns.map((column) => cells[column]))))
    return rows;
  return rows.map((row) =>
    row.cells.length === 9
      ? row
      : { ...row, cells: row.cells.filter((_, column) => !dividerColumns.includes(column)) },
  );
}

/** Returns whether all `cells` are the same empty marker, other than `0`. */
const isRepeatedEmptyMarker = (cells: string[]): boolean =>
  isEmptyCellText(cells[0]) && cells[0] !== '0' && cells.every((cell) => cell === cells[0]);

/**
 * Pads `rows` to nine cells if an editor trimmed trailing blanks: some rows start with a blank field but none ends
 * with a blank field.
 */
function restoreTrailingBlanks(rows: InputRow[]): InputRow[] {
  const isTrimmed =
    rows.some(({ cells }) => cells[0] === '') &&
    rows.some(({ cells }) => cells.length === 9) &&
    rows.every(({ cells }) => cells.length <= 9 && cells.at(-1) !== '');
  if (!isTrimmed) return rows;
  return rows.map((row) => ({ ...row, cells: [...row.cells, ...Array(9 - row.cells.length).fill('')] }));
}

/** Returns an error result for the first of the normalized `rows` that does not have nine cells, if any. */
function findNormalizedRowWidthError(rows: InputRow[]): ParseResult | undefined {
  const invalidRow = rows.find(({ cells }) => cells.length !== 9);
  if (!invalidRow) return undefined;
  const cellCountText = invalidRow.cells.length === 1 ? 'one cell' : `${invalidRow.cells.length} cells`;
  return {
    line: invalidRow.line,
    problem: `This line has ${cellCountText}, but a row has 9${getRowWidthAdvice(invalidRow, rows)}`,
  };
}

/**
 * Returns the end of the error message for `invalidRow`, which states the most likely cause. If other `rows` have
 * nine cells, the cause is a typo and only a period is returned.
 */
function getRowWidthAdvice(invalidRow: InputRow, rows: InputRow[]): string {
  if (invalidRow.cells.length < 9 && rows.some(({ cells }) => cells.includes('')))
    return '. Blank cells or tabs may have been trimmed from its ends.';
  if (rows.some(({ cells }) => cells.length === 9)) return '.';
  return ' and a whole puzzle 81. Only 9×9 is supported, with "." or "0" for each empty cell.';
}
