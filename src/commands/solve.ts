import { processPuzzles } from './process-puzzles.ts';

/** Runs `ninefour solve`: prints the solution of each puzzle in `file`. */
export async function runSolveCommand(file?: string): Promise<void> {
  await processPuzzles(file, (_puzzle, solution) => solution);
}
