/**
 * The one-line text format of lesson examples and stored practice positions: the 81-character grid, then, if any
 * candidates have been eliminated, a space and the eliminated candidates. Each eliminated candidate is encoded
 * as `cell * 9 + digit - 1` in two base-36 digits.
 */

import { CELLS, getDigitMask, listDigits, parseGrid, serializeGrid } from '../../grid/grid.ts';
import { createPosition, type Position } from './position.ts';

/** Parses `text`, which must be in the format that `serializePosition` produces. */
export function parsePosition(text: string): Position {
  const position = createPosition(parseGrid(text));
  for (let offset = 82; offset < text.length; offset += 2) {
    const candidateId = Number.parseInt(text.slice(offset, offset + 2), 36);
    position.candidates[Math.floor(candidateId / 9)] &= ~getDigitMask((candidateId % 9) + 1);
  }
  return position;
}

/** Serializes a position as one line of text: the grid, followed by any eliminated candidates. */
export function serializePosition({ digits, candidates }: Position): string {
  const basicCandidates = createPosition(digits).candidates;
  const eliminationCodes = CELLS.flatMap((cell) =>
    listDigits(basicCandidates[cell] & ~candidates[cell]).map((digit) =>
      (cell * 9 + digit - 1).toString(36).padStart(2, '0'),
    ),
  );
  return `${serializeGrid(digits)} ${eliminationCodes.join('')}`.trimEnd();
}
