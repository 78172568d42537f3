import { expect, it } from 'vitest';
import { runToCompletion } from '../../../src/core/task.ts';
import { playMoves } from '../../../src/sudoku/actions/play.ts';
import { reviewSudokuGame } from '../../../src/sudoku/coach/review.ts';
import { createSudokuGame, listEmptyCells } from '../../../src/sudoku/game/game.ts';
import { MAX_LOG_EVENTS, parseMoveLog } from '../../../src/sudoku/game/move-log.ts';
import { getDifferentDigit, getSolutionFields, SAMPLE_PUZZLE } from '../../support/sudoku.ts';

const solution = Object.values(getSolutionFields(SAMPLE_PUZZLE)).join('');
const initialGame = createSudokuGame(
  { puzzle: SAMPLE_PUZZLE.replaceAll('0', '.'), solution, grade: 'easy' },
  0,
);

/** Plays each of `changes` as a separate move, `intervalSeconds` apart, and returns the resulting game. */
function playChanges(changes, intervalSeconds) {
  const moves = changes.map((change, index) => ({
    changes: [change],
    time: (index + 1) * intervalSeconds * 1000,
  }));
  return runToCompletion(playMoves(initialGame, moves, moves.at(-1).time)).game;
}

it('logs a one-hour game with notes and many mistakes in under 1 KB', () => {
  const changes = listEmptyCells(initialGame).flatMap((cell, index) => [
    { cell, add: 7 },
    ...(index % 2
      ? [
          { cell, entry: getDifferentDigit(solution[cell]) },
          { cell, entry: '' },
        ]
      : []),
    { cell, entry: solution[cell] },
  ]);
  const { status, moveLog } = playChanges(changes, 24);
  const events = parseMoveLog(moveLog);
  expect([status, events.length]).toEqual(['won', changes.filter((change) => 'entry' in change).length]);
  expect(events[0]).toEqual({ cell: 0, value: 1, timeMs: 48_000, isExplained: false });
  expect(moveLog.length).toBeLessThan(1000);
});

it('stops logging at MAX_LOG_EVENTS and marks the review as truncated', () => {
  const changes = Array.from({ length: MAX_LOG_EVENTS + 50 }, (_, index) => ({
    cell: 0,
    entry: index % 2 ? '' : 'x',
  }));
  const game = playChanges(changes, 1);
  expect(parseMoveLog(game.moveLog)).toHaveLength(MAX_LOG_EVENTS);
  expect(runToCompletion(reviewSudokuGame(game))).toMatchObject({
    isTruncated: true,
    durationMs: MAX_LOG_EVENTS * 1000,
  });
});
