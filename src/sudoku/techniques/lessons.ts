import { runToCompletion } from '../../core/task.ts';
import { TECHNIQUES, type TechniqueId } from './catalogue.ts';
import { findTechniqueSteps } from './find-steps.ts';
import type { Position } from './model/position.ts';
import { parsePosition } from './model/position-text.ts';
import type { Step } from './step.ts';

/**
 * Returns the example position of the lesson on `technique`, and the technique's first step in that position.
 * The step is computed rather than stored, so that the lesson always matches the implementation.
 */
export function getLessonExample(technique: TechniqueId): { position: Position; step: Step } {
  const position = parsePosition(TECHNIQUES[technique].example);
  const [step] = runToCompletion(findTechniqueSteps(technique, position, 1));
  return { position, step };
}
