/** Practice of one technique. Each player has one current exercise for each technique, and exercises are numbered. */

import { checkExerciseAnswer } from '../../sudoku/coach/check-answer.ts';
import type { PracticeState } from '../../sudoku/coach/exercise.ts';
import { recordAnswer, recordStepShown, startNextExercise } from '../../sudoku/coach/exercise.ts';
import type { TechniqueId } from '../../sudoku/techniques/catalogue.ts';
import type { Caller, ServiceContext } from '../context.ts';
import { requirePlayerId } from '../context.ts';
import { scheduleTask } from '../scheduler/scheduler.ts';

/** How long a finished exercise stays current, so that its result can be read and reloaded. */
const FINISHED_EXERCISE_LIFETIME_MS = 10 * 60_000;

/** A posted practice form. Without `exerciseNumber`, it applies to the current exercise. */
export interface PracticeAction {
  action: 'answer' | 'show' | 'new';
  exerciseNumber?: number;
  /** Given with the action `answer`. */
  answer?: { cell: number; digit: number };
}

/** Returns the caller's practice of `technique`, with a new exercise if there is none or the last one has expired. */
export async function getOrStartPractice(
  context: ServiceContext,
  caller: Caller,
  technique: TechniqueId,
): Promise<PracticeState> {
  const playerId = requirePlayerId(caller);
  const practice = await context.storage.practice.find(playerId, technique);
  const isExpired =
    (practice?.exercise.finishedAt ?? Infinity) < context.now() - FINISHED_EXERCISE_LIFETIME_MS;
  return practice && !isExpired
    ? practice
    : advanceExercise(context, playerId, technique, practice?.exercise.number);
}

/**
 * Applies an action to the caller's practice. Returns false if it was meant for an exercise that is no longer current.
 */
export async function applyPracticeAction(
  context: ServiceContext,
  caller: Caller,
  technique: TechniqueId,
  { action, exerciseNumber, answer }: PracticeAction,
): Promise<boolean> {
  const { storage, now } = context;
  const playerId = requirePlayerId(caller);
  const practice = await storage.practice.find(playerId, technique);
  const expectedNumber = exerciseNumber ?? practice?.exercise.number;
  if (action === 'new') {
    await advanceExercise(context, playerId, technique, expectedNumber);
    return true;
  }
  if (!practice || practice.exercise.number !== expectedNumber) return false;

  // Checking an answer can be slow, so it happens before the lock is taken, and the number is compared again under it.
  const result =
    answer && (await scheduleTask(checkExerciseAnswer(technique, practice.exercise, answer), caller));
  const savedPractice = await storage.practice.update(playerId, technique, (current = practice) => {
    if (current.exercise.number !== expectedNumber) return current;
    return result ? recordAnswer(current, answer, result.outcome, now()) : recordStepShown(current, now());
  });
  return savedPractice.exercise.number === expectedNumber;
}

/** Starts the exercise after the one with `exerciseNumber`, unless another request has done so already. */
function advanceExercise(
  { storage, random }: ServiceContext,
  playerId: string,
  technique: TechniqueId,
  exerciseNumber: number | undefined,
): Promise<PracticeState> {
  return storage.practice.update(playerId, technique, (current) =>
    current && current.exercise.number !== exerciseNumber
      ? current
      : startNextExercise(current, technique, random),
  );
}
