import type { TechniqueId } from './catalogue.ts';
import type { Deduction } from './model/deduction.ts';

/** A deduction, with the id of the technique that found it. */
export interface Step extends Deduction {
  technique: TechniqueId;
}

/** The part of a step that its text is built from, and that an open explanation stores. */
export type Reasoning = Omit<Step, 'circledCandidates'>;
