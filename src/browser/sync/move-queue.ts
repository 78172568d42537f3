/** The queue of a game's pending moves, which the server has not confirmed. It persists across page loads. */

import {
  countChanges,
  getPageLoadId,
  isMoveApplied,
  type LastAppliedMoveIds,
  MAX_CHANGES_PER_POST,
  type SentMove,
} from '../../sudoku/game/sync-protocol.ts';
import type { SavedGames } from './saved-games.ts';

/** The moves of one post, and the form fields that encode them. */
interface MoveBatch {
  moves: SentMove[];
  fields: Record<string, string>;
}

/** One game's pending moves, in the order of play. Each tab has its own queue, backed by shared storage. */
export class MoveQueue {
  readonly #gameId: string;
  readonly #savedGames: SavedGames;
  #moves: SentMove[] = [];

  constructor(gameId: string, savedGames: SavedGames) {
    this.#gameId = gameId;
    this.#savedGames = savedGames;
    this.loadStoredMoves();
  }

  /** The pending moves, oldest first. */
  get moves(): readonly SentMove[] {
    return this.#moves;
  }

  /** Merges in the pending moves that other tabs and earlier page loads have stored. */
  loadStoredMoves(): void {
    const movesById = new Map(
      [...this.#savedGames.readMoves(this.#gameId), ...this.#moves].map((move) => [move.id, move]),
    );
    // Sort by play time, which all tabs share. Within one page load, ids increase with the play time and
    // break ties.
    this.#moves = [...movesById.values()].sort(
      (a, b) => (a.time ?? 0) - (b.time ?? 0) || (a.id < b.id ? -1 : 1),
    );
  }

  /** Appends `move` to the queue and stores it. */
  addMove(move: SentMove): void {
    this.#moves.push(move);
    this.#savedGames.saveMove(this.#gameId, move);
  }

  /** Removes `moves`, to which the server has responded, from the queue and from storage. */
  removeMoves(moves: readonly SentMove[]): void {
    this.#moves = this.#moves.filter((move) => !moves.includes(move));
    for (const move of moves) this.#savedGames.removeMove(this.#gameId, move);
  }

  /**
   * Removes the moves that the server has already applied according to `lastMoveIds`. Such a move is still
   * queued if the response was lost or went to another tab.
   */
  removeAppliedMoves(lastMoveIds: LastAppliedMoveIds): void {
    this.removeMoves(this.#moves.filter((move) => isMoveApplied(lastMoveIds, move)));
  }

  /**
   * Builds the next post from the oldest moves of a single page load, up to `MAX_CHANGES_PER_POST`. Stops at
   * the first move that is not in `eligibleMoves`.
   */
  buildNextBatch(playTimeMs: number, eligibleMoves: readonly SentMove[] = this.#moves): MoveBatch {
    const moves: SentMove[] = [];
    let remainingCapacity = MAX_CHANGES_PER_POST;
    for (const move of this.#moves) {
      remainingCapacity -= countChanges(move);
      if (
        remainingCapacity < 0 ||
        !eligibleMoves.includes(move) ||
        getPageLoadId(move.id) !== getPageLoadId(this.#moves[0].id)
      )
        break;
      moves.push(move);
    }
    // The server's timer never decreases, so the posted time must not exceed the time of the next pending
    // move.
    const nextMove = this.#moves[moves.length];
    const time = String(nextMove ? (nextMove.time ?? 0) : playTimeMs);
    return {
      moves,
      fields: { game: this.#gameId, player: this.#savedGames.playerTag, moves: JSON.stringify(moves), time },
    };
  }
}
