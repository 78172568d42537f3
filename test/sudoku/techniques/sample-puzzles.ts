import { generateMinimalPuzzle } from '../../../scripts/minimal-puzzles.ts';
import { createSeededRandom } from '../../../src/core/random.ts';
import { runToCompletion } from '../../../src/core/task.ts';
import { findSimplestStep } from '../../../src/sudoku/techniques/find-steps.ts';
import { applyStep, createPosition } from '../../../src/sudoku/techniques/model/position.ts';

/** Generates `count` minimal puzzles from `seed`. Their grades range from Easy to Extreme. */
export function generateMinimalPuzzles(count, seed) {
  const random = createSeededRandom(seed);
  return Array.from({ length: count }, () => generateMinimalPuzzle(random));
}

/**
 * Repeatedly applies the simplest step to `puzzle`, and yields each step with the position before the step. The
 * same `position` object is mutated between iterations.
 */
export function* iterateSimplestSteps(puzzle) {
  const position = createPosition(puzzle);
  for (
    let step = runToCompletion(findSimplestStep(position));
    step;
    step = runToCompletion(findSimplestStep(position))
  ) {
    yield { position, step };
    applyStep(position, step);
  }
}
