/**
 * A sheet of puzzles to print, and its URL encoding. The encoding contains the whole sheet, so nothing is stored.
 * The encoding must never change, because sheet URLs are bookmarked and printed.
 */

import { createHash } from 'node:crypto';
import { LEVEL_NAMES, type Level } from '../../../sudoku/generator/levels.ts';
import type { Grid } from '../../../sudoku/grid/grid.ts';
import { decodeGrids, encodeGrids } from '../../../sudoku/import/grid-encoding.ts';
import { TRAILING_PUNCTUATION_SOURCE } from '../puzzle-links.ts';

/**
 * The limit on puzzles per sheet, which gives each pupil of two school classes a different puzzle. The URL of this many
 * Beginner puzzles is within `MAX_URL_LENGTH`.
 */
export const MAX_SHEET_PUZZLES = 60;

/** A printable set of puzzles of one level. */
export interface Sheet {
  level: Level;
  puzzles: Grid[];
}

/** The digits and capital letters, except I, L, O and U, which are easy to misread on paper. */
const CHECKSUM_ALPHABET = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';

/** With four characters, two sheets have the same checksum with a probability of about one in a million. */
const CHECKSUM_LENGTH = 4;

/** Matches an encoded sheet. Captures the level, the encoded grids and the checksum. */
const ENCODED_SHEET_PATTERN = new RegExp(
  `^([a-z]+)-([\\w-]+)-([\\dA-Z]{${CHECKSUM_LENGTH}})${TRAILING_PUNCTUATION_SOURCE}`,
  'u',
);

/**
 * Returns the checksum of `grade` and `puzzles`. It ends a sheet's URL, and is printed on each board so that puzzles
 * can be matched with their solutions.
 */
export function computeSheetChecksum(grade: string, puzzles: Grid[]): string {
  const hash = createHash('sha256')
    .update(`${grade}-${encodeGrids(puzzles)}`)
    .digest();
  return [...hash.subarray(0, CHECKSUM_LENGTH)]
    .map((byte) => CHECKSUM_ALPHABET[byte % CHECKSUM_ALPHABET.length])
    .join('');
}

/** Encodes a sheet as the URL path segment `level-grids-checksum`. */
export const encodeSheet = ({ level, puzzles }: Sheet): string =>
  `${level}-${encodeGrids(puzzles)}-${computeSheetChecksum(level, puzzles)}`;

/**
 * Decodes `encodedSheet`. Returns undefined if it is truncated or altered. Anybody can compute a checksum, so the
 * caller must not assume that the puzzles are valid.
 */
export function decodeSheet(encodedSheet: string): Sheet | undefined {
  const [, levelName, encodedGrids = '', checksum] = ENCODED_SHEET_PATTERN.exec(encodedSheet) ?? [];
  const level = LEVEL_NAMES.find((name) => name === levelName);
  const puzzles = decodeGrids(encodedGrids);
  if (
    !level ||
    !puzzles ||
    puzzles.length > MAX_SHEET_PUZZLES ||
    checksum !== computeSheetChecksum(level, puzzles)
  )
    return undefined;
  return { level, puzzles };
}
