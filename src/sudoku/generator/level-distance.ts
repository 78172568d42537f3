/** The generators' objective function: the distance of a puzzle from a level. They search for a distance of 0. */

import type { Task } from '../../core/task.ts';
import type { Grid } from '../grid/grid.ts';
import { solveGrid } from '../solver/solve.ts';
import { TECHNIQUE_GRADES, TECHNIQUES, type TechniqueId } from '../techniques/catalogue.ts';
import {
  getFullHouseMask,
  getHiddenSingleMask,
  placeUnitSingles,
} from '../techniques/families/place-singles.ts';
import { SHORT_SEARCHES } from '../techniques/find-steps.ts';
import { applyTechniques, excludeSingleSearches } from '../techniques/grade.ts';
import { createPosition, isPositionFilled, type Position } from '../techniques/model/position.ts';
import { LEVELS, type Level } from './levels.ts';
import type { SourceGrid } from './source-grids.ts';
import { findDifferingCells } from './unavoidable-sets.ts';

/** The result of comparing a puzzle's difficulty with a level. */
export interface LevelMeasurement {
  /**
   * 0 if the puzzle needs exactly the level's techniques, and 1 if it is too hard. If it is too easy, 1 plus the
   * number of grades by which it is below the level. At least `AMBIGUOUS_DISTANCE` if it has multiple solutions.
   */
  distance: number;
  /** Set if the puzzle is too hard: the grid as far as the level's techniques solve it. */
  partialSolution?: Grid;
}

/** The distance of a puzzle with multiple solutions. It exceeds the distance of any uniquely solvable puzzle. */
export const AMBIGUOUS_DISTANCE = TECHNIQUE_GRADES.length + 1;

/** Returns the index of `technique`'s grade in `TECHNIQUE_GRADES`, or 0 (singles only) if `technique` is omitted. */
const getGradeRank = (technique?: TechniqueId): number =>
  technique ? TECHNIQUE_GRADES.indexOf(TECHNIQUES[technique].grade) : 0;

/** By grade rank: the technique searches, other than singles, that a generated puzzle of that grade may need. */
const SEARCHES_BY_MAX_RANK = TECHNIQUE_GRADES.map((_, rank) =>
  excludeSingleSearches(SHORT_SEARCHES).filter(({ technique }) => getGradeRank(technique) <= rank),
);

/**
 * Returns the digit mask of the singles in `unit` that the Beginner level allows: the hidden singles of a box
 * (units 18 to 26), or the digit of the last empty cell of a row or column.
 */
const findBeginnerSingles = (position: Position, unit: number): number =>
  unit >= 18 ? getHiddenSingleMask(position, unit) : getFullHouseMask(position, unit);

/** Returns whether `puzzle` has the Beginner level's number of givens, and that level's singles solve it. */
export function isBeginnerPuzzle(puzzle: Grid): boolean {
  if (puzzle.filter(Boolean).length !== LEVELS.beginner.givenCount) return false;
  const position = createPosition(puzzle);
  placeUnitSingles(position, findBeginnerSingles);
  return isPositionFilled(position);
}

/**
 * Measures the distance of `puzzle` from `level` with the grader, trying no technique above the level. The givens
 * must come from `source.solution`. Appends any unavoidable set that the solver finds to `source.unavoidableSets`.
 */
export function* measureLevelDistance(
  puzzle: Grid,
  level: Level,
  source: SourceGrid,
): Task<LevelMeasurement> {
  // Check uniqueness first: the solver rejects most puzzles much faster than the grader would get stuck on them.
  const solverResult = solveGrid(puzzle);
  if (solverResult.kind === 'many') {
    // The cells in which another solution differs from the source grid form an unavoidable set. Record the set, so
    // that later selections with no given in it are rejected without the solver.
    for (const foundSolution of solverResult.solutions) {
      const unavoidableSet = findDifferingCells(source.solution, foundSolution);
      if (unavoidableSet) source.unavoidableSets.push(unavoidableSet);
    }
    return { distance: AMBIGUOUS_DISTANCE };
  }

  // Apply the level's techniques until none makes progress, and count how many grades the hardest technique used is
  // below the level.
  const position = createPosition(puzzle);
  let gradesBelowLevel = 0;
  if (level === 'beginner') {
    placeUnitSingles(position, findBeginnerSingles);
  } else {
    const targetRank = TECHNIQUE_GRADES.indexOf(level);
    gradesBelowLevel =
      targetRank - getGradeRank(yield* applyTechniques(position, SEARCHES_BY_MAX_RANK[targetRank]));
  }
  if (!isPositionFilled(position)) return { distance: 1, partialSolution: position.digits };
  return { distance: gradesBelowLevel ? 1 + gradesBelowLevel : 0 };
}
