import type { Exercise } from '../../sudoku/coach/exercise.ts';
import { candidateCodec } from './candidate.ts';
import type { Codec } from './codec.ts';
import type { ExerciseV1 } from './schemas.ts';

/** Codec for `practice.exercise`. */
export const exerciseCodec: Codec<Exercise, ExerciseV1> = {
  encode: (exercise) => ({
    number: exercise.number,
    digits: exercise.digits,
    candidates: exercise.candidates,
    solution: exercise.solution,
    counted: exercise.counted,
    answer: exercise.answer && candidateCodec.encode(exercise.answer),
    finishedAt: exercise.finishedAt,
  }),
  decode: (stored) => ({
    number: stored.number,
    digits: stored.digits,
    candidates: stored.candidates,
    solution: stored.solution,
    counted: stored.counted,
    answer: stored.answer && candidateCodec.decode(stored.answer),
    finishedAt: stored.finishedAt,
  }),
};
