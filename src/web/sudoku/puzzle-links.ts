/** Parsing and limits for URLs that contain puzzles. */

import { z } from 'zod';
import { type Grid, parseGrid } from '../../sudoku/grid/grid.ts';

/**
 * The length limit of a redirect's URL. By default nginx accepts 4 KB of response headers, and the other headers of a
 * redirect use up to a quarter of that.
 */
export const MAX_URL_LENGTH = 3000;

/**
 * A regular expression source that matches optional punctuation at the end of the input. Some apps include the
 * punctuation that follows a URL in a sentence in the link.
 */
export const TRAILING_PUNCTUATION_SOURCE = /[\p{P}\p{S}\p{Z}\p{Cf}]*$/u.source;

const GRID_PATTERN = new RegExp(`^[\\d.]{81}${TRAILING_PUNCTUATION_SOURCE}`, 'u');

/** Parses `pathSegment` as 81 digits or dots, ignoring trailing punctuation. Returns undefined for any other text. */
export const parseLinkGrid = (pathSegment: string): Grid | undefined =>
  GRID_PATTERN.test(pathSegment) ? parseGrid(pathSegment) : undefined;

/** The schema of a query parameter that contains a grid. */
export const GRID_FIELD = z.string().regex(GRID_PATTERN, 'must be 81 digits').transform(parseGrid);
