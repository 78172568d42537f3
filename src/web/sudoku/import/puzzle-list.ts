/** A list of imported puzzles: its encoding as a URL, and its validation. */

import type { Task } from '../../../core/task.ts';
import type { Grid } from '../../../sudoku/grid/grid.ts';
import { decodeGrids, encodeGrids } from '../../../sudoku/import/grid-encoding.ts';
import type { ParseResult } from '../../../sudoku/import/parse-result.ts';
import { type ValidPuzzle, validatePuzzle } from '../../../sudoku/import/validate-puzzle.ts';
import { MAX_URL_LENGTH } from '../puzzle-links.ts';
import { MAX_IMPORTED_PUZZLES } from './pasted-text.ts';

/**
 * A valid puzzle or an error message, with its line number in the pasted text. `draft` has the cells that
 * were parsed.
 */
export type PuzzleListItem = { line: number; draft?: Grid } & (ValidPuzzle | { problem: string });

/**
 * Returns the URL of a page that lists `results`. Returns undefined if the URL would be too long, or if a result is a
 * parse error, because the URL would lose the text that the player has to correct.
 */
export function encodePuzzleListUrl(results: ParseResult[]): string | undefined {
  const grids = results.flatMap((result) => ('grid' in result ? [result.grid] : []));
  const url = `/sudoku/import?puzzles=${encodeGrids(grids)}&lines=${results.map(({ line }) => line).join('-')}`;
  return grids.length === results.length && url.length <= MAX_URL_LENGTH ? url : undefined;
}

/**
 * Decodes the `puzzles` and `lines` parameters of a list's URL. Returns undefined if they are truncated or
 * malformed.
 */
export function decodePuzzleList(
  encodedGrids: string,
  encodedLineNumbers: string,
): ParseResult[] | undefined {
  const grids = decodeGrids(encodedGrids);
  const lineNumbers = encodedLineNumbers.split('-');
  const isWellFormed =
    grids?.length === lineNumbers.length && lineNumbers.every((lineNumber) => /^\d{1,5}$/.test(lineNumber));
  if (!isWellFormed || grids.length > MAX_IMPORTED_PUZZLES) return undefined;
  return grids.map((grid, index) => ({ grid, line: Number(lineNumbers[index]) }));
}

/** Solves and grades each grid in `results`. Parse errors are returned unchanged. */
export function* validatePuzzleList(results: ParseResult[]): Task<PuzzleListItem[]> {
  const items: PuzzleListItem[] = [];
  for (const result of results) {
    const { line } = result;
    items.push(
      'grid' in result ? { ...(yield* validatePuzzle(result.grid)), line, draft: result.grid } : result,
    );
    yield;
  }
  return items;
}
