/** Sends the pending moves of games that are not on the page, such as yesterday's daily, finished offline. */

import { MoveQueue } from './move-queue.ts';
import type { SavedGames } from './saved-games.ts';

/** Posts `fields` to a game's `path`, and returns the result. */
type PostFields = (
  path: string,
  fields: Record<string, string>,
) => Promise<{ kind: string; isRetryable?: boolean }>;

/** Returns the permanent URL path of the Sudoku game with `gameId`. */
export const getSudokuGamePath = (gameId: string): string => `/sudoku/games/${gameId}`;

/**
 * Sends the pending moves of every saved game except `excludedGameId`. Stops at the first retryable failure,
 * and leaves the remaining moves in storage for a later call.
 */
export async function flushPendingMoves(
  savedGames: SavedGames,
  postFields: PostFields,
  excludedGameId?: string,
): Promise<void> {
  for (const gameId of savedGames.listPendingGameIds().filter((id) => id !== excludedGameId)) {
    const queue = new MoveQueue(gameId, savedGames);
    while (queue.moves.length) {
      const { moves, fields } = queue.buildNextBatch(savedGames.readPlayTime(gameId));
      if ((await postFields(getSudokuGamePath(gameId), { ...fields, reply: 'quiet' })).isRetryable) return;
      queue.removeMoves(moves);
    }
  }
}
