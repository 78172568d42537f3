/** Groups consecutive input rows into grids of nine rows. */
import type { ParseResult } from './parse-result.ts';
import { createDraftGrid, findRowWidthError, type InputRow, parseGridRows } from './parse-rows.ts';

/** A marker that is ambiguous when it fills a line: the line is either a horizontal border or an empty row. */
const BORDER_MARKER = /^[-_*–—]$/;

/** An error message lists the row counts of at most this many fragments: enough for two grids split into bands. */
const MAX_LISTED_FRAGMENTS = 6;

/**
 * Bounds memory use. Once this many rows (1,000 grids) are buffered, they are parsed nine at a time. A missing row
 * is then reported only at the end of the sequence of rows.
 */
const MAX_BUFFERED_ROWS = 9000;

/**
 * Buffers rows until their division into grids is unambiguous.
 *
 * A *paragraph* is the rows between two blank lines. A paragraph whose row count is a multiple of 9 is parsed by
 * itself. Other paragraphs, such as bands, are *fragments* and are validated together: if a row were missing,
 * taking their rows nine at a time would splice two puzzles into a grid that is not in the input.
 */
export class RowGrouper {
  #paragraph: InputRow[] = [];
  #fragments: InputRow[][] = [];
  #bufferedRowCount = 0;

  /** Whether any row is buffered. */
  get hasBufferedRows(): boolean {
    return this.#bufferedRowCount > 0;
  }

  /** Buffers `row`. Yields results only when the buffer reaches `MAX_BUFFERED_ROWS`. */
  *addRow(row: InputRow): Generator<ParseResult> {
    this.#paragraph.push(row);
    if (++this.#bufferedRowCount < MAX_BUFFERED_ROWS) return;
    yield* this.endParagraph();
    const rows = this.#fragments.splice(0).flat();
    this.#paragraph = rows.splice(rows.length - (rows.length % 9));
    this.#bufferedRowCount = this.#paragraph.length;
    yield* parseConsecutiveGrids(rows);
  }

  /** Ends the current paragraph, and yields the results that it completes. */
  *endParagraph(): Generator<ParseResult> {
    if (this.#paragraph.length === 0) return;
    const previousFragment = this.#fragments.at(-1);
    if (previousFragment?.length === 1 && isColumnHeader(previousFragment[0], this.#paragraph[0]))
      this.#fragments.pop();
    const paragraph = removeColumnHeaders(removeBorderRows(this.#paragraph.splice(0)));
    for (const rows of splitAtBlankRows(paragraph).flatMap(splitAtTitles)) {
      if (rows.length % 9 === 0) {
        yield* parseFragments(this.#fragments.splice(0));
        yield* parseConsecutiveGrids(rows);
      } else {
        this.#fragments.push(rows);
      }
    }
    if (this.#fragments.length === 0) this.#bufferedRowCount = 0;
  }

  /**
   * Yields results for all buffered rows. Called where no grid can continue, such as at a title or the end of
   * input.
   */
  *flushRows(): Generator<ParseResult> {
    yield* this.endParagraph();
    if (this.#fragments.length > 0) yield* parseFragments(this.#fragments.splice(0));
    this.#bufferedRowCount = 0;
  }
}

/** Removes horizontal borders from `rows`. `---------` is kept as an empty row if other rows use `-` as a cell. */
function removeBorderRows(rows: InputRow[]): InputRow[] {
  const isPossibleBorder = ({ cells }: InputRow) =>
    BORDER_MARKER.test(cells[0]) && cells.every((cell) => cell === cells[0]);
  if (!rows.some(isPossibleBorder)) return rows;
  const usedCellTexts = new Set(rows.flatMap((row) => (isPossibleBorder(row) ? [] : row.cells)));
  return rows.filter((row) => !isPossibleBorder(row) || usedCellTexts.has(row.cells[0]));
}

/**
 * Returns whether a row is a column header such as `1 2 3 4 5 6 7 8 9`, which requires that `adjacentRow` is longer
 * because it starts with a row label.
 */
function isColumnHeader({ cells }: InputRow, adjacentRow: InputRow | undefined): boolean {
  const isLabelled = adjacentRow !== undefined && adjacentRow.cells.length > 9 && adjacentRow.cells[0] !== '';
  return isLabelled && cells.length === 9 && ['123456789', '012345678'].includes(cells.join(''));
}

const removeColumnHeaders = (rows: InputRow[]): InputRow[] =>
  rows.filter((row, index) => !isColumnHeader(row, rows[index - 1]) && !isColumnHeader(row, rows[index + 1]));

/** Splits `rows` at blank spreadsheet rows, except where a blank row is needed to make a grid of nine rows. */
function splitAtBlankRows(rows: InputRow[]): InputRow[][] {
  const isFilled = (row: InputRow) => row.cells.some((cell) => cell !== '');
  const trimmedRows = rows.slice(rows.findIndex(isFilled), rows.findLastIndex(isFilled) + 1);
  if (trimmedRows.length === 0) return [];
  // Keep ten rows together so that they are rejected: the extra row is not necessarily the blank row.
  if (trimmedRows.length === 9 || trimmedRows.length === 10) return [trimmedRows];
  if (rows.length === 9) return [rows];
  const rowGroups: InputRow[][] = [[]];
  for (const row of trimmedRows) {
    if (isFilled(row)) rowGroups[rowGroups.length - 1].push(row);
    else rowGroups.push([]);
  }
  return rowGroups.filter((rowGroup) => rowGroup.length > 0);
}

/**
 * Splits off rows that may be titles, such as `No. 000012345`, if the other rows then form whole grids. The
 * split-off rows are still reported as errors.
 */
function splitAtTitles(rows: InputRow[]): InputRow[][] {
  const rowGroups: InputRow[][] = [];
  for (const [index, row] of rows.entries()) {
    if (index === 0 || row.mayBeTitle || rows[index - 1].mayBeTitle) rowGroups.push([]);
    rowGroups[rowGroups.length - 1].push(row);
  }
  const gridGroups = rowGroups.filter(([firstRow]) => !firstRow.mayBeTitle);
  return gridGroups.length > 0 && gridGroups.every(({ length }) => length % 9 === 0) ? rowGroups : [rows];
}

/** Parses `fragments` if they total whole grids and no fragment spans two grids. Otherwise yields one error. */
function* parseFragments(fragments: InputRow[][]): Generator<ParseResult> {
  const rows = fragments.flat();
  let pendingRowCount = 0;
  for (const fragment of fragments)
    pendingRowCount = pendingRowCount + fragment.length === 9 ? 0 : pendingRowCount + fragment.length;
  if (pendingRowCount === 0) yield* parseConsecutiveGrids(rows);
  else
    yield {
      ...(findRowWidthError(rows) ?? createRowCountError(fragments, rows)),
      draft: createDraftGrid(rows),
    };
}

/** Parses each nine consecutive `rows` as a grid. */
function* parseConsecutiveGrids(rows: InputRow[]): Generator<ParseResult> {
  for (let firstRow = 0; firstRow < rows.length; firstRow += 9)
    yield parseGridRows(rows.slice(firstRow, firstRow + 9));
}

/** Returns the error result for `fragments` that do not total whole grids. `rows` is their concatenation. */
function createRowCountError(fragments: InputRow[][], rows: InputRow[]): ParseResult {
  const rowCounts = fragments.slice(0, MAX_LISTED_FRAGMENTS).map((fragment) => fragment.length);
  const rowCountsText = rowCounts.join(' + ') + (fragments.length > MAX_LISTED_FRAGMENTS ? ' + …' : '');
  const actualText =
    rows.length === 1
      ? 'this row stands alone'
      : `from here to line ${rows[rows.length - 1].line} there are ${rowCountsText}`;
  return { line: rows[0].line, problem: `A puzzle has 9 rows, but ${actualText}.` };
}
