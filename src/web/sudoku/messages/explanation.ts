import { type ExplanationSubject, getConclusion, type WrongEntry } from '../../../sudoku/game/explanation.ts';
import { getCellName } from '../../../sudoku/grid/grid.ts';
import type { Candidate } from '../../../sudoku/techniques/model/deduction.ts';
import { describeConclusion } from './conclusion.ts';
import { describeStep, type ExplanationText } from './step.ts';
import { formatCandidateList } from './techniques/lists.ts';
import type { ReasoningText } from './techniques/reasoning-text.ts';

/**
 * The maximum number of wrong notes that an explanation lists by name, to keep its text short. If there are
 * more, they are only struck out on the board.
 */
const MAX_NAMED_NOTES = 3;

/** Returns the text of both stages of the explanation of `subject`. */
export function describeSubject(subject: ExplanationSubject): ExplanationText {
  if (subject.kind === 'step') return appendWrongNotes(describeStep(subject.step), subject.wrongNotes);
  return {
    ...(subject.kind === 'wrong-entry' ? describeWrongEntry(subject) : describeWrongElimination(subject)),
    result: describeConclusion(getConclusion(subject)),
  };
}

function describeWrongEntry({ cell, digit, conflictingPeer }: WrongEntry): ReasoningText {
  const cellName = getCellName(cell);
  const createText = (why: string, visualWhy: string): ReasoningText => ({
    where: `Look again at ${cellName}. It must be put right first.`,
    why,
    visual: {
      where: 'Look again at the yellow cell. It must be put right first.',
      why: visualWhy,
      result: 'Clear the yellow cell.',
    },
  });
  if (!digit) {
    return createText(
      `Only a digit from 1 to 9 can go in ${cellName}.`,
      'Only a digit from 1 to 9 can go in the yellow cell.',
    );
  }
  if (conflictingPeer === undefined) {
    return createText(
      `The ${digit} in ${cellName} clashes with nothing yet, but the puzzle cannot be finished with it there.`,
      `The ${digit} in the yellow cell clashes with nothing yet, but the puzzle cannot be finished with it there.`,
    );
  }
  return createText(
    `The ${digit} in ${cellName} is wrong: it clashes with the one in ${getCellName(conflictingPeer)}.`,
    `The ${digit} in the yellow cell is wrong: it clashes with the one in the outlined cell.`,
  );
}

const describeWrongElimination = ({ cell, digit }: Candidate): ReasoningText => ({
  where: `Look again at the notes in ${getCellName(cell)}. One was removed that should not be.`,
  why: `You removed ${digit} from the notes in ${getCellName(cell)}, but nothing rules it out.`,
});

/** Returns `text` with a sentence about `wrongNotes`, if there are any, after its reasoning. */
function appendWrongNotes(text: ExplanationText, wrongNotes: Candidate[]): ExplanationText {
  if (!wrongNotes.length) return text;
  const sentence = describeWrongNotes(wrongNotes);
  const { why, visual } = text;
  return {
    ...text,
    why: `${why} ${sentence}`,
    visual: visual && { ...visual, why: `${visual.why} ${sentence}` },
  };
}

function describeWrongNotes(wrongNotes: Candidate[]): string {
  if (wrongNotes.length > MAX_NAMED_NOTES)
    return 'Some of your notes are struck out: each clashes with a digit.';
  return wrongNotes.length === 1
    ? `Your note ${formatCandidateList(wrongNotes)} is struck out: it clashes with a digit.`
    : `Your notes ${formatCandidateList(wrongNotes)} are struck out: each clashes with a digit.`;
}
