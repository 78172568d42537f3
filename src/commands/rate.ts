import { runToCompletion } from '../core/task.ts';
import { gradePuzzle } from '../sudoku/techniques/grade.ts';
import { TECHNIQUE_NAMES } from '../sudoku/techniques/technique-names.ts';
import { processPuzzles } from './process-puzzles.ts';

/** Runs `ninefour rate`: prints the grade of each puzzle in `file`, and its hardest technique if it has one. */
export async function runRateCommand(file?: string): Promise<void> {
  await processPuzzles(file, (puzzle) => {
    const grading = runToCompletion(gradePuzzle(puzzle));
    return grading.hardestTechnique
      ? `${grading.grade}\t${TECHNIQUE_NAMES[grading.hardestTechnique]}`
      : grading.grade;
  });
}
