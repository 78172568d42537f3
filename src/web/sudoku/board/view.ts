/** Builds the view model of `views/sudoku/board/board.ejs`, which renders every board: played, printed or explained. */

import { type BoardState, findConflictingCells, getEntryDigit } from '../../../sudoku/board/board-state.ts';
import { buildPuzzle, listTextBoxes } from '../../../sudoku/board/build-puzzle.ts';
import { formatCellLabel } from '../../../sudoku/board/cell-label.ts';
import type { TextBox } from '../../../sudoku/board/SudokuTextBox.ts';
import { CELL_NAMES, CELLS, getDigitMask, listDigits, UNITS } from '../../../sudoku/grid/grid.ts';
import type { CellHighlight, Illustration } from '../../../sudoku/techniques/illustration.ts';
import { compileTemplate } from '../../rendering/page.ts';

/** One note or candidate in a cell. */
interface NoteView {
  digit: number;
  /** The CSS classes for the note's position in its cell, and for its role in an explanation. */
  classes: string;
}

/** The view model of `views/sudoku/board/cell.ejs`. */
interface CellView {
  /** Whether the cell is rendered as an `input` element instead of as text. */
  isInput: boolean;
  /** Whether any cell of the board accepts an entry. If no cell does, the inputs are removed from the tab order. */
  isBoardEditable: boolean;
  name: string;
  label: string;
  text: string;
  state: TextBox['state'];
  /** The CSS classes for the cell's state, a conflict, its role in an explanation, and a suspected typo. */
  classes: string;
  isLocked: boolean;
  notes: NoteView[];
}

/** The view model of `views/sudoku/board/board.ejs`. */
export interface BoardView {
  label: string;
  /** Whether conflicts (equal digits in a unit) are highlighted. */
  showsConflicts: boolean;
  hasIllustration: boolean;
  /** The HTML of each row's cells. */
  rows: string[];
}

/** How a board's cells are rendered: as inputs (`open`), as read-only inputs (`locked`), or as text (`static`). */
type BoardMode = 'open' | 'locked' | 'static';

interface BoardViewOptions {
  /** The board's accessible name. */
  label: string;
  mode: BoardMode;
  illustration?: Illustration;
  showsConflicts?: boolean;
  /** The cells of an imported grid that may contain a typo. */
  suspectCells?: readonly number[];
}

const ROWS = UNITS.slice(0, 9);

const renderCell = compileTemplate<CellView>('sudoku/board/cell');

/**
 * Caches the HTML of plain cells, which contain one digit or nothing, by board mode and cell state. The same few
 * thousand cells make up most boards, and rendering them for every request would be a sixth of a page's cost.
 */
const plainCellCaches: Record<BoardMode, Map<TextBox['state'], string[]>> = {
  open: new Map(),
  locked: new Map(),
  static: new Map(),
};

/**
 * Builds the view of `board`. Cell contents come from the board classes, which decide how much of `solution`
 * to show.
 */
export function buildBoardView(
  board: BoardState,
  solution: string,
  { label, mode, illustration, showsConflicts = false, suspectCells = [] }: BoardViewOptions,
): BoardView {
  const textBoxes = listTextBoxes(buildPuzzle(board, solution));
  const contents = textBoxes.map((textBox) => textBox.getTextBox());
  const digits = contents.map(({ text }) => getEntryDigit(text));
  // The flags are 0 or 1 instead of booleans, because they are part of the numeric cache index below.
  const conflictFlags = CELLS.map(() => 0);
  if (showsConflicts) for (const cell of findConflictingCells(digits)) conflictFlags[cell] = 1;

  const buildCellView = (cell: number): CellView => {
    const textBox = contents[cell];
    const [hasConflict, isSuspect] = [conflictFlags[cell] === 1, suspectCells.includes(cell)];
    const highlight = illustration?.[cell];
    // An explanation's candidates replace the player's notes in an empty cell.
    const content =
      highlight?.candidateMask && !textBox.text ? { ...textBox, notes: highlight.candidateMask } : textBox;
    return {
      isInput: mode !== 'static',
      isBoardEditable: mode === 'open',
      name: CELL_NAMES[cell],
      label: formatCellLabel(cell, content, hasConflict) + (isSuspect ? ', suspect' : ''),
      text: content.text,
      state: content.state,
      classes: [content.state, hasConflict && 'clash', highlight?.role, isSuspect && 'suspect']
        .filter(Boolean)
        .join(' '),
      isLocked: mode !== 'open' || textBoxes[cell].getVisibility(),
      notes: content.notes ? listDigits(content.notes).map((digit) => buildNoteView(digit, highlight)) : [],
    };
  };

  const cachesByState = plainCellCaches[mode];
  /** Renders `cell`, using the cache if it is a plain cell. */
  const renderCellWithCache = (cell: number): string => {
    const { state, text, notes } = contents[cell];
    if (notes || (text && !digits[cell]) || illustration?.[cell] || suspectCells.includes(cell)) {
      return renderCell(buildCellView(cell)).trimEnd();
    }
    let htmlCache = cachesByState.get(state);
    if (!htmlCache) {
      htmlCache = new Array(CELLS.length * 10 * 2);
      cachesByState.set(state, htmlCache);
    }
    // The index omits `isLocked`, because `mode` and `state` determine it.
    const cacheIndex = (cell * 10 + digits[cell]) * 2 + conflictFlags[cell];
    htmlCache[cacheIndex] ??= renderCell(buildCellView(cell)).trimEnd();
    return htmlCache[cacheIndex];
  };

  return {
    label,
    showsConflicts,
    hasIllustration: illustration !== undefined,
    // Unlike `join`, concatenation with `+` defers copying the strings until the page is sent.
    rows: ROWS.map((row) => row.reduce((html, cell) => html + renderCellWithCache(cell), '')),
  };
}

/**
 * Builds the note for `digit`. It is struck out if `highlight` eliminates it, or else circled if it is a key
 * candidate.
 */
function buildNoteView(digit: number, highlight?: CellHighlight): NoteView {
  if (highlight) {
    const digitMask = getDigitMask(digit);
    if (highlight.struckMask & digitMask) return { digit, classes: `n${digit} out` };
    if (highlight.keyMask & digitMask) return { digit, classes: `n${digit} key` };
  }
  return { digit, classes: `n${digit}` };
}
