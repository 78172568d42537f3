/**
 * Changes which game is the current one of a mode. The displaced game is always suspended, never deleted.
 * Each function here that writes must run inside `withPlayerLock`.
 */

import type { Day } from '../../core/dates.ts';
import { type GameMode, MODE_POLICIES } from '../../core/game-modes.ts';
import type { GameOrigin, GameRecord } from '../../storage/repositories/game-record.ts';
import { isWorthKeeping } from '../../storage/repositories/game-record.ts';
import { UNPLAYED_LIFETIME_MS } from '../../storage/repositories/players.ts';
import type { ServiceContext } from '../context.ts';
import { summarizeGame } from './game-summary.ts';
import type { GameType } from './game-type.ts';
import { saveGame } from './save-game.ts';

/** Describes a game to create. */
interface NewGameOptions<State, Setup> {
  playerId: string;
  mode: GameMode;
  setup: Setup;
  /** The default is `generated`. */
  origin?: GameOrigin;
  /** The default is true. */
  allowsHelp?: boolean;
  day?: Day;
  /** The game on whose page the player asked for a new one. It need not be the current game. */
  sourceGame?: GameRecord<State>;
  /** Set to store the new game without displacing the current one. */
  keepsCurrentGame?: boolean;
}

/** Returns whether `game` is in the player's lists and can be continued. Only such a game is offered for resuming. */
export const isInProgress = <State>(
  { rules }: GameType<State>,
  { summary, state, mode, isRemoved }: GameRecord<State>,
): boolean => summary.isListed && !isRemoved && rules.canResume(state, MODE_POLICIES[mode]);

/**
 * Stores a new game and returns it, or returns the player's existing game with the same identity in `mode`. Unless
 * `keepsCurrentGame` is set, it becomes the current game of its mode.
 */
export async function createGame<State, Setup>(
  context: ServiceContext,
  gameType: GameType<State, unknown, Setup>,
  {
    playerId,
    mode,
    setup,
    origin = 'generated',
    allowsHelp = true,
    day,
    sourceGame,
    keepsCurrentGame,
  }: NewGameOptions<State, Setup>,
): Promise<GameRecord<State>> {
  const { games, players } = context.storage;
  const currentGame = await games.findCurrent<State>(playerId, gameType.name, mode);
  if (currentGame && !keepsCurrentGame) await suspendGame(context, gameType, currentGame);

  // An unplayed game is skipped, so that "Back to my game" leads to the last game that was played.
  const lastPlayedId =
    currentGame && isWorthKeeping(currentGame.summary) ? currentGame.id : (currentGame?.previousId ?? null);
  const now = context.now();
  const state = gameType.rules.createState(setup, now, MODE_POLICIES[mode]);
  const facts = { mode, origin, day: day ?? null, createdAt: now };
  const { summary, progress } = summarizeGame(gameType, facts, state, now);
  if (isWorthKeeping(summary)) await players.markPlayed(playerId);
  const newGame = {
    ...facts,
    playerId,
    typeName: gameType.name,
    allowsHelp,
    previousId: sourceGame && isInProgress(gameType, sourceGame) ? sourceGame.id : lastPlayedId,
    identity: gameType.rules.getIdentity?.(setup),
    expiresAt: isWorthKeeping(summary) ? null : now + UNPLAYED_LIFETIME_MS,
    state,
    summary,
    progress,
  };
  return games.insert(newGame, keepsCurrentGame);
}

/** Makes `game` the current game of its mode again. Does nothing if the game cannot be continued. */
export async function resumeGame<State>(
  context: ServiceContext,
  gameType: GameType<State>,
  game: GameRecord<State>,
  { isByResumeButton = false } = {},
): Promise<void> {
  const { rules } = gameType;
  if (!rules.canResume(game.state, MODE_POLICIES[game.mode])) return;
  const { games } = context.storage;
  const currentGame = await games.findCurrent<State>(game.playerId, gameType.name, game.mode);
  if (currentGame && currentGame.id !== game.id) await suspendGame(context, gameType, currentGame);

  const state = rules.resume?.(game.state, isByResumeButton) ?? game.state;
  // Resuming changes the board, and so makes open forms stale, only if the game had been given up.
  const isReopened = game.summary.status === 'given-up';
  await saveGame(context, gameType, game, { state, isNewVersion: isReopened, isMove: isReopened });
  await games.makeCurrent(game);
}

/** Saves the state that `game` has once it is no longer current, such as a stopped timer, and returns the game. */
export const suspendGame = <State>(
  context: ServiceContext,
  gameType: GameType<State>,
  game: GameRecord<State>,
): Promise<GameRecord<State>> =>
  saveGame(context, gameType, game, { state: gameType.rules.suspend?.(game.state) ?? game.state });
