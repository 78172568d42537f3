/**
 * The application's only puzzle grader. The `rate` command and puzzle import call `gradePuzzle`. The generators
 * call `applyTechniques` to measure how much of a puzzle a level's techniques solve.
 */

import type { Task } from '../../core/task.ts';
import type { Grid } from '../grid/grid.ts';
import { TECHNIQUES, type TechniqueGrade, type TechniqueId } from './catalogue.ts';
import {
  getFullHouseMask,
  getHiddenSingleMask,
  placeAllSingles,
  placeUnitSingles,
} from './families/place-singles.ts';
import { ALL_SEARCHES, runSearches, type TechniqueSearch } from './find-steps.ts';
import { applyStep, createPosition, isPositionFilled, type Position } from './model/position.ts';

/** A puzzle's difficulty: the grade of its hardest step, or `beyond` if the techniques cannot solve the puzzle. */
type Grade = TechniqueGrade | 'beyond';

/** A puzzle's grade and the hardest technique that it requires. A full grid and a `beyond` puzzle have no technique. */
export interface Grading {
  grade: Grade;
  hardestTechnique?: TechniqueId;
}

/**
 * The maximum number of steps applied from one search. Applying several steps avoids repeating the search, but
 * steps past this count mostly duplicate earlier ones.
 */
const MAX_STEPS_PER_SEARCH = 24;

/** Returns `searches` without the searches for singles, which leaves those that eliminate candidates. */
export const excludeSingleSearches = (searches: readonly TechniqueSearch[]): TechniqueSearch[] =>
  searches.filter(({ technique }) => TECHNIQUES[technique].grade !== 'easy');

/** The grader's searches. Step order within a search is irrelevant here, so each uses its faster finder, if any. */
const ELIMINATING_SEARCHES = excludeSingleSearches(ALL_SEARCHES).map(
  ({ technique, findDeductions }): TechniqueSearch => ({
    technique,
    findDeductions: TECHNIQUES[technique].method.findUnsortedDeductions ?? findDeductions,
  }),
);

/**
 * Solves `position` in place as far as singles and `searches` allow, always using the simplest search that finds
 * a step. Returns the hardest technique used, or `undefined` if only singles were applied.
 *
 * Up to the Hard grade, the order of the steps cannot change the result: when one step destroys another step's
 * pattern, the remaining candidates form an equally simple or simpler pattern with the same effect.
 */
export function* applyTechniques(
  position: Position,
  searches: readonly TechniqueSearch[],
): Task<TechniqueId | undefined> {
  let maxSearchIndex = -1;
  for (placeAllSingles(position); !isPositionFilled(position); placeAllSingles(position)) {
    const result = yield* runSearches(position, searches, MAX_STEPS_PER_SEARCH);
    if (!result) break;
    for (const step of result.steps) applyStep(position, step);
    maxSearchIndex = Math.max(maxSearchIndex, result.searchIndex);
  }
  return maxSearchIndex < 0 ? undefined : searches[maxSearchIndex].technique;
}

/** Returns the grade and the hardest required technique of `grid`, which must have exactly one solution. */
export function* gradePuzzle(grid: Grid): Task<Grading> {
  const position = createPosition(grid);
  if (isPositionFilled(position)) return { grade: 'easy' };
  const hardestTechnique =
    (yield* applyTechniques(position, ELIMINATING_SEARCHES)) ?? findHardestSingle(grid);
  return isPositionFilled(position)
    ? { grade: TECHNIQUES[hardestTechnique].grade, hardestTechnique }
    : { grade: 'beyond' };
}

/** Returns the hardest type of single that `grid` requires. The result is meaningful only if singles solve `grid`. */
function findHardestSingle(grid: Grid): TechniqueId {
  const position = createPosition(grid);
  placeUnitSingles(position, getFullHouseMask);
  if (isPositionFilled(position)) return 'full-house';
  placeUnitSingles(position, getHiddenSingleMask);
  return isPositionFilled(position) ? 'hidden-single' : 'naked-single';
}
