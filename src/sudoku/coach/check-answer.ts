/** Checks a player's answer to a technique exercise, and finds the reason why an incorrect answer is incorrect. */

import type { Task } from '../../core/task.ts';
import { getDigitMask, listDigits, PEERS, UNITS, UNITS_BY_CELL } from '../grid/grid.ts';
import type { TechniqueId } from '../techniques/catalogue.ts';
import type { Candidate } from '../techniques/model/deduction.ts';
import type { Position } from '../techniques/model/position.ts';
import { findPracticeAnswers } from '../techniques/practice-answers.ts';
import type { Step } from '../techniques/step.ts';
import { type AnswerOutcome, type Exercise, getExercisePosition } from './exercise.ts';

/** The reason why an answer is incorrect. `peers` holds one cell each of the answer's row, column and box. */
export type Rejection =
  | { kind: 'filled-cell'; digit: number }
  | { kind: 'conflicting-peer'; peer: number }
  | { kind: 'other-empty-cells' | 'other-cells-for-digit'; peers: number[] }
  | { kind: 'other-candidates'; digits: number[] }
  | { kind: 'already-eliminated' | 'solution-digit' | 'other-technique' };

/** The result of checking an answer: the solving step that a correct answer matches, or the reason for rejection. */
export type AnswerResult =
  { outcome: 'right'; step: Step } | { outcome: Exclude<AnswerOutcome, 'right'>; rejection: Rejection };

/** Returns, for each unit of `cell`, the first peer that satisfies `predicate`. */
const listMatchingPeers = (cell: number, predicate: (peer: number) => unknown): number[] =>
  UNITS_BY_CELL[cell].map((unit) => UNITS[unit].filter((peer) => peer !== cell && predicate(peer))[0]);

/** For each technique that places a digit: a function that returns why the technique does not place `answer`. */
const PLACEMENT_REJECTORS: Partial<
  Record<TechniqueId, (position: Position, answer: Candidate) => Rejection>
> = {
  'full-house': ({ digits }, { cell }) => ({
    kind: 'other-empty-cells',
    peers: listMatchingPeers(cell, (peer) => !digits[peer]),
  }),
  'hidden-single': ({ candidates }, { cell, digit }) => ({
    kind: 'other-cells-for-digit',
    peers: listMatchingPeers(cell, (peer) => candidates[peer] & getDigitMask(digit)),
  }),
  'naked-single': ({ candidates }, { cell }) => ({
    kind: 'other-candidates',
    digits: listDigits(candidates[cell]),
  }),
};

/** Returns whether an answer for `technique` is a digit to place, rather than a candidate to eliminate. */
export const isPlacementTechnique = (technique: TechniqueId): boolean => technique in PLACEMENT_REJECTORS;

/** Checks `answer` to `exercise`. An answer from any instance of `technique` in the position is correct. */
export function* checkExerciseAnswer(
  technique: TechniqueId,
  exercise: Exercise,
  answer: Candidate,
): Task<AnswerResult> {
  const position = getExercisePosition(exercise);
  const { cell, digit } = answer;
  if (!(position.candidates[cell] & getDigitMask(digit)))
    return { outcome: 'not-candidate', rejection: rejectMissingCandidate(position, answer) };

  const correctAnswers = yield* findPracticeAnswers(technique, position);
  const matchingAnswer = correctAnswers.find(
    (correctAnswer) => correctAnswer.cell === cell && correctAnswer.digit === digit,
  );
  if (matchingAnswer) return { outcome: 'right', step: matchingAnswer.step };
  const rejection = PLACEMENT_REJECTORS[technique]?.(position, answer) ?? {
    kind: Number(exercise.solution[cell]) === digit ? 'solution-digit' : 'other-technique',
  };
  return { outcome: 'wrong', rejection };
}

/** Returns the reason why `digit` is not a candidate of `cell`. */
function rejectMissingCandidate({ digits }: Position, { cell, digit }: Candidate): Rejection {
  if (digits[cell]) return { kind: 'filled-cell', digit: digits[cell] };
  const peer = PEERS[cell].find((otherCell) => digits[otherCell] === digit);
  return peer === undefined ? { kind: 'already-eliminated' } : { kind: 'conflicting-peer', peer };
}
