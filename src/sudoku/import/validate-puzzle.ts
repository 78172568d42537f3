/** Validates an imported grid, and diagnoses likely typos in a grid that is not a valid puzzle. */
import { formatCount, formatList } from '../../core/english.ts';
import type { Task } from '../../core/task.ts';
import { createSudokuSetup, type SudokuSetup } from '../game/game.ts';
import { isBeginnerPuzzle } from '../generator/level-distance.ts';
import { CELLS, findConflict, type Grid, getCellName } from '../grid/grid.ts';
import { createSolveTask } from '../solver/solve.ts';
import type { TechniqueId } from '../techniques/catalogue.ts';
import { gradePuzzle } from '../techniques/grade.ts';
import {
  findDigitCorrections,
  findMissingGivenCorrection,
  findPositionCorrections,
  hasSymmetricLayout,
  listGivenCells,
  MIN_GIVEN_COUNT,
  type TypoCorrection,
} from './typo-corrections.ts';

/** A uniquely solvable imported puzzle, and the hardest technique that it needs, which determines its grade. */
export type ValidPuzzle = { setup: SudokuSetup; hardestTechnique?: TechniqueId };

/** The error message for a grid that is not a valid puzzle, with two of its solutions if it has several. */
export type InvalidPuzzle = { problem: string; solutions?: [Grid, Grid] };

/** The likely locations of a typo in an invalid puzzle. A diagnosis never states the correct digit. */
interface TypoDiagnosis {
  /** The message for the player, one sentence per item. */
  sentences: string[];
  /** The cells that the player should compare with the original puzzle. */
  suspects: number[];
  /** The puzzles and solutions that the diagnosis was derived from, and may therefore leak information about. */
  solvedPuzzles: { puzzle: Grid; solution: Grid }[];
}

/** The maximum number of cells that a message lists by name. Few typos produce more suspect cells. */
const MAX_NAMED_CELLS = 7;

/** Solves and grades `puzzle`. Returns an error message for a conflict, a full grid or no unique solution. */
export function* validatePuzzle(puzzle: Grid): Task<ValidPuzzle | InvalidPuzzle> {
  const conflict = findConflict(puzzle);
  if (conflict) {
    const [firstCellName, secondCellName] = conflict.map(getCellName);
    return {
      problem: `The givens clash: ${firstCellName} and ${secondCellName} both hold ${puzzle[conflict[0]]}.`,
    };
  }
  if (!puzzle.includes(0)) return { problem: 'Every cell is filled already, so there is nothing to solve.' };

  const solverResult = yield* createSolveTask(puzzle);
  if (solverResult.kind === 'none') return { problem: 'The puzzle has no solution.' };
  if (solverResult.kind === 'many')
    return { problem: 'The puzzle has more than one solution.', solutions: solverResult.solutions };
  const grading = yield* gradePuzzle(puzzle);
  // Beginner is a level but not a grade of technique, so the grader reports its puzzles as Easy.
  const grade = isBeginnerPuzzle(puzzle) ? 'beginner' : grading.grade;
  return {
    setup: createSudokuSetup({ puzzle, solution: solverResult.solution }, grade),
    hardestTechnique: grading.hardestTechnique,
  };
}

/** Searches `puzzle`, which `validatePuzzle` has rejected, for a wrong, misplaced or missing given. */
export function* diagnoseTypos(puzzle: Grid, { problem, solutions }: InvalidPuzzle): Task<TypoDiagnosis> {
  const givenCount = listGivenCells(puzzle).length;
  if (givenCount === 81) return { sentences: [problem], suspects: [], solvedPuzzles: [] };

  const digitCorrections = givenCount < MIN_GIVEN_COUNT ? [] : yield* findDigitCorrections(puzzle);
  // Report moving a given only if that restores a symmetry, or if the grid has no solution and no digit change
  // corrects it.
  const positionCorrections = (
    givenCount < MIN_GIVEN_COUNT ? [] : yield* findPositionCorrections(puzzle)
  ).filter(
    (correction) =>
      (hasSymmetricLayout(correction.puzzle) && !hasSymmetricLayout(puzzle)) ||
      (!solutions && digitCorrections.length === 0),
  );
  const suspects = listCorrectedCells([...positionCorrections, ...digitCorrections]);
  const sentences = [problem];
  if (positionCorrections.length > 0)
    sentences.push(
      `A digit may be one cell out of place: check ${formatSuspectCells(listCorrectedCells(positionCorrections))}.`,
    );
  if (digitCorrections.length > 0)
    sentences.push(
      `Check ${formatSuspectCells(listCorrectedCells(digitCorrections))}: one changed digit there would mend it.`,
    );
  const solvedPuzzles: TypoDiagnosis['solvedPuzzles'] = [...positionCorrections, ...digitCorrections];
  if (!solutions) {
    if (suspects.length === 0) sentences.push('No one changed digit mends it, so compare every row.');
    return { sentences, suspects, solvedPuzzles };
  }

  solvedPuzzles.push(...solutions.map((solution) => ({ puzzle, solution })));
  const missingGivenCorrection =
    givenCount < MIN_GIVEN_COUNT - 1 ? undefined : yield* findMissingGivenCorrection(puzzle);
  if (missingGivenCorrection) solvedPuzzles.push(missingGivenCorrection);
  if (missingGivenCorrection?.completesSymmetry) {
    sentences.splice(
      1,
      0,
      `A given seems to be missing at ${getCellName(missingGivenCorrection.cell)}, to judge by the symmetry.`,
    );
    return { sentences, suspects: [missingGivenCorrection.cell, ...suspects], solvedPuzzles };
  }
  if (suspects.length > 0) {
    if (missingGivenCorrection) sentences.push('Or a given is missing.');
    return { sentences, suspects, solvedPuzzles };
  }
  const subject = missingGivenCorrection ? 'A given seems' : 'Several givens seem';
  const missingGivensMessage = `${subject} to be missing: the grid has ${formatCount(givenCount, 'digit')}.`;
  return {
    sentences: [formatAmbiguityMessage(solutions), missingGivensMessage],
    suspects,
    solvedPuzzles,
  };
}

/** Returns the distinct cells of `corrections`. */
const listCorrectedCells = (corrections: TypoCorrection[]): number[] => [
  ...new Set(corrections.map(({ cell }) => cell)),
];

/** Formats `cells` as a list of names, or as a generic phrase if there are more than `MAX_NAMED_CELLS`. */
const formatSuspectCells = (cells: number[]): string =>
  cells.length > MAX_NAMED_CELLS ? 'the marked cells' : formatList(cells.map(getCellName), 'or');

/** Returns a message that names the first cell in which two solutions differ, and its digit in each. */
function formatAmbiguityMessage([firstSolution, secondSolution]: [Grid, Grid]): string {
  const cell = CELLS.findIndex((index) => firstSolution[index] !== secondSolution[index]);
  return `The puzzle has more than one solution: ${getCellName(cell)} can be ${firstSolution[cell]} or ${secondSolution[cell]}.`;
}
