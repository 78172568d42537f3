import { CELLS, getColumnIndex, getRowIndex } from '../grid/grid.ts';
import { type Level, PATTERN_LEVELS } from './levels.ts';

/** A picture that the givens of a puzzle can form. */
interface Pattern {
  /** The pattern's display name. */
  title: string;
  /** The 9×9 layouts for Easy, Medium and Hard, side by side. `#` is a given and `.` an empty cell. */
  layouts: string;
}

/**
 * The patterns, by name. Each layout must be symmetric about its middle row, and satisfy its level's given count
 * and per-box limit. The tests check these rules for every entry, and that a puzzle can be generated from it.
 */
export const PATTERNS = {
  diamond: {
    title: 'Diamond',
    layouts: `
      # # . . # . . # #     # # . . # . . # #     # . . . # . . . #
      # . . # . # . . #     # . . # . # . . #     . . . # . # . . .
      . . # . . . # . .     . . # . . . # . .     . . # . # . # . .
      . # . . # . . # .     . # . . . . . # .     . # . # . # . # .
      # . . # . # . . #     # . . # . # . . #     # . # . . . # . #
      . # . . # . . # .     . # . . . . . # .     . # . # . # . # .
      . . # . . . # . .     . . # . . . # . .     . . # . # . # . .
      # . . # . # . . #     # . . # . # . . #     . . . # . # . . .
      # # . . # . . # #     # # . . # . . # #     # . . . # . . . #`,
  },
  cross: {
    title: 'Cross',
    layouts: `
      . # . . # . . # .     . # . . . . . # .     . # . . . . . # .
      # . # . . . # . #     # . # . . . # . #     # . # . . . # . #
      . # . # . # . # .     . # . # . # . # .     . # . # . # . # .
      . . # . # . # . .     . . # . # . # . .     . . # . # . # . .
      # . . # . # . . #     # . . # . # . . #     . . . # . # . . .
      . . # . # . # . .     . . # . # . # . .     . . # . # . # . .
      . # . # . # . # .     . # . # . # . # .     . # . # . # . # .
      # . # . . . # . #     # . # . . . # . #     # . # . . . # . #
      . # . . # . . # .     . # . . . . . # .     . # . . . . . # .`,
  },
  target: {
    title: 'Target',
    layouts: `
      . . . # # # . . .     . . . # # # . . .     . . # # # # # . .
      . # # . . . # # .     . # # . . . # # .     . # . . . . . # .
      # # . . . . . # #     . # . . . . . # .     # . . . . . . . #
      # . . . # . . . #     # . . . # . . . #     # . . . # . . . #
      # . . # . # . . #     # . # # . # # . #     # . . # . # . . #
      # . . . # . . . #     # . . . # . . . #     # . . . # . . . #
      # # . . . . . # #     . # . . . . . # .     # . . . . . . . #
      . # # . . . # # .     . # # . . . # # .     . # . . . . . # .
      . . . # # # . . .     . . . # # # . . .     . . # # # # # . .`,
  },
  hourglass: {
    title: 'Hourglass',
    layouts: `
      . # # # # # # # .     . # # # # # # # .     . # # # . # # # .
      # . . . # . . . #     # . . . . . . . #     # . . . . . . . #
      . # . . . . . # .     . # . . . . . # .     . # . . . . . # .
      . . # . # . # . .     . . # . # . # . .     . . # . # . # . .
      . . . # . # . . .     . . . # . # . . .     . . . # . # . . .
      . . # . # . # . .     . . # . # . # . .     . . # . # . # . .
      . # . . . . . # .     . # . . . . . # .     . # . . . . . # .
      # . . . # . . . #     # . . . . . . . #     # . . . . . . . #
      . # # # # # # # .     . # # # # # # # .     . # # # . # # # .`,
  },
  sun: {
    title: 'Sun',
    layouts: `
      # . # . # . # . #     # . # . # . # . #     # . . . # . . . #
      . # . . . . . # .     . # . . . . . # .     . # . . # . . # .
      # . . # # # . . #     . . . # # # . . .     . . . # # # . . .
      . . # . . . # . .     . . # . . . # . .     . . # . . . # . .
      # . # . . . # . #     # . # # . # # . #     # # # . . . # # #
      . . # . . . # . .     . . # . . . # . .     . . # . . . # . .
      # . . # # # . . #     . . . # # # . . .     . . . # # # . . .
      . # . . . . . # .     . # . . . . . # .     . # . . # . . # .
      # . # . # . # . #     # . # . # . # . #     # . . . # . . . #`,
  },
} satisfies Record<string, Pattern>;

/** A key of `PATTERNS`. Saved games store this value. */
export type PatternName = keyof typeof PATTERNS;

/** All keys of `PATTERNS`. */
export const PATTERN_NAMES = Object.keys(PATTERNS) as PatternName[];

/** Returns the cells of the givens of the pattern `name` at `level`, in row-major order. */
export function listPatternCells(name: PatternName, level: Level): number[] {
  // With whitespace removed, each line of the layouts has nine characters per level.
  const characters = PATTERNS[name].layouts.replace(/\s/g, '');
  const lineLength = 9 * PATTERN_LEVELS.length;
  const levelOffset = 9 * PATTERN_LEVELS.indexOf(level);
  return CELLS.filter(
    (cell) => characters[getRowIndex(cell) * lineLength + levelOffset + getColumnIndex(cell)] === '#',
  );
}
