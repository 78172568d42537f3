/** Computes a game's result, and every other fact about it that a list, the record or a results table shows. */

import { getLocalDay } from '../../core/dates.ts';
import { MODE_POLICIES } from '../../core/game-modes.ts';
import type { GameProgress } from '../../storage/formats/progress.ts';
import type { GameRecord, GameSummary } from '../../storage/repositories/game-record.ts';
import type { GameType } from './game-type.ts';

/** The facts about a game that are not in its state. `summary` is its previous summary, unless the game is new. */
type GameFacts = Pick<GameRecord, 'mode' | 'origin' | 'day' | 'createdAt'> & { summary?: GameSummary };

/**
 * Returns the summary of `game` when `state` is saved at the timestamp `now` and, for a challenge game, its progress.
 */
export function summarizeGame<State>(
  { rules, scoring }: GameType<State>,
  game: GameFacts,
  state: State,
  now: number,
): { summary: GameSummary; progress?: GameProgress } {
  const { countsInStatistics, isChallenge } = MODE_POLICIES[game.mode];
  const { status, isPlayed, hasProgress, category, isHelped, playTimeMs, guessCount } =
    rules.summarize(state);
  const endedAt = status === 'playing' ? null : (game.summary?.endedAt ?? now);
  const score = playTimeMs === undefined ? guessCount : Math.floor(playTimeMs / 1000);
  const result = status === 'won' && countsInStatistics ? (score ?? null) : null;
  const summary = {
    status,
    isPlayed,
    // Joining a challenge and importing a puzzle are the player's work, even before the first move.
    isListed: hasProgress || isChallenge || game.origin === 'imported',
    category,
    isHelped,
    endedAt,
    playTimeMs: endedAt === null ? null : (playTimeMs ?? null),
    // The clocks of two servers may differ.
    raceTimeMs: endedAt === null ? null : Math.max(endedAt - game.createdAt, 0),
    result,
    countsForStreak: result !== null && isInTimeForStreak(game, endedAt ?? now),
  };
  return { summary, progress: isChallenge ? scoring?.getProgress(state) : undefined };
}

/**
 * Returns whether a game is a daily that was opened on its day, and won by the end of the next. So an outage or
 * midnight costs nothing, and a late win repairs no streak.
 */
const isInTimeForStreak = ({ day, createdAt }: GameFacts, wonAt: number): boolean =>
  day === getLocalDay(createdAt) && getLocalDay(wonAt) <= day + 1;
