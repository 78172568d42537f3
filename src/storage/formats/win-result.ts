import type { Codec } from './codec.ts';
import type { GameProgress } from './progress.ts';
import type { WinResultV2 } from './schemas.ts';

/** The values by which a win is ranked in a challenge. */
export interface WinResult {
  /** The win's duration in seconds (Sudoku) or its guess count (Bulls and Cows). */
  result: number;
  /** The seconds on the game's own timer, if `result` is longer because it includes pauses. */
  resultWithoutPauses?: number;
  helpCounts: GameProgress['helpCounts'];
}

/** Codec for `challenges.result_to_beat`, which stores `Challenge.resultToBeat`. */
export const winResultCodec: Codec<WinResult, WinResultV2> = {
  encode: (win) => ({ result: win.result, withoutPauses: win.resultWithoutPauses, help: win.helpCounts }),
  decode: (stored) => ({
    result: stored.result,
    resultWithoutPauses: stored.withoutPauses,
    helpCounts: stored.help,
  }),
};
