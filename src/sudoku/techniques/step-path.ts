import type { Task } from '../../core/task.ts';
import { UNITS_BY_CELL } from '../grid/grid.ts';
import { findSimplestStep, findTechniqueSteps } from './find-steps.ts';
import type { Candidate, Premise } from './model/deduction.ts';
import { applyStep, clonePosition, type Position } from './model/position.ts';
import type { Step } from './step.ts';

/**
 * Returns the sequence of steps from `startPosition` to the next placement, which the last step makes. Each step
 * is valid once the preceding steps are applied, and each elimination step is required by a later step. Returns
 * `undefined` if the grid is full or the techniques reach no placement.
 *
 * Precondition: every empty cell of `startPosition` has its solution digit as a candidate.
 */
export function* findPathToPlacement(startPosition: Position): Task<Step[] | undefined> {
  const position = clonePosition(startPosition);
  const steps: Step[] = [];
  // The loop terminates, because every step before the placement eliminates at least one candidate.
  for (;;) {
    const step = yield* findSimplestStep(position);
    if (!step) return undefined;
    steps.push(step);
    if (step.placements.length) return yield* recomputeSteps(startPosition, pruneUnneededSteps(steps));
    applyStep(position, step);
  }
}

/**
 * Returns the `steps` that the final placement depends on. Iterates backwards from the placement, and keeps a
 * step only if it eliminates a candidate that would violate a premise of a step already kept.
 */
function pruneUnneededSteps(steps: Step[]): Step[] {
  const neededSteps = steps.slice(-1);
  for (const step of steps.slice(0, -1).reverse()) {
    const premises = neededSteps.flatMap((laterStep) => laterStep.premises);
    const isNeeded = step.eliminations.some((elimination) =>
      premises.some((premise) => violatesPremise(elimination, premise)),
    );
    if (isNeeded) neededSteps.unshift(step);
  }
  return neededSteps;
}

/** Returns whether `premise` would be false if the given candidate had not been eliminated. */
function violatesPremise({ cell, digit }: Candidate, premise: Premise): boolean {
  return 'cell' in premise
    ? premise.cell === cell
    : premise.digit === digit && UNITS_BY_CELL[cell].includes(premise.unit);
}

/**
 * Searches again for each elimination step of the pruned `steps`, replaying them from `startPosition`. A step's
 * pattern may now also eliminate candidates that a pruned step had eliminated earlier, and a player who follows
 * the reasoning expects to see those eliminations.
 */
function* recomputeSteps(startPosition: Position, steps: Step[]): Task<Step[]> {
  const position = clonePosition(startPosition);
  const path: Step[] = [];
  for (const step of steps.slice(0, -1)) {
    const patternKey = getPatternKey(step);
    const availableSteps = yield* findTechniqueSteps(step.technique, position, MAX_COMPARISONS);
    const recomputedStep =
      availableSteps.find((availableStep) => getPatternKey(availableStep) === patternKey) ?? step;
    path.push(recomputedStep);
    applyStep(position, recomputedStep);
  }
  return [...path, ...steps.slice(-1)];
}

/**
 * The maximum number of steps that `recomputeSteps` searches for a matching pattern, because a position can have
 * thousands of chains. A step with no match within this limit is kept unchanged.
 */
const MAX_COMPARISONS = 50;

/** Returns a string that identifies a step's pattern, regardless of which candidates the step eliminates. */
const getPatternKey = ({ units, candidates, premises }: Step): string =>
  JSON.stringify([units, candidates, premises]);
