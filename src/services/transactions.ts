/** Concurrency control for use cases: retries after a failed compare-and-swap, and the player's row lock. */

import { WriteConflictError } from '../storage/database/errors.ts';
import type { ServiceContext } from './context.ts';
import { ServiceError } from './service-error.ts';

/** One writer succeeds in each round of conflicts, so up to this many concurrent posts to one game all succeed. */
const MAX_ATTEMPTS = 100;

/** Runs `operation`, which reads games and then writes them, and reruns it after each `WriteConflictError`. */
export async function retryOnConflict<Result>(operation: () => Promise<Result>): Promise<Result> {
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    try {
      return await operation();
    } catch (error) {
      if (!(error instanceof WriteConflictError)) throw error;
    }
  }
  throw new ServiceError('too-many-write-conflicts');
}

/**
 * Runs `operation` in a transaction that holds the row lock of `playerId`, which serializes changes to that
 * player's current games. `operation` receives a copy of `context` whose storage is the transaction.
 */
export const withPlayerLock = <Context extends ServiceContext, Result>(
  context: Context,
  playerId: string,
  operation: (lockedContext: Context) => Promise<Result>,
): Promise<Result> =>
  context.storage.runTransaction(async (storage) => {
    await storage.players.lock(playerId);
    return operation({ ...context, storage });
  });

/**
 * Like `withPlayerLock`, for each of `playerIds`, and reruns the transaction after a write conflict. The locks are taken
 * in sorted order, so that two merges in opposite directions cannot deadlock.
 */
export const withPlayerLocks = <Context extends ServiceContext, Result>(
  context: Context,
  playerIds: string[],
  operation: (lockedContext: Context) => Promise<Result>,
): Promise<Result> =>
  retryOnConflict(() =>
    context.storage.runTransaction(async (storage) => {
      for (const playerId of playerIds.toSorted()) await storage.players.lock(playerId);
      return operation({ ...context, storage });
    }),
  );
