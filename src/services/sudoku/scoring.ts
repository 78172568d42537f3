/** Sudoku as a challenge: participants are ranked by the seconds from joining to the winning move. */

import type { GameOrigin } from '../../storage/repositories/game-record.ts';
import type { Storage } from '../../storage/storage.ts';
import type { SudokuGame, SudokuSetup } from '../../sudoku/game/game.ts';
import { listEmptyCells, recordSolutionShown } from '../../sudoku/game/game.ts';
import { LEVEL_NAMES } from '../../sudoku/generator/levels.ts';
import { parsePuzzles, removeAdjacentSolutions } from '../../sudoku/import/puzzle-parser.ts';
import { validatePuzzle } from '../../sudoku/import/validate-puzzle.ts';
import type { Caller, ServiceContext } from '../context.ts';
import type { ChallengeScoring, ChallengeSetupOptions } from '../games/challenge-scoring.ts';
import { TODAYS_DAILY_ERROR } from '../games/challenge-scoring.ts';
import { scheduleTask } from '../scheduler/scheduler.ts';
import { isTodaysDaily } from './known-puzzles.ts';
import { SUDOKU_TYPE_NAME, sudokuRules } from './rules.ts';

/** Enough for one puzzle written as a grid with all its candidates. The text is parsed without yielding. */
const MAX_PUZZLE_TEXT_LENGTH = 4000;

/** The Sudokus among this many latest unfinished games, and this many latest finished ones, are offered for reuse. */
const REUSABLE_GAME_COUNT = 10;

/** Creates and ranks Sudoku challenges. */
export const sudokuScoring: ChallengeScoring<SudokuGame, SudokuSetup> = {
  getProgress(game) {
    const total = game.puzzle.split('.').length - 1;
    return { completed: total - listEmptyCells(game).length, total, helpCounts: game.helpCounts };
  },
  getSetup: ({ puzzle, solution, grade, pattern }) => ({ puzzle, solution, grade, pattern }),

  async listReusableGames(storage, playerId) {
    const stats = storage.getPlayerStats(playerId);
    const currentGame = await storage.games.findCurrent(playerId, SUDOKU_TYPE_NAME, 'ordinary');
    const games = [
      // A puzzle that has no move yet may be in neither list.
      ...(currentGame && !currentGame.summary.isListed ? [currentGame] : []),
      ...(await stats.listGames('unfinished', REUSABLE_GAME_COUNT, 0)),
      ...(await stats.listGames('finished', REUSABLE_GAME_COUNT, 0)),
    ];
    return games.filter(({ typeName }) => typeName === SUDOKU_TYPE_NAME);
  },
  listGamesOfSetup,
  recordAnswerShown: recordSolutionShown,

  async buildSource(context, caller, options, reusedGame) {
    const selection = await selectSetup(context, caller, options, reusedGame?.state);
    if (typeof selection === 'string') return selection;
    const { setup, origin } = selection;
    if (await isTodaysDaily(context, setup)) return TODAYS_DAILY_ERROR;
    const ownGames = caller.playerId ? await listGamesOfSetup(context.storage, caller.playerId, setup) : [];
    return {
      category: setup.grade,
      setup,
      origin,
      ownerKnowsAnswer: ownGames.some(({ summary }) => summary.isPlayed),
      ownerGame: ownGames.find(({ state }) => state.puzzle === setup.puzzle && state.status === 'won'),
    };
  },
};

/** Lists the player's games by solution, so that puzzles that differ only in their givens match. */
function listGamesOfSetup(storage: Storage, playerId: string, { solution }: SudokuSetup) {
  return storage.games.listBySolution<SudokuGame>(playerId, SUDOKU_TYPE_NAME, solution);
}

/**
 * Returns the pasted puzzle, or else that of `reusedGame`, or else a generated one, with its origin.
 * Returns an error message if the pasted puzzle is invalid.
 */
async function selectSetup(
  { random }: ServiceContext,
  caller: Caller,
  options: ChallengeSetupOptions,
  reusedGame?: SudokuGame,
): Promise<{ setup: SudokuSetup; origin: GameOrigin } | string> {
  if (options.puzzle.trim()) {
    const setup = await parsePastedPuzzle(caller, options.puzzle);
    return typeof setup === 'string' ? setup : { setup, origin: 'imported' };
  }
  if (reusedGame) return { setup: sudokuScoring.getSetup(reusedGame), origin: 'shared' };
  const category = LEVEL_NAMES.find((name) => name === options.level);
  const setup = await scheduleTask(
    sudokuRules.generateSetup({ mode: 'challenge', category }, random),
    caller,
  );
  return { setup, origin: 'generated' };
}

/** Returns the setup of the one valid puzzle in `text`, or a message that explains why there is none. */
async function parsePastedPuzzle(caller: Caller, text: string): Promise<SudokuSetup | string> {
  if (text.length > MAX_PUZZLE_TEXT_LENGTH) {
    return `The puzzle’s text is too long: the limit is ${MAX_PUZZLE_TEXT_LENGTH} characters.`;
  }
  const parseResults = removeAdjacentSolutions(parsePuzzles(text));
  const [parseResult] = parseResults;
  if ('problem' in parseResult) return parseResult.problem;
  if (parseResults.length > 1) return `A challenge has one puzzle, and that text has ${parseResults.length}.`;
  const validation = await scheduleTask(validatePuzzle(parseResult.grid), caller);
  return 'setup' in validation ? validation.setup : validation.problem;
}
