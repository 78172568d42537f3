/**
 * Generates minimal puzzles, from which no given can be removed without losing the unique solution. Used by the
 * practice search, tests and benchmarks. Their grades range from Easy to Extreme.
 */

import { type Random, shuffleInPlace } from '../src/core/random.ts';
import { runToCompletion } from '../src/core/task.ts';
import { generateClassicPuzzle } from '../src/sudoku/generator/classic-generator.ts';
import type { GeneratedPuzzle } from '../src/sudoku/generator/generated-puzzle.ts';
import { CELLS } from '../src/sudoku/grid/grid.ts';
import { countSolutions } from '../src/sudoku/solver/solve.ts';

/** Generates an Easy puzzle, then removes, in random order, every given that a unique solution does not need. */
export function generateMinimalPuzzle(random: Random): GeneratedPuzzle {
  const { puzzle, solution } = runToCompletion(generateClassicPuzzle('easy', random));
  for (const cell of shuffleInPlace([...CELLS], random)) {
    if (!puzzle[cell]) continue;
    puzzle[cell] = 0;
    if (countSolutions(puzzle, 2) > 1) puzzle[cell] = solution[cell];
  }
  return { puzzle, solution };
}
