/** Practice of one solving technique: the current exercise, and statistics that count each exercise once. */

import type { Random } from '../../core/random.ts';
import { parseGrid, serializeGrid } from '../grid/grid.ts';
import type { TechniqueId } from '../techniques/catalogue.ts';
import type { Candidate } from '../techniques/model/deduction.ts';
import type { Position } from '../techniques/model/position.ts';
import { generatePracticePosition } from '../techniques/practice.ts';

/**
 * The number of consecutive correct answers that marks a technique as learnt. A streak of this length is
 * unlikely to come from guessing.
 */
export const STREAK_TO_LEARN = 3;

/** A player's practice statistics for one technique. */
export interface PracticeStats {
  /** The number of exercises that the player answered or revealed with Show me. */
  tried: number;
  /** The number of exercises whose first answer was correct. */
  solved: number;
  /** The number of consecutive solved exercises, up to the most recent. */
  streak: number;
  /** Whether `streak` has ever reached `STREAK_TO_LEARN`. A later wrong answer does not reset it. */
  isLearnt: boolean;
}

/** A generated practice position and the player's progress on it. */
export interface Exercise {
  /** The exercise's sequence number, from 1. A form posts it to identify the exercise that was rendered. */
  number: number;
  /** The position's digits, as a serialized grid. */
  digits: string;
  /** The digit mask of each cell's candidates. */
  candidates: number[];
  solution: string;
  /** Whether the exercise has been counted in the `PracticeStats`. */
  counted?: boolean;
  /** The player's latest answer. Show me clears it. */
  answer?: Candidate;
  /** The timestamp at which the exercise was answered correctly or revealed with Show me. */
  finishedAt?: number;
}

/** One player's statistics and current exercise for one technique. */
export interface PracticeState extends PracticeStats {
  exercise: Exercise;
}

/** Converts an exercise's stored `digits` and `candidates` to a `Position`. */
export const getExercisePosition = ({ digits, candidates }: Exercise): Position => ({
  digits: parseGrid(digits),
  candidates: Uint16Array.from(candidates),
});

/**
 * Returns `previous` with a newly generated exercise for `technique`. If the player skipped the previous
 * exercise, it is not counted in the statistics.
 */
export function startNextExercise(
  previous: PracticeState | undefined,
  technique: TechniqueId,
  random: Random,
): PracticeState {
  const { position, solution } = generatePracticePosition(technique, random);
  return {
    ...(previous ?? { tried: 0, solved: 0, streak: 0, isLearnt: false }),
    exercise: {
      number: (previous?.exercise.number ?? 0) + 1,
      digits: serializeGrid(position.digits),
      candidates: [...position.candidates],
      solution: serializeGrid(solution),
    },
  };
}

/** Returns `practice` with its current exercise counted in the statistics, unless it is already counted. */
function countExercise(practice: PracticeState, isCorrect: boolean): PracticeState {
  const { tried, solved, isLearnt, exercise } = practice;
  if (exercise.counted) return practice;
  const streak = isCorrect ? practice.streak + 1 : 0;
  return {
    tried: tried + 1,
    solved: solved + Number(isCorrect),
    streak,
    isLearnt: isLearnt || streak >= STREAK_TO_LEARN,
    exercise: { ...exercise, counted: true },
  };
}

/**
 * The classification of an answer. `not-candidate` means that the answer is not a candidate in the position, which
 * usually results from an accidental tap; such an answer is not counted in the statistics.
 */
export type AnswerOutcome = 'right' | 'wrong' | 'not-candidate';

/**
 * Returns `previous` with `answer` recorded, and with the exercise finished at `now` if `outcome` is `right`.
 */
export function recordAnswer(
  previous: PracticeState,
  answer: Candidate,
  outcome: AnswerOutcome,
  now: number,
): PracticeState {
  const isCorrect = outcome === 'right';
  const practice = outcome === 'not-candidate' ? previous : countExercise(previous, isCorrect);
  return { ...practice, exercise: { ...practice.exercise, answer, finishedAt: isCorrect ? now : undefined } };
}

/** Records a press of Show me, which counts as a wrong answer unless the exercise was already answered. */
export function recordStepShown(previous: PracticeState, now: number): PracticeState {
  const practice = countExercise(previous, false);
  return { ...practice, exercise: { ...practice.exercise, answer: undefined, finishedAt: now } };
}
