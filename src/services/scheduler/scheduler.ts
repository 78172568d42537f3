/**
 * Runs long tasks (generating, importing, reviewing) in time slices, so that the event loop serves other requests in
 * between. The next slice goes to the player who has used the least CPU time, and to that player's job that has used
 * the least. A short task therefore never waits long, and sending more requests does not increase a player's share.
 */

import type { Task } from '../../core/task.ts';
import type { Caller } from '../context.ts';
import { ServiceError } from '../service-error.ts';

/** How long jobs run before the scheduler yields to the event loop. */
const SLICE_MS = 2;

/** The limit on queued jobs. Beyond it, the oldest job of the longest queue is rejected with `task-queue-full`. */
export const MAX_JOBS = 1000;

/** The CPU time limit of one job: several times what the largest import of the hardest puzzles takes. */
export const JOB_TIMEOUT_MS = 20_000;

/** A queued task, with the promise that its caller awaits. */
interface Job {
  task: Task<unknown>;
  signal: AbortSignal;
  usedMs: number;
  resolve: (result: never) => void;
  reject: (error: unknown) => void;
}

/** One player's jobs, and the CPU time that the player has used since the queue was last empty. */
interface JobQueue {
  /** The player id or, for visitors, the IP address. */
  key: string;
  usedMs: number;
  jobs: Job[];
}

/** The non-empty queues, by key. They are module state because the process has one event loop to share. */
const queues = new Map<string, JobQueue>();
let jobCount = 0;
let isSliceScheduled = false;

/** Runs `task` in time slices and resolves to its result. Rejects with `task-aborted` once `caller.signal` aborts. */
export async function scheduleTask<Result>(task: Task<Result>, caller: Caller): Promise<Result> {
  // Most moves finish without yielding, and so need no queue.
  const firstStep = task.next();
  if (firstStep.done) return firstStep.value;

  const key = caller.playerId ?? caller.ipAddress;
  const queue = queues.getOrInsert(key, { key, usedMs: 0, jobs: [] });
  return new Promise((resolve, reject) => {
    queue.jobs.push({ task, signal: caller.signal, usedMs: 0, resolve, reject });
    if (++jobCount > MAX_JOBS) {
      const longestQueue = findMinimum([...queues.values()], ({ jobs }) => -jobs.length);
      removeJob(longestQueue, longestQueue.jobs[0]).reject(new ServiceError('task-queue-full'));
    }
    scheduleSlice();
  });
}

/** Arranges for one slice to run in the next turn of the event loop, if any job is waiting. */
function scheduleSlice(): void {
  if (isSliceScheduled || !jobCount) return;
  isSliceScheduled = true;
  setImmediate(() => {
    isSliceScheduled = false;
    // Short jobs share a slice, so that the saves that follow them can share a commit.
    const deadline = performance.now() + SLICE_MS;
    while (jobCount && performance.now() < deadline) {
      const queue = findMinimum([...queues.values()], ({ usedMs }) => usedMs);
      const job = findMinimum(queue.jobs, ({ usedMs }) => usedMs);
      runJob(queue, job, deadline);
    }
    scheduleSlice();
  });
}

/** Advances `job` until it finishes or `deadline` passes, and charges the time to it and to `queue`. */
function runJob(queue: JobQueue, job: Job, deadline: number): void {
  const startTime = performance.now();
  try {
    if (job.signal.aborted) throw new ServiceError('task-aborted');
    if (job.usedMs > JOB_TIMEOUT_MS) throw new ServiceError('task-timeout');
    let step = job.task.next();
    while (!step.done && performance.now() < deadline) step = job.task.next();
    if (step.done) removeJob(queue, job).resolve(step.value as never);
  } catch (error) {
    removeJob(queue, job).reject(error);
  }
  const elapsedMs = performance.now() - startTime;
  job.usedMs += elapsedMs;
  queue.usedMs += elapsedMs;
}

/** Removes `job` from `queue`, deletes the queue if it is then empty, and returns `job`. */
function removeJob(queue: JobQueue, job: Job): Job {
  queue.jobs.splice(queue.jobs.indexOf(job), 1);
  if (!queue.jobs.length) queues.delete(queue.key);
  jobCount--;
  return job;
}

/** Returns the first of `items` for which `getValue` is smallest. */
const findMinimum = <Item>(items: Item[], getValue: (item: Item) => number): Item =>
  items.reduce((minimum, item) => (getValue(item) < getValue(minimum) ? item : minimum));
