/** Renders the import page: a grid form or a list of puzzles to choose from, followed by the paste form. */

import { createBoardState } from '../../../sudoku/board/board-state.ts';
import { CELLS, type Grid, serializeGrid } from '../../../sudoku/grid/grid.ts';
import type { Thumbnail } from '../../play/game-presenter.ts';
import { formatPuzzleGrade } from '../../rendering/grade-text.ts';
import { compileTemplate, type Page } from '../../rendering/page.ts';
import { buildThumbnail } from '../board/thumbnail.ts';
import { type BoardView, buildBoardView } from '../board/view.ts';
import type { PuzzleListItem } from './puzzle-list.ts';

/** The view model of `views/sudoku/import/grid.ejs`. */
interface ImportGridView {
  board: BoardView;
  /** The empty string if there is no error. */
  errorMessage: string;
  pastedText: string;
}

/** The view model of `views/sudoku/import/list.ejs`. */
interface ImportListView {
  /** The invalid items. `puzzle` is the serialized grid to correct, or null if no cells could be parsed. */
  errors: { lineNumber: number; message: string; puzzle: string | null }[];
  /** The valid puzzles. */
  choices: { lineNumber: number; puzzle: string; grade: string; thumbnail: Thumbnail }[];
  pastedText: string;
}

const renderImportGrid = compileTemplate<ImportGridView>('sudoku/import/grid');
const renderImportList = compileTemplate<ImportListView>('sudoku/import/list');

/** The `Page` properties that the grid page and the list page share. */
const COMMON_PAGE_PROPERTIES = {
  title: 'Import a Sudoku',
  navigationPath: '/sudoku/import',
  style: 'import.css',
  isCachedForBack: true,
} as const;

const EMPTY_PUZZLE = '.'.repeat(81);

/** Converts `grid` to the text of each cell. Without `grid`, returns 81 empty strings. */
export const toCellEntries = (grid?: Grid): string[] => CELLS.map((cell) => `${grid?.[cell] || ''}`);

interface GridPageOptions {
  /** The text of each cell. */
  entries?: string[];
  /** The cells to highlight as possible typos. */
  suspectCells?: number[];
  /** The error message, one sentence per item. */
  errorSentences?: string[];
  /** The text to put back in the paste form after it was rejected. */
  pastedText?: string;
}

/** Renders the import page with the grid form. Every cell is editable, since any given may contain a typo. */
export function renderGridPage({
  entries = toCellEntries(),
  suspectCells = [],
  errorSentences = [],
  pastedText = '',
}: GridPageOptions): Page {
  const board = buildBoardView({ ...createBoardState(EMPTY_PUZZLE), entries }, '0'.repeat(81), {
    label: 'The givens',
    mode: 'open',
    showsConflicts: true,
    suspectCells,
  });
  const body = renderImportGrid({ board, errorMessage: errorSentences.join(' '), pastedText });
  return { ...COMMON_PAGE_PROPERTIES, script: 'import.js', body };
}

/** Renders the import page with the errors and the valid puzzles among `items`, and `pastedText` in the paste form. */
export function renderListPage(items: PuzzleListItem[], pastedText: string): Page {
  const errors = items
    .filter((item) => 'problem' in item)
    .map(({ line, problem, draft }) => ({
      lineNumber: line,
      message: problem,
      puzzle: draft ? serializeGrid(draft) : null,
    }));
  const choices = items
    .filter((item) => 'setup' in item)
    .map((item) => ({
      lineNumber: item.line,
      puzzle: item.setup.puzzle,
      grade: formatPuzzleGrade(item.setup.grade, item.hardestTechnique),
      thumbnail: buildThumbnail(CELLS.filter((cell) => item.setup.puzzle[cell] !== '.')),
    }));
  return { ...COMMON_PAGE_PROPERTIES, body: renderImportList({ errors, choices, pastedText }) };
}
