/**
 * Queues the joins of each challenge in memory. Joins are serialized by the challenge's row lock, so without a queue a
 * school that joins at once would occupy every database connection, and other requests would wait or time out.
 */

import { isOutageError } from '../../storage/database/errors.ts';
import { ServiceError } from '../service-error.ts';

/** Enough joins that one is always ready for the lock and that they share commits, but fewer than a pool's connections. */
export const MAX_CONCURRENT_JOINS = 4;

/** The joins of one challenge. */
interface ChallengeQueue {
  runningCount: number;
  waitingJoins: PromiseWithResolvers<void>[];
}

/** Runs `join` once it is among the first joins for `code`. Rejects with `task-aborted` if `signal` has aborted by then. */
type JoinQueue = <Result>(code: string, signal: AbortSignal, join: () => Promise<Result>) => Promise<Result>;

/** Creates one server's first-in, first-out queue of joins. */
export function createJoinQueue(): JoinQueue {
  const queuesByCode = new Map<string, ChallengeQueue>();
  return async (code, signal, join) => {
    const queue = queuesByCode.getOrInsert(code, { runningCount: 0, waitingJoins: [] });
    if (queue.runningCount < MAX_CONCURRENT_JOINS) {
      queue.runningCount++;
    } else {
      const waitingJoin = Promise.withResolvers<void>();
      queue.waitingJoins.push(waitingJoin);
      await waitingJoin.promise;
    }
    try {
      if (signal.aborted) throw new ServiceError('task-aborted');
      return await join();
    } catch (error) {
      // Otherwise the last join would wait for every earlier one to time out.
      if (isOutageError(error)) for (const { reject } of queue.waitingJoins.splice(0)) reject(error);
      throw error;
    } finally {
      // The next join replaces this one, so `runningCount` changes only if none is waiting.
      const nextJoin = queue.waitingJoins.shift();
      if (nextJoin) nextJoin.resolve();
      else if (--queue.runningCount === 0) queuesByCode.delete(code);
    }
  };
}
