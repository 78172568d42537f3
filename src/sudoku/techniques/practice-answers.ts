import type { Task } from '../../core/task.ts';
import type { TechniqueId } from './catalogue.ts';
import { findTechniqueSteps } from './find-steps.ts';
import type { Candidate } from './model/deduction.ts';
import type { Position } from './model/position.ts';
import type { Step } from './step.ts';

/**
 * A correct answer to a practice exercise: a candidate that the technique eliminates or places, with the
 * simplest step that does so.
 */
interface PracticeAnswer extends Candidate {
  step: Step;
}

/**
 * Returns every candidate that any instance of `technique` eliminates or places in `position`, without
 * duplicates and ordered by step, simplest first.
 */
export function* findPracticeAnswers(technique: TechniqueId, position: Position): Task<PracticeAnswer[]> {
  const answers = new Map<number, PracticeAnswer>();
  for (const step of yield* findTechniqueSteps(technique, position)) {
    for (const { cell, digit } of [...step.placements, ...step.eliminations]) {
      if (!answers.has(cell * 9 + digit)) answers.set(cell * 9 + digit, { cell, digit, step });
    }
  }
  return [...answers.values()];
}
