/**
 * The fast solver, which finds and counts solutions but produces no explanations. To learn how it works, read
 * `bands.ts`, `position.ts`, `propagate.ts`, `guess.ts` and `search.ts`, in that order.
 */
import { runToCompletion, type Task } from '../../core/task.ts';
import type { Grid } from '../grid/grid.ts';
import { SolutionSearch } from './search.ts';

/** Whether a grid has no solution, exactly one, or several, with up to two of the solutions. */
type SolveResult =
  { kind: 'none' } | { kind: 'one'; solution: Grid } | { kind: 'many'; solutions: [Grid, Grid] };

/**
 * The search steps that a task runs between yields. This many take 1 to 2 ms, even on a sparse grid and
 * before V8 has optimized the code.
 */
const STEPS_BETWEEN_YIELDS = 16;

/** The search instance reused by all synchronous calls, which run to completion and so cannot overlap. */
const sharedSearch = new SolutionSearch();

/**
 * Returns the number of solutions of `grid`, counting up to `limit`. If `firstSolution` is passed, writes the
 * first solution into it.
 */
export function countSolutions(grid: Grid, limit: number, firstSolution?: Grid): number {
  sharedSearch.startSearch(grid);
  let count = 0;
  while (count < limit && sharedSearch.findNextSolution() === 'solution') {
    if (count++ === 0 && firstSolution) sharedSearch.getSolution(firstSolution);
  }
  return count;
}

/**
 * Solves `grid` and reports whether the solution is unique. A grid with conflicting givens has no solution.
 */
export const solveGrid = (grid: Grid): SolveResult => runToCompletion(runSearch(grid, sharedSearch));

/**
 * Returns a task with the same result as `solveGrid`, for an untrusted `grid`. The task yields at short
 * intervals, however long the search takes.
 */
export const createSolveTask = (grid: Grid): Task<SolveResult> => runSearch(grid, new SolutionSearch());

/**
 * Runs `search` on `grid` until the second solution or the end, yielding every `STEPS_BETWEEN_YIELDS` steps.
 */
function* runSearch(grid: Grid, search: SolutionSearch): Task<SolveResult> {
  search.startSearch(grid);
  let firstSolution: Grid | undefined;
  for (;;) {
    const stopReason = search.findNextSolution(STEPS_BETWEEN_YIELDS);
    if (stopReason === 'pause') yield;
    else if (stopReason === 'end')
      return firstSolution ? { kind: 'one', solution: firstSolution } : { kind: 'none' };
    else if (firstSolution) return { kind: 'many', solutions: [firstSolution, search.getSolution()] };
    else firstSolution = search.getSolution();
  }
}
