/** Applies a player's moves and button actions to a Sudoku game. */

import type { Random } from '../../core/random.ts';
import type { Task } from '../../core/task.ts';
import { createFillNotesEdits } from '../board/board-state.ts';
import { advanceOrApplyExplanation, getExplanationAfterMove } from '../coach/explain.ts';
import { trackEliminations } from '../game/eliminations.ts';
import {
  getBoardDigits,
  listEmptyCells,
  listWrongCells,
  recordEntryCheck,
  type SudokuGame,
} from '../game/game.ts';
import { applyHistoryStep, makeMove } from '../game/history.ts';
import { logMove } from '../game/move-log.ts';
import { applyMove, isStaleChange, type Move } from '../game/moves.ts';
import { finishTimer, pauseTimer, recordClientTime, resumeTimer, stopTimer } from '../game/timer.ts';
import { checkEntries, hideSolution, markEntries, revealHint, showSolution } from './help-controls.ts';

/** The handler of each synchronous action. Explain is separate because it runs as a `Task`. */
const ACTION_HANDLERS = {
  save: (game) => game,
  check: checkEntries,
  hint: revealHint,
  solution: showSolution,
  'give-up': (game) => ({ ...game, status: 'given-up' }),
  undo: (game) => applyHistoryStep(game, 'undo') ?? { ...game, statusMessage: { kind: 'nothing-to-undo' } },
  redo: (game) => applyHistoryStep(game, 'redo') ?? { ...game, statusMessage: { kind: 'nothing-to-redo' } },
  fill: (game) => makeMove(game, createFillNotesEdits(game.board, getBoardDigits(game))),
  rewind: rewindMistakes,
} satisfies Record<string, (game: SudokuGame, random: Random) => SudokuGame>;

/** The name of a button action on a Sudoku game. */
export type SudokuAction = keyof typeof ACTION_HANDLERS | 'explain';

/** The names of all button actions on a Sudoku game. */
export const SUDOKU_ACTIONS = [...Object.keys(ACTION_HANDLERS), 'explain'] as SudokuAction[];

/**
 * Applies `moves` in order to the game `before`. Returns the new game and `rejectedCells`, the cells whose
 * typed entry was discarded because the cell had changed or the game had ended.
 */
export function* playMoves(
  before: SudokuGame,
  moves: readonly Move[],
  now: number,
): Task<{ game: SudokuGame; rejectedCells: number[] }> {
  let game = before;
  const rejectedCells = new Set<number>();
  const isOver = before.status !== 'playing';
  for (const move of moves) {
    // Do not yield before the first move: most posts hold a single move, and yielding would queue it behind
    // long-running tasks.
    if (move !== moves[0]) yield;
    for (const change of move.changes) {
      if (change.entry === undefined) continue;
      const isAfterGameEnd =
        isOver && change.was !== undefined && change.entry !== game.board.entries[change.cell];
      if (isAfterGameEnd || isStaleChange(game.board, change)) rejectedCells.add(change.cell);
      else rejectedCells.delete(change.cell);
    }
    if (!isOver) game = playMove(game, move, now);
  }
  return {
    game: game.board === before.board ? game : finishGameIfOver({ ...game, statusMessage: undefined }),
    rejectedCells: [...rejectedCells],
  };
}

/** Performs `action` on the game `before`, which must be in progress, and returns the new game. */
export function* performAction(before: SudokuGame, action: SudokuAction, random: Random): Task<SudokuGame> {
  const game = clearMessages(before);
  const after =
    action === 'explain'
      ? yield* advanceOrApplyExplanation(game, before.explanation)
      : ACTION_HANDLERS[action](game, random);
  return finishGameIfOver(recordBoardChange(before, after));
}

/**
 * Prepares `game` for the player's return: stops its timer and, if the game was given up, hides the solution
 * and puts the game back in progress.
 */
export const reopenSudokuGame = (game: SudokuGame): SudokuGame => ({
  ...(game.status === 'given-up' ? clearMessages(hideSolution(game)) : game),
  timer: stopTimer(game.timer),
});

/**
 * Returns `game` after `move`, with the timer advanced to the move's play time. Only the `resume` action ends
 * a pause, so a move from another tab leaves the game paused.
 */
function playMove(game: SudokuGame, move: Move, now: number): SudokuGame {
  let timer = move.time === undefined ? game.timer : recordClientTime(game.timer, move.time, now);
  if (move.action === 'pause') timer = pauseTimer(timer);
  if (move.action === 'resume') timer = resumeTimer(timer);
  const after = recordBoardChange(game, applyMove({ ...game, timer }, move));
  return { ...after, explanation: getExplanationAfterMove(game, after) };
}

/**
 * Returns the game `after` with its board change since `before` recorded in the eliminations (for Explain)
 * and the move log (for the review).
 */
const recordBoardChange = (before: SudokuGame, after: SudokuGame): SudokuGame =>
  after.board === before.board ? after : logMove(before, trackEliminations(before, after));

/** Returns `game` without its status message and explanation, which any further action makes obsolete. */
const clearMessages = (game: SudokuGame): SudokuGame => ({
  ...game,
  statusMessage: undefined,
  explanation: undefined,
});

/**
 * Stops the timer if `game` is given up or solved. A solved game is also marked as won, and its undo history
 * is cleared.
 */
function finishGameIfOver(game: SudokuGame): SudokuGame {
  const timer = finishTimer(game.timer);
  if (game.status === 'given-up') return { ...game, timer };
  if (listEmptyCells(game).length || listWrongCells(game).length) return game;
  return { ...clearMessages(markEntries(game)), status: 'won', timer, undo: '', redo: '' };
}

/**
 * Undoes moves of the game `before` until no entry is wrong. Finding no mistake is help too, because it confirms
 * every entry.
 */
function rewindMistakes(before: SudokuGame): SudokuGame {
  const helpedGame = recordEntryCheck(before, 'rewind');
  if (!listWrongCells(helpedGame).length) return { ...helpedGame, statusMessage: { kind: 'no-mistake' } };

  for (
    let game = applyHistoryStep(helpedGame, 'undo'), undoCount = 1;
    game;
    game = applyHistoryStep(game, 'undo'), undoCount++
  ) {
    if (listWrongCells(game).length) continue;
    return {
      ...game,
      statusMessage: { kind: 'rewound', moveCount: undoCount },
    };
  }
  // The first mistake is older than the undo history. Undoing the whole history would discard correct entries
  // and leave that mistake, so clear only the wrong entries.
  const clearEdits = listWrongCells(helpedGame).map((cell) => ({ cell, entry: '' }));
  return {
    ...makeMove(helpedGame, clearEdits),
    statusMessage: { kind: 'mistakes-cleared' },
  };
}
