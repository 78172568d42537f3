/**
 * The move log, which is the input of a game's review. It records each change of a cell's entry with its play
 * time, and omits notes.
 *
 * The log is a string because every request loads it but only the review parses it. An event is two base-36
 * digits that encode the cell and its new value, then the play time in seconds in base 36, then `*` if an
 * explanation supplied the digit, then a space. An event takes at most seven bytes for play times up to about
 * 13 hours.
 */

import { countOccurrences } from '../../core/count-occurrences.ts';
import { type BoardState, getEntryDigit } from '../board/board-state.ts';
import { CELLS } from '../grid/grid.ts';
import type { SudokuGame } from './game.ts';

/**
 * The maximum number of events in a log, which limits its size to about 6 KB. Later events are dropped. A
 * typical game has 60 to 150 events.
 */
export const MAX_LOG_EVENTS = 1000;

/**
 * The log value of an entry that is not a digit from 1 to 9. Digits are logged as 1 to 9, and an empty cell
 * as 0.
 */
export const NON_DIGIT_VALUE = 10;

/** The log value of a cell that Hint has revealed. */
export const HINTED_VALUE = 11;

const VALUE_COUNT = HINTED_VALUE + 1;

/** The suffix of an event with `isExplained`. It is not a base-36 digit, so `parseInt` stops at it. */
const EXPLAINED_SUFFIX = '*';

/** A logged change: `cell` was set to the log value `value` at play time `timeMs`. */
export interface LogEvent {
  cell: number;
  value: number;
  timeMs: number;
  /** Whether the open explanation had named this digit for `cell`. False in events logged before release 2.0.0. */
  isExplained: boolean;
}

/** Returns the log value of `cell`: 0, a digit, `NON_DIGIT_VALUE` or `HINTED_VALUE`. */
function getLogValue({ entries, marks }: BoardState, cell: number): number {
  if (marks[cell] === 'hint') return HINTED_VALUE;
  return entries[cell] ? getEntryDigit(entries[cell]) || NON_DIGIT_VALUE : 0;
}

/** Returns whether `game` displays the instruction to enter the log value `value` in `cell`. */
const isExplainedEntry = ({ explanation }: SudokuGame, cell: number, value: number): boolean =>
  explanation?.stage === 'why' &&
  explanation.edits.some((edit) => edit.cell === cell && edit.entry === String(value));

const serializeEvent = ({ cell, value, timeMs, isExplained }: LogEvent): string =>
  `${(cell * VALUE_COUNT + value).toString(36).padStart(2, '0')}${Math.floor(timeMs / 1000).toString(36)}${isExplained ? EXPLAINED_SUFFIX : ''} `;

const splitEvents = (log: string): string[] => log.split(' ').slice(0, -1);

/** Parses `log` into its events, in chronological order. */
export const parseMoveLog = (log: string): LogEvent[] =>
  splitEvents(log).map((event) => {
    const code = Number.parseInt(event.slice(0, 2), 36);
    const seconds = Number.parseInt(event.slice(2), 36);
    return {
      cell: Math.floor(code / VALUE_COUNT),
      value: code % VALUE_COUNT,
      timeMs: seconds * 1000,
      isExplained: event.endsWith(EXPLAINED_SUFFIX),
    };
  });

/**
 * Returns the game `after` with an event appended to its log for each cell whose value differs from `before`.
 * A game that was started without a log is returned unchanged.
 */
export function logMove(before: SudokuGame, after: SudokuGame): SudokuGame {
  const changedCells = CELLS.filter(
    (cell) => getLogValue(before.board, cell) !== getLogValue(after.board, cell),
  );
  if (after.moveLog === undefined || !changedCells.length) return after;
  const events = changedCells.slice(0, MAX_LOG_EVENTS - countOccurrences(after.moveLog, ' ')).map((cell) => {
    const value = getLogValue(after.board, cell);
    const isExplained = isExplainedEntry(before, cell, value);
    return serializeEvent({ cell, value, timeMs: after.timer.elapsedMs, isExplained });
  });
  // Unlike `+`, `join` yields a flat string. With a concatenated one, V8 takes three times as long to serialize the
  // game.
  return { ...after, moveLog: [after.moveLog, ...events].join('') };
}
