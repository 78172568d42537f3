import { type Codec, serializeJson } from './codec.ts';
import type { ProgressV1 } from './schemas.ts';

/** A participant's progress in a challenge game. Other players see it, so it must reveal nothing of the solution. */
export interface GameProgress {
  /** The number of filled cells, whether correct or not, or the number of guesses. */
  completed: number;
  /** The value of `completed` at the end of the game, or null if that is unknown. */
  total: number | null;
  /** The number of uses of each type of help. */
  helpCounts: Partial<Record<string, number>>;
}

/** Codec for `games.progress` of a challenge game. */
export const progressCodec: Codec<GameProgress, ProgressV1> = {
  encode: (progress) => ({ done: progress.completed, outOf: progress.total, help: progress.helpCounts }),
  decode: (stored) => ({ completed: stored.done, total: stored.outOf, helpCounts: stored.help }),
};

/** Returns the text of `games.progress`, which is `{}` for a game outside a challenge. */
export const serializeProgress = (progress: GameProgress | undefined): string =>
  progress ? serializeJson(progressCodec, progress) : '{}';
