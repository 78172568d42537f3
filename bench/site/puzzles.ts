/** Input puzzles for the benchmarks, generated from a fixed seed on each run. */

import { generateMinimalPuzzle } from '../../scripts/minimal-puzzles.ts';
import { createSeededRandom } from '../../src/core/random.ts';
import { runToCompletion } from '../../src/core/task.ts';
import { serializeGrid } from '../../src/sudoku/grid/grid.ts';
import { gradePuzzle } from '../../src/sudoku/techniques/grade.ts';

/**
 * Generates `count` puzzles that need a forcing chain. They are the slowest to grade, because the grader tries every
 * other technique first.
 */
export function generateExtremePuzzles(count: number): string[] {
  const random = createSeededRandom('extreme');
  const puzzles: string[] = [];
  while (puzzles.length < count) {
    const { puzzle } = generateMinimalPuzzle(random);
    if (runToCompletion(gradePuzzle(puzzle)).grade === 'extreme') puzzles.push(serializeGrid(puzzle));
  }
  return puzzles;
}

/** A grid with two givens. */
export const NEARLY_EMPTY_GRID = `1${'.'.repeat(79)}2`;
