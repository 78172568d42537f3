/** An open explanation, as data that is stored with the game. The view supplies the text. */

import type { Edit } from '../board/board-state.ts';
import type { StepDiagram } from '../techniques/illustration.ts';
import type { Candidate } from '../techniques/model/deduction.ts';
import type { Reasoning } from '../techniques/step.ts';
import type { Conclusion } from './status-message.ts';

/** An entry that differs from the solution. */
export interface WrongEntry {
  kind: 'wrong-entry';
  cell: number;
  /** The entry's digit, or 0 if the entry is not a digit. */
  digit: number;
  /** A peer that holds the same digit, if there is one. */
  conflictingPeer?: number;
}

/** What an explanation explains: a wrong entry, a solution digit that the player eliminated, or a step. */
export type ExplanationSubject =
  | WrongEntry
  | { kind: 'wrong-elimination'; cell: number; digit: number }
  | {
      kind: 'step';
      step: Reasoning;
      /** The notes in the step's highlighted cells that conflict with a digit on the board. */
      wrongNotes: Candidate[];
    };

/** The data for all three presses of Explain, computed at the first press. */
export interface Explanation {
  /** The stage that is currently displayed. */
  stage: 'where' | 'why';
  subject: ExplanationSubject;
  where: StepDiagram;
  why: StepDiagram;
  /** Whether the displayed candidates differ from the player's notes, which they replace on the board. */
  hidesNotes?: boolean;
  /** The edits that the third press applies. */
  edits: Edit[];
}

/** Returns the placement that `step` makes or, if it makes none, its eliminations. */
export const getStepConclusion = ({ placements: [placement], eliminations }: Reasoning): Conclusion =>
  placement
    ? { kind: 'place', cell: placement.cell, digit: placement.digit }
    : { kind: 'eliminate', candidates: eliminations };

/** Returns the change that the explanation of `subject` asks for. */
export function getConclusion(subject: ExplanationSubject): Conclusion {
  switch (subject.kind) {
    case 'wrong-entry':
      return { kind: 'clear', cell: subject.cell };
    case 'wrong-elimination':
      return { kind: 'restore-note', cell: subject.cell, digit: subject.digit };
    case 'step':
      return getStepConclusion(subject.step);
  }
}
