import { recordSolutionShown, type SudokuSetup } from '../../sudoku/game/game.ts';
import type { Caller, ServiceContext } from '../context.ts';
import { saveGame } from '../games/save-game.ts';
import { retryOnConflict } from '../transactions.ts';
import { sudokuGameType } from './game-type.ts';
import { listGamesInProgress } from './known-puzzles.ts';

/**
 * Records a look at the solution in each of the caller's games of `setup` that is in progress. Call it before the
 * solution is sent. A reload counts no second look, and the games' open forms stay valid.
 */
export const recordPrintedSolution = (
  context: ServiceContext,
  { playerId }: Caller,
  setup: SudokuSetup,
): Promise<void> =>
  retryOnConflict(async () => {
    for (const game of await listGamesInProgress(context, playerId, setup)) {
      await saveGame(context, sudokuGameType, game, { state: recordSolutionShown(game.state) });
    }
  });
