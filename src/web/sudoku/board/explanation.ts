/** Builds the view model of an explanation: its text, and its highlights and shapes on the board. */

import type { Explanation } from '../../../sudoku/game/explanation.ts';
import {
  buildStepDiagram,
  type Illustration,
  type StepDiagram,
} from '../../../sudoku/techniques/illustration.ts';
import type { Position } from '../../../sudoku/techniques/model/position.ts';
import type { Step } from '../../../sudoku/techniques/step.ts';
import { TECHNIQUE_NAMES } from '../../../sudoku/techniques/technique-names.ts';
import { describeSubject } from '../messages/explanation.ts';
import { describeStep } from '../messages/step.ts';
import { getLessonUrl, getSudokuGamePath } from '../urls.ts';
import { buildOverlayView, type OverlayView } from './overlay.ts';

/** The view model of `views/sudoku/board/explanation.ejs`, plus the highlights and overlay of the explained board. */
export interface ExplanationView {
  title: string;
  text: string;
  /** The placement or elimination that the step makes. Null while the explanation only says where to look. */
  resultText: string | null;
  /**
   * A variant that refers to the board's highlights instead of cell coordinates. If it is set, `text` and
   * `resultText` are exposed only to screen readers.
   */
  visual: { text: string; resultText: string | null } | null;
  /** The legend of the overlay, and the prompt for the player's next action. */
  footnote: string;
  lessonUrl: string | null;
  illustration: Illustration;
  overlay: OverlayView;
}

/**
 * Returns the prompt for the player's next action. The prompt for an elimination mentions Notes mode, because
 * outside that mode a digit key enters the digit instead of removing the candidate.
 */
function listPromptSentences({ stage, hidesNotes, edits }: Explanation): string[] {
  if (stage === 'where')
    return [...(hidesNotes ? ['All candidates are shown for now.'] : []), 'Press Why? for the reasoning.'];
  const changesOnlyNotes = edits.every(({ entry }) => entry === undefined);
  return [changesOnlyNotes ? 'Press Apply, or do it yourself in Notes.' : 'Press Apply, or do it yourself.'];
}

/** Returns the sentences that explain the arrows and tags of a diagram. */
function listLegendSentences({ links, forcing, sets, fins }: StepDiagram): string[] {
  if (forcing) return ['The square tags give the order, and the red frame is where it fails.'];
  return [
    ...(sets ? ['The sets are tagged A and B.'] : []),
    ...(fins ? ['F marks a fin.'] : []),
    ...(links?.length ? ['Solid arrow: if not this, then that. Dashed: if this, then not that.'] : []),
  ];
}

/** Builds the view of the current stage of `explanation`. Its lesson links back to the game with id `gameId`. */
export function buildExplanationView(explanation: Explanation, gameId: string): ExplanationView {
  const { stage, subject } = explanation;
  const technique = subject.kind === 'step' ? subject.step.technique : undefined;
  const { result, visual, [stage]: text } = describeSubject(subject);
  const diagram = explanation[stage];
  return {
    title: technique ? TECHNIQUE_NAMES[technique] : 'A mistake',
    text,
    resultText: stage === 'why' ? result : null,
    visual: visual ? { text: visual[stage], resultText: stage === 'why' ? visual.result : null } : null,
    footnote: [...listLegendSentences(diagram), ...listPromptSentences(explanation)].join(' '),
    lessonUrl: technique ? getLessonUrl(technique, getSudokuGamePath(gameId)) : null,
    illustration: diagram.illustration,
    overlay: buildOverlayView(diagram),
  };
}

/** Builds the complete, single-stage explanation of `step` in `position`, for lessons, practice and reviews. */
export function buildStepView(position: Position, step: Step): ExplanationView {
  const { why, result, visual } = describeStep(step);
  const diagram = buildStepDiagram(position, step);
  return {
    title: TECHNIQUE_NAMES[step.technique],
    text: why,
    resultText: result,
    visual: visual ? { text: visual.why, resultText: visual.result } : null,
    footnote: listLegendSentences(diagram).join(' '),
    lessonUrl: null,
    illustration: diagram.illustration,
    overlay: buildOverlayView(diagram),
  };
}
