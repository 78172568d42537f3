/** Builds the view model of `views/sudoku/board/thumbnail.ejs`, a miniature board without digits. */

import { getColumnIndex, getRowIndex } from '../../../sudoku/grid/grid.ts';
import type { Thumbnail } from '../../play/game-presenter.ts';

/** Returns an SVG path with a 1×1 square for each of `cells`. */
const formatSquaresPath = (cells: readonly number[]) =>
  cells.map((cell) => `M${getColumnIndex(cell)} ${getRowIndex(cell)}h1v1h-1z`).join('');

/**
 * Builds a thumbnail with a square for each of `givenCells`, and an accent-coloured square for each of
 * `entryCells`.
 */
export const buildThumbnail = (
  givenCells: readonly number[],
  entryCells: readonly number[] = [],
): Thumbnail => ({
  givens: formatSquaresPath(givenCells),
  entries: formatSquaresPath(entryCells),
});
