/** Selects the setup of a new challenge: a generated one, a typed one, or that of one of the owner's games. */

import { getLocalDay } from '../../core/dates.ts';
import { MODE_POLICIES } from '../../core/game-modes.ts';
import type { WinResult } from '../../storage/formats/win-result.ts';
import type { Challenge } from '../../storage/repositories/challenges.ts';
import type { GameRecord } from '../../storage/repositories/game-record.ts';
import type { Caller, ServiceContext } from '../context.ts';
import {
  type ChallengeSetupOptions,
  type ChallengeSource,
  TODAYS_DAILY_ERROR,
  UNFOUND_SECRET_ERROR,
} from '../games/challenge-scoring.ts';
import { getOwnGame } from '../games/find-game.ts';
import { type GameType, getGameType, type RegistryContext } from '../games/game-type.ts';
import { getScoring } from './scoring.ts';

/** Returns the message that explains why a challenge cannot reuse the setup of `game`, if it cannot. */
export function getReuseError({ scoring }: GameType, game: GameRecord, now: number): string | undefined {
  if (game.day === getLocalDay(now)) return TODAYS_DAILY_ERROR;
  return scoring ? scoring.getReuseError?.(game) : UNFOUND_SECRET_ERROR;
}

/** Lists the player's games whose setups the new-challenge form offers to reuse. */
export async function listReusableGames(context: RegistryContext, playerId: string): Promise<GameRecord[]> {
  const games: GameRecord[] = [];
  for (const gameType of context.gameTypes) {
    for (const game of (await gameType.scoring?.listReusableGames?.(context.storage, playerId)) ?? []) {
      if (!MODE_POLICIES[game.mode].isChallenge && !getReuseError(gameType, game, context.now()))
        games.push(game);
    }
  }
  return games;
}

/** By this much, loading the page and sending the last move may make a race time exceed an unpaused play time. */
const MAX_LATENCY_MS = 10_000;

/**
 * Returns the result of `game` in the form in which a challenge ranks it, or null if the game is not a win.
 * Participants cannot pause, so a game whose timer was stopped is ranked by its race time.
 */
export function getWinResult(context: RegistryContext, game: GameRecord): WinResult | null {
  const { result, playTimeMs, raceTimeMs } = game.summary;
  if (result === null) return null;
  const { helpCounts } = getScoring(context, game).getProgress(game.state);
  return playTimeMs !== null && raceTimeMs !== null && raceTimeMs - playTimeMs > MAX_LATENCY_MS
    ? { result: Math.floor(raceTimeMs / 1000), resultWithoutPauses: result, helpCounts }
    : { result, helpCounts };
}

/** Returns the challenge in which a won game is the result to beat, if its player has one. */
export const findChallengeOfWin = async (
  { storage }: ServiceContext,
  { scoring }: GameType,
  { playerId, typeName, state }: GameRecord,
): Promise<Challenge | undefined> =>
  scoring && storage.challenges.findByOwnerWin(playerId, typeName, scoring.getSetup(state));

/**
 * Returns the source of a new challenge of the type `typeName`, or a message that explains what is invalid.
 * `reusedGameId` is ignored if it is empty or names a game of another type.
 */
export async function buildChallengeSource(
  context: RegistryContext,
  caller: Caller,
  {
    typeName,
    reusedGameId,
    options,
  }: { typeName: string; reusedGameId: string; options: ChallengeSetupOptions },
): Promise<ChallengeSource | string> {
  const selectedGame = reusedGameId ? await getOwnGame(context, caller, reusedGameId) : undefined;
  const reusedGame = selectedGame?.typeName === typeName ? selectedGame : undefined;
  const reuseError = reusedGame && getReuseError(getGameType(context, reusedGame), reusedGame, context.now());
  return reuseError ?? getScoring(context, { typeName }).buildSource(context, caller, options, reusedGame);
}
