import type { CandidateIndex } from './candidate-index.ts';
import type { Deduction } from './deduction.ts';

/**
 * Returns the deductions in the position `index`, simplest first. Each deduction places or eliminates at least
 * one candidate. A long search also emits `undefined` about once per millisecond, so that its caller can yield.
 */
export type DeductionFinder = (index: CandidateIndex) => Iterable<Deduction | undefined>;

/** The implementation of a technique. Each technique family's file in `families/` exports its methods. */
export interface TechniqueMethod {
  /** Finds the technique's deductions, simplest first. */
  findDeductions: DeductionFinder;
  /** Finds only the chains that are short enough for an Expert puzzle. Set for variable-length chain techniques. */
  findShortChains?: DeductionFinder;
  /**
   * Finds the same placements and eliminations as `findDeductions`, but in any order, which is sufficient for
   * the grader. Set for techniques in which finding the simplest deduction first is slow.
   */
  findUnsortedDeductions?: DeductionFinder;
}
