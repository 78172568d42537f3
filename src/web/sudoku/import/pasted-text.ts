/** Parses the text that is pasted into the import page, within limits on its size. */

import type { Task } from '../../../core/task.ts';
import type { ParseResult } from '../../../sudoku/import/parse-result.ts';
import { PuzzleParser, removeAdjacentSolutions } from '../../../sudoku/import/puzzle-parser.ts';

/**
 * The limit on puzzles per import, which is more than a player would choose from. `ninefour rate` takes
 * collections.
 */
export const MAX_IMPORTED_PUZZLES = 200;

/** The limit on pasted characters, which fits `MAX_IMPORTED_PUZZLES` puzzles written as grids with borders. */
export const MAX_TEXT_LENGTH = 80_000;

/** Fits `MAX_TEXT_LENGTH` characters of nine bytes each, which is the size of a percent-encoded box-drawing character. */
export const MAX_IMPORT_BODY_BYTES = 768 * 1024;

/**
 * The limit on characters per line, which fits `MAX_IMPORTED_PUZZLES` puzzles written as arrays on one line. A line is
 * parsed without yielding, and a line of this length takes up to about 10 ms.
 */
export const MAX_LINE_LENGTH = 40_000;

/** The number of characters to parse between yields, which takes about a millisecond. */
const CHUNK_LENGTH = 1000;

/** Returns a result for each puzzle in `text`, or an error message if `text` is too long or has too many puzzles. */
export function* parsePastedText(text: string): Task<ParseResult[] | string> {
  // A browser posts each line break as CRLF, but it is one character of the pasted text.
  if (text.replaceAll('\r\n', '\n').length > MAX_TEXT_LENGTH)
    return `The text is too long: the limit is ${MAX_TEXT_LENGTH} characters.`;
  const parser = new PuzzleParser(MAX_LINE_LENGTH);
  const chunkResults: ParseResult[] = [];
  for (let offset = 0; offset < text.length; offset += CHUNK_LENGTH) {
    chunkResults.push(...parser.parseChunk(text.slice(offset, offset + CHUNK_LENGTH)));
    yield;
  }
  // Drop a solution that was copied along with its puzzle, since a full grid cannot be played.
  const results = removeAdjacentSolutions([...chunkResults, ...parser.endInput()]);
  return results.length > MAX_IMPORTED_PUZZLES
    ? `There are too many puzzles: the limit is ${MAX_IMPORTED_PUZZLES} at a time.`
    : results;
}
