/**
 * The protocol between the Sudoku page's client script and the server. The server sends snapshots, and the
 * client script sends moves.
 */

import type { BoardHistory } from './history.ts';
import type { Move } from './moves.ts';
import type { NoteRemovals } from './note-removals.ts';

/**
 * The game state that the page passes to the client script. It contains no solution digit that the board does
 * not show.
 */
export interface Snapshot extends BoardHistory {
  /** The game's id. */
  game: string;
  version: number;
  status: 'playing' | 'won' | 'given-up';
  /** The digits of the locked cells: 81 characters, with `.` for any other cell. */
  revealed: string;
  /** The play time, in milliseconds. */
  time: number;
  paused: boolean;
  /** Set if the timer runs on while the page is hidden, and cannot be paused. */
  race?: true;
  /** The notes that an open explanation asks the player to remove. */
  removals: NoteRemovals;
  /** The last applied move ids, which identify the moves that the snapshot includes. Browsers store this key. */
  receipts: LastAppliedMoveIds;
}

/**
 * A move as the client script sends it. `id` is an idempotency key: the page load id, a dash, and a suffix
 * that sorts in the order of play. The moves of a page load are sent in that order, and are retried until the
 * server responds.
 */
export type SentMove = Move & { id: string };

/** The id of the last move that the server applied from each recent page load, most recent first. */
export type LastAppliedMoveIds = readonly string[];

/**
 * The maximum number of changes in one post. A large offline backlog is split into several posts, so that
 * each is quick to process and small enough for a keepalive request, which continues after the page closes.
 */
export const MAX_CHANGES_PER_POST = 200;

/**
 * The number of page loads whose last move id is kept. It exceeds the number that can have posts in flight at
 * once.
 */
const MAX_TRACKED_PAGE_LOADS = 8;

/** Returns the move's change count (at least 1), counted against `MAX_CHANGES_PER_POST`. */
export const countChanges = ({ changes }: Move): number => changes.length || 1;

/** Returns the id of the page load that created the move with `moveId`. */
export const getPageLoadId = (moveId: string): string => moveId.split('-')[0];

/**
 * Returns whether the server has already applied a move, according to `lastMoveIds`. Returns false for an
 * empty `id`, so such a move is applied every time it is sent.
 */
export const isMoveApplied = (lastMoveIds: LastAppliedMoveIds, { id }: SentMove): boolean =>
  id !== '' && lastMoveIds.some((lastId) => getPageLoadId(lastId) === getPageLoadId(id) && id <= lastId);

/** Returns `lastMoveIds` with the move's `id` recorded as the last applied move of its page load. */
export const recordAppliedMove = (lastMoveIds: LastAppliedMoveIds, { id }: SentMove): string[] =>
  [id, ...lastMoveIds.filter((lastId) => getPageLoadId(lastId) !== getPageLoadId(id))].slice(
    0,
    MAX_TRACKED_PAGE_LOADS,
  );
