/** Generates and solves the puzzles of a sheet. Both tasks yield after each puzzle. */

import type { Random } from '../../../core/random.ts';
import type { Task } from '../../../core/task.ts';
import { createSudokuSetup, type SudokuSetup } from '../../../sudoku/game/game.ts';
import { generateClassicPuzzle } from '../../../sudoku/generator/classic-generator.ts';
import type { Level } from '../../../sudoku/generator/levels.ts';
import type { Grid } from '../../../sudoku/grid/grid.ts';
import { createSolveTask } from '../../../sudoku/solver/solve.ts';
import type { Sheet } from './sheet.ts';

/** Generates a sheet of `puzzleCount` classic puzzles at `level`. */
export function* generateSheet(level: Level, puzzleCount: number, random: Random): Task<Sheet> {
  const puzzles: Grid[] = [];
  while (puzzles.length < puzzleCount) {
    puzzles.push((yield* generateClassicPuzzle(level, random)).puzzle);
    yield;
  }
  return { level, puzzles };
}

/** Returns each puzzle of a sheet with its solution, or undefined if any puzzle has no unique solution. */
export function* solveSheet({ level, puzzles }: Sheet): Task<SudokuSetup[] | undefined> {
  const setups: SudokuSetup[] = [];
  for (const puzzle of puzzles) {
    const solverResult = yield* createSolveTask(puzzle);
    if (solverResult.kind !== 'one') return undefined;
    setups.push(createSudokuSetup({ puzzle, solution: solverResult.solution }, level));
    yield;
  }
  return setups;
}
