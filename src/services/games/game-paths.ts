/** The URL paths of games. They are in the service layer because a game's idempotency record stores its redirect. */

import { getLocalDay } from '../../core/dates.ts';
import type { GameMode } from '../../core/game-modes.ts';
import type { GameRecord } from '../../storage/repositories/game-record.ts';
import type { ServiceContext } from '../context.ts';
import type { GameType } from './game-type.ts';

type GameTypePaths = Pick<GameType, 'basePath' | 'modes'>;

/** Returns the path of the page that shows the current game of `mode`, such as `/sudoku/daily`. */
export const getModePath = ({ basePath }: GameTypePaths, mode: GameMode): string =>
  mode === 'ordinary' ? basePath : `${basePath}/${mode}`;

/** Returns the permanent path of one game, such as `/sudoku/games/ID`. */
export const getGamePath = ({ basePath }: GameTypePaths, gameId: string): string =>
  `${basePath}/games/${gameId}`;

/**
 * Returns the path that shows `game` while it is the current game of its mode. The daily page shows only today's, and
 * any other mode's page replaces a removed game.
 */
export function getCurrentGamePath(
  { now }: ServiceContext,
  gameType: GameTypePaths,
  { id, mode, day, isRemoved }: GameRecord,
): string {
  const isOnModePage =
    gameType.modes.includes(mode) && (day === null ? !isRemoved : day === getLocalDay(now()));
  return isOnModePage ? getModePath(gameType, mode) : getGamePath(gameType, id);
}

/** Returns the path of the mode's page if that page shows `game` now, and otherwise the game's permanent path. */
export async function resolveGamePath(
  context: ServiceContext,
  gameType: GameTypePaths,
  game: GameRecord,
): Promise<string> {
  const isDisplaced = game.day === null && !(await context.storage.games.isCurrent(game));
  return isDisplaced ? getGamePath(gameType, game.id) : getCurrentGamePath(context, gameType, game);
}
