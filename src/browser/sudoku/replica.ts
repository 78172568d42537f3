/** The browser's replica of one game: the last confirmed snapshot, with the pending moves applied to it. */

import { getEntryDigit } from '../../sudoku/board/board-state.ts';
import { applyMove } from '../../sudoku/game/moves.ts';
import { recordAppliedMove, type SentMove, type Snapshot } from '../../sudoku/game/sync-protocol.ts';
import { CELLS, findConflict, type Grid } from '../../sudoku/grid/grid.ts';
import { MoveQueue } from '../sync/move-queue.ts';
import type { SavedGames } from '../sync/saved-games.ts';
import { Stopwatch } from './stopwatch.ts';

/** Returns the snapshot that the server would produce by applying `move` to `snapshot`. */
function predictSnapshot(snapshot: Snapshot, move: SentMove): Snapshot {
  const receipts = recordAppliedMove(snapshot.receipts, move);
  if (snapshot.status !== 'playing') return { ...snapshot, receipts };
  const paused = !snapshot.race && (move.action === 'pause' || (snapshot.paused && move.action !== 'resume'));
  return { ...applyMove(snapshot, move), paused, receipts };
}

/** A game's confirmed and optimistic states, with its pending moves and its stopwatch. */
export class Replica {
  readonly queue: MoveQueue;
  readonly stopwatch: Stopwatch;
  readonly #savedGames: SavedGames;
  #confirmed: Snapshot;
  #current: Snapshot;

  constructor(snapshot: Snapshot, savedGames: SavedGames, now: () => number) {
    this.queue = new MoveQueue(snapshot.game, savedGames);
    this.stopwatch = new Stopwatch(now);
    this.#savedGames = savedGames;
    this.#confirmed = this.#current = snapshot;
    this.loadStoredState();
    savedGames.saveSnapshot(this.#confirmed);
  }

  /** The optimistic state: the confirmed snapshot with all pending moves applied. */
  get current(): Snapshot {
    return this.#current;
  }

  /** The version of the game that the server last confirmed. */
  get version(): number {
    return this.#confirmed.version;
  }

  /** The digits on the board, including incorrect entries. */
  get digits(): Grid {
    const { revealed, board } = this.#current;
    return Uint8Array.from(
      CELLS,
      (cell) => getEntryDigit(revealed[cell]) || getEntryDigit(board.entries[cell]),
    );
  }

  /**
   * Whether the player has completed the grid correctly. A puzzle has exactly one solution, so a full grid
   * without conflicts is that solution.
   */
  get isSolved(): boolean {
    const { digits } = this;
    return this.#current.status !== 'given-up' && digits.every(Boolean) && !findConflict(digits);
  }

  /** Applies `move` to the current state, and queues it. */
  playMove(move: SentMove): void {
    this.#current = predictSnapshot(this.#current, move);
    this.queue.addMove(move);
  }

  /**
   * Records that the server applied `moves` to the confirmed snapshot and saved the result as `version`. The
   * new snapshot is computed locally, since the server reaches the same board.
   */
  confirmMoves(moves: readonly SentMove[], version: number): void {
    this.queue.removeMoves(moves);
    // Another tab may meanwhile have stored a newer snapshot, which already includes `moves`.
    if (version > this.version)
      this.rebaseOnSnapshot({ ...moves.reduce(predictSnapshot, this.#confirmed), version });
  }

  /**
   * Loads the snapshot and moves that were stored by other tabs, or after this page was cached. Stores no
   * snapshot, so that two tabs do not trigger each other's `storage` events in a loop.
   */
  loadStoredState(): void {
    const storedSnapshot = this.#savedGames.readSnapshot(this.#confirmed.game);
    this.#replayPendingMoves(
      storedSnapshot && storedSnapshot.version > this.version ? storedSnapshot : this.#confirmed,
    );
  }

  /** Stores `snapshot` as the confirmed state, and reapplies the pending moves to it. */
  rebaseOnSnapshot(snapshot: Snapshot): void {
    this.#savedGames.saveSnapshot(snapshot);
    this.#replayPendingMoves(snapshot);
  }

  /**
   * Sets the confirmed state to `snapshot`, and recomputes the queue, the current state and the play time.
   */
  #replayPendingMoves(snapshot: Snapshot): void {
    this.#confirmed = snapshot;
    this.queue.loadStoredMoves();
    this.queue.removeAppliedMoves(snapshot.receipts);
    this.#current = this.queue.moves.reduce(predictSnapshot, snapshot);
    this.stopwatch.advanceTo(Math.max(snapshot.time, this.#savedGames.readPlayTime(snapshot.game)));
  }
}
