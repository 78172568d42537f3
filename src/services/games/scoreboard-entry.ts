import { isDeepStrictEqual } from 'node:util';
import type { Scoreboard, ScoreboardResult } from '../../bulls/game/scoreboard.ts';
import type { RulesName } from '../../bulls/scoring/rules.ts';
import { getLocalDay } from '../../core/dates.ts';
import { WriteConflictError } from '../../storage/database/errors.ts';
import type { Storage } from '../../storage/storage.ts';

/** A named win that qualifies for a public scoreboard. */
export interface ScoreboardEntry {
  rules: RulesName;
  result: ScoreboardResult;
  /** The scoreboards against which `result` was found to qualify. */
  expectedScoreboards: readonly Scoreboard[];
}

/**
 * Adds `entry` to the scoreboards, and saves its name as the player's default. `storage` must be a transaction.
 * Throws `WriteConflictError` if the scoreboards have changed, so that two wins cannot both take the last rank.
 */
export async function saveScoreboardEntry(
  storage: Storage,
  playerId: string,
  { rules, result, expectedScoreboards }: ScoreboardEntry,
): Promise<void> {
  await storage.scores.lock();
  const scoreboards = await storage.scores.getScoreboards(rules, getLocalDay(result.wonAt));
  if (!isDeepStrictEqual(scoreboards, expectedScoreboards)) throw new WriteConflictError();
  await storage.scores.insert(rules, result);
  await storage.players.setNames(playerId, { name: result.name });
}
