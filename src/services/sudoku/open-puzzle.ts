import type { GameRecord } from '../../storage/repositories/game-record.ts';
import type { SudokuSetup } from '../../sudoku/game/game.ts';
import type { Caller, ServiceContext } from '../context.ts';
import { requirePlayerId } from '../context.ts';
import { resolveGamePath } from '../games/game-paths.ts';
import { getOrCreateCurrentGame } from '../games/open-game.ts';
import { createGame, resumeGame } from '../games/switch-game.ts';
import { retryOnConflict, withPlayerLock } from '../transactions.ts';
import { sudokuGameType } from './game-type.ts';
import { findGameOfPuzzle, isTodaysDaily } from './known-puzzles.ts';

/** The game that `openPuzzle` led to. */
export interface OpenedPuzzle {
  /** The path that shows the game. */
  path: string;
  /** Whether the game is today's daily, one that the player had already, or a new one. */
  match: 'daily' | 'existing' | 'new';
}

/**
 * Creates a game of an imported or shared puzzle, unless it is today's daily or the caller has a game of it already.
 * Any website can make a browser follow a link, so a `shared` puzzle does not displace the caller's current game.
 */
export async function openPuzzle(
  context: ServiceContext,
  caller: Caller,
  setup: SudokuSetup,
  origin: 'imported' | 'shared',
): Promise<OpenedPuzzle> {
  const keepsCurrentGame = origin === 'shared';
  const playerId = requirePlayerId(caller);
  const toResult = async (game: GameRecord, match: OpenedPuzzle['match']) => ({
    path: await resolveGamePath(context, sudokuGameType, game),
    match,
  });
  if (await isTodaysDaily(context, setup)) {
    return toResult(await getOrCreateCurrentGame(context, caller, sudokuGameType, 'daily'), 'daily');
  }

  const { game, isNew } = await retryOnConflict(() =>
    withPlayerLock(context, playerId, async (lockedContext) => {
      const existingGame = await findGameOfPuzzle(lockedContext, playerId, setup);
      if (!existingGame) {
        const options = { playerId, mode: 'ordinary', setup, origin, keepsCurrentGame } as const;
        return { game: await createGame(lockedContext, sudokuGameType, options), isNew: true };
      }
      // A game that was given up is not resumed here: its page says so, and offers "Back to my game".
      if (!keepsCurrentGame && existingGame.state.status === 'playing') {
        await resumeGame(lockedContext, sudokuGameType, existingGame);
      }
      return { game: existingGame, isNew: false };
    }),
  );
  return toResult(game, isNew ? 'new' : 'existing');
}
