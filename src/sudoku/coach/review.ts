/**
 * Computes the review of a Sudoku game from its move log: progress over time, the longest stalls, and the
 * wrong entries.
 */

import type { Task } from '../../core/task.ts';
import type { SudokuGame } from '../game/game.ts';
import { HINTED_VALUE, type LogEvent, MAX_LOG_EVENTS, parseMoveLog } from '../game/move-log.ts';
import { CELLS, type Grid, parseGrid } from '../grid/grid.ts';
import { createPosition, type Position } from '../techniques/model/position.ts';
import type { Step } from '../techniques/step.ts';
import { findPathToPlacement } from '../techniques/step-path.ts';

/** The maximum number of stalls in a review. The longest stalls are selected. */
const MAX_STALLS = 3;

/** A range of play time. */
interface TimeSpan {
  startMs: number;
  endMs: number;
}

/** A time span in which no entry changed. */
interface Interval extends TimeSpan {
  /** The log value of each cell during the interval. */
  values: Uint8Array;
  /** The event that ended the interval. Undefined for the last interval of a game. */
  event?: LogEvent;
}

/** A time span in which no cell received its correct digit for the first time. */
export interface Stall extends TimeSpan {
  /** The correct digits, with their candidates, of the board state that lasted longest during the stall. */
  position: Position;
  /** The cells of `position` that Hint revealed. */
  hintedCells: number[];
  /** The wrong entries of the board state that lasted longest during the stall. */
  wrongEntries: { cell: number; value: number }[];
  /** The steps from `position` to the next digit, simplest first. Empty if no technique leads to a digit. */
  steps: Step[];
  /** The event that ended the stall. Undefined if the log ends first. */
  endedBy?: LogEvent;
}

/** A wrong entry and the time span for which it was on the board. */
export interface Mistake extends TimeSpan {
  cell: number;
  value: number;
  /** The log value that replaced the wrong entry. Undefined if the log ends first. */
  nextValue?: number;
}

/** The result of reviewing a Sudoku game. */
export interface SudokuReview {
  /** The play time that the move log covers. */
  durationMs: number;
  /** Whether the move log reached `MAX_LOG_EVENTS`, so that later moves are missing from the review. */
  isTruncated: boolean;
  /** The number of empty cells in the puzzle. */
  emptyCellCount: number;
  /**
   * The number of non-given cells that hold the correct digit, at each play time at which that number
   * changed.
   */
  progress: { timeMs: number; correctCount: number }[];
  /** The longest stalls, in descending order of duration. */
  stalls: Stall[];
  mistakes: Mistake[];
}

const getDurationMs = ({ startMs, endMs }: TimeSpan): number => endMs - startMs;

/** Returns a copy of `spans` sorted by duration, longest first. */
const sortByDuration = <Item extends TimeSpan>(spans: Item[]): Item[] =>
  spans.toSorted((a, b) => getDurationMs(b) - getDurationMs(a));

/** Returns whether the log value `value` is the solution digit of `cell` or a hint. */
const isCorrectValue = (solution: Grid, cell: number, value: number): boolean =>
  value === HINTED_VALUE || value === solution[cell];

/** Computes the review of `game`. Returns undefined if the game was started without a move log. */
export function* reviewSudokuGame(game: SudokuGame): Task<SudokuReview | undefined> {
  if (game.moveLog === undefined) return undefined;
  const [puzzle, solution] = [parseGrid(game.puzzle), parseGrid(game.solution)];
  const events = parseMoveLog(game.moveLog);
  const isTruncated = events.length === MAX_LOG_EVENTS;
  // The duration is rounded down to whole seconds, which is the resolution of the move log.
  const durationMs = isTruncated
    ? events[MAX_LOG_EVENTS - 1].timeMs
    : Math.floor(game.timer.elapsedMs / 1000) * 1000;
  const intervals = replayEvents(puzzle, events, durationMs);
  const nonGivenCells = CELLS.filter((cell) => !puzzle[cell]);
  const countCorrectCells = (values: Uint8Array) =>
    nonGivenCells.filter((cell) => isCorrectValue(solution, cell, values[cell])).length;

  const progress = intervals
    .map(({ startMs, values }) => ({ timeMs: startMs, correctCount: countCorrectCells(values) }))
    .filter(({ correctCount }, index, points) => correctCount !== points[index - 1]?.correctCount);
  const unsolvedIntervals = intervals.filter(
    ({ values }) => countCorrectCells(values) < nonGivenCells.length,
  );
  // Drop zero-length stalls other than the first. Without the client script, one post holds many digits with
  // the same play time, and the player never saw the board states between them.
  const visibleStalls = findStalls(unsolvedIntervals, solution).filter(
    (stall, index) => !index || getDurationMs(stall),
  );
  const stalls: Stall[] = [];
  for (const stall of sortByDuration(visibleStalls).slice(0, MAX_STALLS)) {
    yield;
    stalls.push({ ...stall, steps: (yield* findPathToPlacement(stall.position)) ?? [] });
  }
  const mistakes = findMistakes(events, solution, durationMs);
  return { durationMs, isTruncated, emptyCellCount: nonGivenCells.length, progress, stalls, mistakes };
}

/** Replays `events` on `puzzle` and returns one interval for each successive board state. */
function replayEvents(puzzle: Grid, events: LogEvent[], durationMs: number): Interval[] {
  const intervals: Interval[] = [];
  let [startMs, values] = [0, puzzle];
  for (const event of events) {
    intervals.push({ startMs, endMs: event.timeMs, values, event });
    [startMs, values] = [event.timeMs, values.with(event.cell, event.value)];
  }
  return [...intervals, { startMs, endMs: durationMs, values }];
}

/**
 * Groups `intervals` into stalls, each ending when a cell first receives its correct digit. Entering that
 * digit again, as Redo does, does not end a stall.
 */
function findStalls(intervals: Interval[], solution: Grid): Omit<Stall, 'steps'>[] {
  const stalls: Omit<Stall, 'steps'>[] = [];
  const solvedCells = new Set<number>();
  let startIndex = 0;
  for (const [index, { endMs, event }] of intervals.entries()) {
    const endedBy =
      event && isCorrectValue(solution, event.cell, event.value) && !solvedCells.has(event.cell)
        ? event
        : undefined;
    if (!endedBy && index < intervals.length - 1) continue;
    const [{ values }] = sortByDuration(intervals.slice(startIndex, index + 1));
    stalls.push({
      startMs: intervals[startIndex].startMs,
      endMs,
      endedBy,
      ...classifyCells(values, solution),
    });
    if (endedBy) solvedCells.add(endedBy.cell);
    startIndex = index + 1;
  }
  return stalls;
}

/** Splits the log `values` of a board into a position of correct digits, hinted cells and wrong entries. */
function classifyCells(
  values: Uint8Array,
  solution: Grid,
): Pick<Stall, 'position' | 'hintedCells' | 'wrongEntries'> {
  const digits = solution.map((digit, cell) => (isCorrectValue(solution, cell, values[cell]) ? digit : 0));
  const wrongEntryCells = CELLS.filter((cell) => values[cell] && !digits[cell]);
  return {
    position: createPosition(digits),
    hintedCells: CELLS.filter((cell) => values[cell] === HINTED_VALUE),
    wrongEntries: wrongEntryCells.map((cell) => ({ cell, value: values[cell] })),
  };
}

/** Returns the wrong entries in `events`. An entry that is never replaced ends at `durationMs`. */
function findMistakes(events: LogEvent[], solution: Grid, durationMs: number): Mistake[] {
  const mistakes: Mistake[] = [];
  const activeMistakes = new Map<number, Mistake>();
  for (const { cell, value, timeMs } of events) {
    const previousMistake = activeMistakes.get(cell);
    if (previousMistake) Object.assign(previousMistake, { endMs: timeMs, nextValue: value });
    activeMistakes.delete(cell);
    if (!value || isCorrectValue(solution, cell, value)) continue;
    const mistake = { cell, value, startMs: timeMs, endMs: durationMs };
    activeMistakes.set(cell, mistake);
    mistakes.push(mistake);
  }
  return mistakes;
}
