/** Opens a game for viewing or playing: finds or creates it, and postpones its expiry. */

import { DAY_MS, type Day, getLocalDay } from '../../core/dates.ts';
import { type GameMode, MODE_POLICIES } from '../../core/game-modes.ts';
import { WriteConflictError } from '../../storage/database/errors.ts';
import { awaitOptionalWrite } from '../../storage/database/optional-write.ts';
import type { GameRecord } from '../../storage/repositories/game-record.ts';
import { PLAYER_LIFETIME_MS, UNPLAYED_LIFETIME_MS } from '../../storage/repositories/players.ts';
import { type Caller, requirePlayerId, type ServiceContext } from '../context.ts';
import { scheduleTask } from '../scheduler/scheduler.ts';
import { retryOnConflict, withPlayerLock } from '../transactions.ts';
import { getOwnGame } from './find-game.ts';
import type { GameType } from './game-type.ts';
import { saveGame } from './save-game.ts';
import { createGame } from './switch-game.ts';

/** Selects the game with `gameId` or, without one, the current game of `mode`. */
export interface GameSelector {
  gameId?: string;
  mode: GameMode;
  /** Whether the client script sent the request, and so has a copy of the game. */
  isFromClientScript: boolean;
}

/** Returns the game that `selector` names, creating it if the mode has no current game, and postpones its expiry. */
export async function openGame<State>(
  context: ServiceContext,
  caller: Caller,
  gameType: GameType<State>,
  { gameId, mode, isFromClientScript }: GameSelector,
): Promise<GameRecord<State>> {
  const game = gameId
    ? await getOwnGame(context, caller, gameId, gameType)
    : await getOrCreateCurrentGame(context, caller, gameType, mode);
  await postponeExpiry(context, game, isFromClientScript && !!gameType.playsOffline);
  return game;
}

/** Opens a game for a page view, and saves the view's effect on its state, such as starting the timer. */
export async function viewGame<State>(
  context: ServiceContext,
  caller: Caller,
  gameType: GameType<State>,
  selector: GameSelector,
): Promise<GameRecord<State>> {
  const game = await openGame(context, caller, gameType, selector);
  const state = gameType.rules.recordView?.(game.state, context.now()) ?? game.state;
  if (state === game.state) return game;
  // The page does not depend on this write: a conflicting write has updated the timer already, and a database
  // outage must not prevent reading.
  await awaitOptionalWrite(saveGame(context, gameType, game, { state })).catch((error) => {
    if (!(error instanceof WriteConflictError)) throw error;
  });
  return { ...game, state };
}

/** Returns the game that the page of `mode` shows: the game in progress or today's daily, or else a new game. */
export async function getOrCreateCurrentGame<State, Setup>(
  context: ServiceContext,
  caller: Caller,
  gameType: GameType<State, unknown, Setup>,
  mode: GameMode,
): Promise<GameRecord<State>> {
  const { name, rules } = gameType;
  const playerId = requirePlayerId(caller);
  const day = mode === 'daily' ? getLocalDay(context.now()) : undefined;
  const findGame = ({ storage: { games } }: ServiceContext) =>
    day === undefined
      ? games.findCurrent<State>(playerId, name, mode)
      : games.findDaily<State>(playerId, name, day);
  const isReusable = ({ state, isRemoved }: GameRecord<State>) =>
    !(isRemoved && MODE_POLICIES[mode].allowsNewGame) &&
    !rules.shouldStartNextGame?.(state, MODE_POLICIES[mode]);

  const game = await findGame(context);
  if (game && isReusable(game)) return game;

  // Generating can be slow, so it happens before the lock is taken, and the lookup is repeated under the lock.
  const setup =
    day === undefined
      ? await scheduleTask(
          rules.generateSetup({ mode, category: game?.summary.category }, context.random),
          caller,
        )
      : await getOrCreateDailySetup(context, caller, gameType, day);
  return retryOnConflict(() =>
    withPlayerLock(context, playerId, async (lockedContext) => {
      const latestGame = await findGame(lockedContext);
      if (latestGame && isReusable(latestGame)) return latestGame;
      return createGame(lockedContext, gameType, { playerId, mode, setup, day });
    }),
  );
}

/** Returns the setup of `day`. It is generated at random and stored, so that nobody can compute it from the date. */
async function getOrCreateDailySetup<Setup>(
  { storage: { dailies }, random }: ServiceContext,
  caller: Caller,
  { name, rules }: GameType<unknown, unknown, Setup>,
  day: Day,
): Promise<Setup> {
  const storedSetup = await dailies.find<Setup>(name, day);
  if (storedSetup) return storedSetup;
  const setup = await scheduleTask(rules.generateSetup({ mode: 'daily', day }, random), caller);
  return dailies.getOrInsert(name, day, setup);
}

/**
 * Postpones the deletion of an unplayed game, with at most one write a day. If `mayBePlayedOffline`, the first move
 * may not arrive for weeks, so the game and its player are kept for a player's whole lifetime instead.
 */
async function postponeExpiry(
  { storage, now }: ServiceContext,
  { id, playerId, expiresAt }: GameRecord,
  mayBePlayedOffline: boolean,
): Promise<void> {
  if (expiresAt === null) return;
  const newExpiresAt = now() + (mayBePlayedOffline ? PLAYER_LIFETIME_MS : UNPLAYED_LIFETIME_MS);
  if (newExpiresAt - expiresAt <= DAY_MS) return;
  const write = storage.runTransaction(async ({ players, games }) => {
    if (mayBePlayedOffline) await players.markPlayed(playerId);
    await games.postponeExpiry(id, newExpiresAt);
  });
  await awaitOptionalWrite(write);
}
