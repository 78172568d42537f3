/** Recognizes a puzzle that a player supplies as one that is already being played. Nothing in this file writes. */

import { getLocalDay } from '../../core/dates.ts';
import { MODE_POLICIES } from '../../core/game-modes.ts';
import type { GameRecord } from '../../storage/repositories/game-record.ts';
import type { SudokuGame, SudokuSetup } from '../../sudoku/game/game.ts';
import type { Caller, ServiceContext } from '../context.ts';
import { SUDOKU_TYPE_NAME } from './rules.ts';

type SolvedPuzzle = Pick<SudokuSetup, 'puzzle' | 'solution'>;

/**
 * Lists the player's games in progress that have the solution of a puzzle. Matching by solution also finds a game
 * whose puzzle has a given more or less.
 */
export async function listGamesInProgress(
  { storage: { games } }: ServiceContext,
  playerId: string | undefined,
  { solution }: SolvedPuzzle,
): Promise<GameRecord<SudokuGame>[]> {
  const ownGames = playerId
    ? await games.listBySolution<SudokuGame>(playerId, SUDOKU_TYPE_NAME, solution)
    : [];
  return ownGames.filter(({ state }) => state.status === 'playing');
}

const isSingleAttempt = ({ mode }: GameRecord) => !MODE_POLICIES[mode].allowsNewGame;

/**
 * Returns the player's game of a puzzle. A daily or a challenge in progress is matched by its solution, so that adding
 * or removing a given does not yield a second copy in which Solution is not final.
 */
export async function findGameOfPuzzle(
  context: ServiceContext,
  playerId: string,
  puzzle: SolvedPuzzle,
): Promise<GameRecord<SudokuGame> | undefined> {
  const attempts = (await listGamesInProgress(context, playerId, puzzle)).filter(isSingleAttempt);
  return (
    attempts.find(({ mode }) => mode !== 'duplicate') ??
    context.storage.games.findByIdentity<SudokuGame>(playerId, SUDOKU_TYPE_NAME, puzzle.puzzle)
  );
}

/** Returns whether a puzzle has the solution of today's daily, whatever its givens. */
export async function isTodaysDaily(
  { storage, now }: ServiceContext,
  { solution }: SolvedPuzzle,
): Promise<boolean> {
  return (
    (await storage.dailies.find<SudokuSetup>(SUDOKU_TYPE_NAME, getLocalDay(now())))?.solution === solution
  );
}

/**
 * What a page other than the game's may do with a puzzle's solution. It is `withheld` for today's daily and for the
 * caller's single attempt in progress, and is `help` if the caller has any other game of it in progress.
 */
export type SolutionAccess = 'withheld' | 'help' | 'free';

/** Returns the caller's `SolutionAccess` to `puzzle`. */
export async function getSolutionAccess(
  context: ServiceContext,
  { playerId }: Caller,
  puzzle: SolvedPuzzle,
): Promise<SolutionAccess> {
  if (await isTodaysDaily(context, puzzle)) return 'withheld';
  const games = await listGamesInProgress(context, playerId, puzzle);
  if (games.some(isSingleAttempt)) return 'withheld';
  return games.length ? 'help' : 'free';
}
