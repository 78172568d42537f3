import type { Random } from '../../core/random.ts';
import type { Grid } from '../grid/grid.ts';
import {
  type LinePermutation,
  permuteLines,
  pickDigitPermutation,
  relabelDigits,
} from '../grid/grid-transforms.ts';

/** The output of a generator: a puzzle and its solution. */
export interface GeneratedPuzzle {
  /** The givens, with 0 for each empty cell. */
  puzzle: Grid;
  /** The unique solution of `puzzle`. */
  solution: Grid;
}

/**
 * Returns a copy of `generated` with its rows and columns permuted by `rowOrder` and `columnOrder`, and its digits
 * relabelled at random. The puzzle and the solution get the same transformation.
 */
export function shufflePuzzle(
  generated: GeneratedPuzzle,
  rowOrder: LinePermutation,
  columnOrder: LinePermutation,
  random: Random,
): GeneratedPuzzle {
  const digitLabels = pickDigitPermutation(random);
  return {
    puzzle: relabelDigits(permuteLines(generated.puzzle, rowOrder, columnOrder), digitLabels),
    solution: relabelDigits(permuteLines(generated.solution, rowOrder, columnOrder), digitLabels),
  };
}
