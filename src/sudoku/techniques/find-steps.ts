/** Finds steps in a position: the steps of one technique, or the simplest step of any technique. */

import type { Task } from '../../core/task.ts';
import { TECHNIQUE_IDS, TECHNIQUES, type TechniqueId } from './catalogue.ts';
import { indexCandidates } from './model/candidate-index.ts';
import type { Position } from './model/position.ts';
import type { DeductionFinder } from './model/technique-method.ts';
import type { Step } from './step.ts';

/** A technique, paired with the function that finds its deductions. */
export interface TechniqueSearch {
  technique: TechniqueId;
  findDeductions: DeductionFinder;
}

/** Returns the search that finds all deductions of `technique`, with chains of any length. */
const createSearch = (technique: TechniqueId): TechniqueSearch => ({
  technique,
  findDeductions: TECHNIQUES[technique].method.findDeductions,
});

/** All techniques below the `extreme` grade, which excludes only the forcing chain. */
const PATTERN_TECHNIQUE_IDS = TECHNIQUE_IDS.filter((id) => TECHNIQUES[id].grade !== 'extreme');

/**
 * The searches that a generated puzzle may require, simplest first: every technique below the `extreme` grade,
 * with chains limited to short ones.
 */
export const SHORT_SEARCHES: readonly TechniqueSearch[] = PATTERN_TECHNIQUE_IDS.map(
  (technique): TechniqueSearch => {
    const { findDeductions, findShortChains = findDeductions } = TECHNIQUES[technique].method;
    return { technique, findDeductions: findShortChains };
  },
);

/**
 * All searches, simplest first. Long chains come after all of `SHORT_SEARCHES`, because a long chain of any
 * technique is harder to follow than a short chain of any other.
 */
export const ALL_SEARCHES: readonly TechniqueSearch[] = [
  ...SHORT_SEARCHES,
  ...PATTERN_TECHNIQUE_IDS.filter((id) => TECHNIQUES[id].method.findShortChains).map(createSearch),
  ...TECHNIQUE_IDS.filter((id) => !PATTERN_TECHNIQUE_IDS.includes(id)).map(createSearch),
];

/**
 * The number of steps that a search builds between yields, which takes under a millisecond. One position can
 * have hundreds of steps.
 */
const STEPS_BETWEEN_YIELDS = 30;

/** The steps that one search found, and that search's index in the list passed to `runSearches`. */
interface SearchResult {
  searchIndex: number;
  steps: Step[];
}

/**
 * Runs `searches` on `position` in order, and returns at most `maxSteps` steps from the first search that finds
 * any. Returns `undefined` if no search finds a step.
 */
export function* runSearches(
  position: Position,
  searches: readonly TechniqueSearch[],
  maxSteps: number,
): Task<SearchResult | undefined> {
  const index = indexCandidates(position);
  for (let searchIndex = 0; searchIndex < searches.length; searchIndex++) {
    const { technique, findDeductions } = searches[searchIndex];
    // Yield first: one expert search can take as long as all the simpler steps of a puzzle combined.
    if (TECHNIQUES[technique].grade === 'expert') yield;
    const steps: Step[] = [];
    for (const deduction of findDeductions(index)) {
      if (deduction && steps.push({ technique, ...deduction }) === maxSteps) break;
      if (!deduction || steps.length % STEPS_BETWEEN_YIELDS === 0) yield;
    }
    if (steps.length) return { searchIndex, steps };
  }
  return undefined;
}

/** Returns the first step of the simplest technique that applies to `position`, or `undefined` if none applies. */
export function* findSimplestStep(position: Position): Task<Step | undefined> {
  return (yield* runSearches(position, ALL_SEARCHES, 1))?.steps[0];
}

/** Returns at most `maxSteps` steps of `technique` in `position`, simplest first. */
export function* findTechniqueSteps(
  technique: TechniqueId,
  position: Position,
  maxSteps = Infinity,
): Task<Step[]> {
  return (yield* runSearches(position, [createSearch(technique)], maxSteps))?.steps ?? [];
}
