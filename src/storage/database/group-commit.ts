/**
 * Group commit for SQLite. Most of the cost of a durable write is the disk sync, which blocks the whole process. So
 * writes that are requested together share one transaction and one sync, and none resolves before that commit.
 */

import { setImmediate, setTimeout } from 'node:timers/promises';
import type { Queries, Writer } from './database.ts';
import { isOutageError, isSqliteBusyError } from './errors.ts';

/** Large enough that the sync is a small part of a group's cost, and small enough to commit in a few milliseconds. */
const MAX_GROUP_SIZE = 32;

/** How long a write waits for another process's lock before it fails. */
const LOCK_TIMEOUT_MS = 2000;
const LOCK_POLL_MS = 10;

/** A queued write, with the functions that settle its promise. */
interface PendingWrite {
  callback: (queries: Queries) => Promise<unknown>;
  resolve: (result: never) => void;
  reject: (error: unknown) => void;
  /** The value of `performance.now()` at which the write stops waiting for a lock. */
  deadline: number;
}

/**
 * Returns a `Writer` that queues writes to `database` and commits them in groups. Calls `assertNotReplaced` at the
 * start of each transaction.
 */
export function createGroupCommitWriter(database: Queries, assertNotReplaced: () => void): Writer {
  let queue: PendingWrite[] = [];
  let isDraining = false;

  /** Runs the writes of `group` in one transaction, and settles their promises unless the database is locked. */
  async function commitGroup(group: PendingWrite[]): Promise<void> {
    try {
      const results: unknown[] = [];
      await database.transaction().execute(async (queries) => {
        assertNotReplaced();
        for (const { callback } of group) results.push(await callback(queries));
      });
      for (const [index, { resolve }] of group.entries()) resolve(results[index] as never);
    } catch (error) {
      if (isSqliteBusyError(error)) await requeueGroup(group, error);
      else if (isOutageError(error) || group.length === 1) for (const { reject } of group) reject(error);
      // Retry each write alone, so that an error in one write does not fail the rest of its group.
      else for (const write of group) await commitGroup([write]);
    }
  }

  /** Puts `group` first in the queue, rejects the writes past their deadline with `error`, and waits before a retry. */
  async function requeueGroup(group: PendingWrite[], error: unknown): Promise<void> {
    const now = performance.now();
    const writes = [...group, ...queue];
    for (const { deadline, reject } of writes) if (deadline <= now) reject(error);
    queue = writes.filter(({ deadline }) => deadline > now);
    await setTimeout(LOCK_POLL_MS);
  }

  /** Commits groups until the queue is empty. */
  async function drainQueue(): Promise<void> {
    isDraining = true;
    while (queue.length) {
      await setImmediate();
      // Commit everything that is queued. With one group per turn of the event loop, the queue would grow under load.
      let groupCount = Math.ceil(queue.length / MAX_GROUP_SIZE);
      for (; groupCount > 0 && queue.length; groupCount--) await commitGroup(queue.splice(0, MAX_GROUP_SIZE));
    }
    isDraining = false;
  }

  return (callback) =>
    new Promise((resolve, reject) => {
      queue.push({ callback, resolve, reject, deadline: performance.now() + LOCK_TIMEOUT_MS });
      if (!isDraining) void drainQueue();
    });
}
