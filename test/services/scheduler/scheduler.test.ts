import { setImmediate } from 'node:timers/promises';
import { expect, it, onTestFinished, vi } from 'vitest';
import { MAX_JOBS, scheduleTask } from '../../../src/services/scheduler/scheduler.ts';

const createCaller = (playerId, signal = new AbortController().signal) => ({
  playerId,
  ipAddress: '',
  signal,
});

/** Creates a task that yields until `stopFlag.isSet` is true. */
function* createLongTask(stopFlag) {
  while (!stopFlag.isSet) yield;
  return 'long';
}

/** Creates a task that yields once. */
function* createShortTask() {
  yield;
  return 'short';
}

it('runs the event loop and a short task while long tasks are running', async () => {
  const stopFlag = { isSet: false };
  const longResults = Array.from({ length: 20 }, () =>
    scheduleTask(createLongTask(stopFlag), createCaller('player')),
  );
  await setImmediate();
  expect(await scheduleTask(createShortTask(), createCaller('player'))).toBe('short');
  stopFlag.isSet = true;
  expect(await Promise.all(longResults)).toEqual(Array(20).fill('long'));
});

it('allocates no more time to a player with 100 jobs than to a player with one job', async () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => vi.useRealTimers());
  const stepCounts = { heavyUser: 0, lightUser: 0 };
  function* createCountingTask(playerId) {
    while (stepCounts.lightUser < 50) {
      vi.advanceTimersByTime(2);
      stepCounts[playerId]++;
      yield;
    }
  }
  const playerIds = [...Array(100).fill('heavyUser'), 'lightUser'];
  await Promise.all(
    playerIds.map((playerId) => scheduleTask(createCountingTask(playerId), createCaller(playerId))),
  );
  // Subtract 100, because every job runs its first step before it is queued.
  expect(stepCounts.heavyUser - 100).toBeLessThanOrEqual(50);
});

it('completes short jobs in one event loop iteration, so that their saves can share a commit', async () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => vi.useRealTimers());
  const finishedPlayerIds = [];
  for (const playerId of 'abcde')
    void scheduleTask(createShortTask(), createCaller(playerId)).then(() => finishedPlayerIds.push(playerId));
  await setImmediate();
  expect(finishedPlayerIds).toHaveLength(5);
});

it('rejects a task with task-aborted when its request is aborted', async () => {
  const controller = new AbortController();
  const task = scheduleTask(createLongTask({ isSet: false }), createCaller('player', controller.signal));
  await setImmediate();
  controller.abort();
  await expect(task).rejects.toMatchObject({ code: 'task-aborted' });
});

it('evicts a job of the player with the most jobs when the queue is full', async () => {
  const stopFlag = { isSet: false };
  const earlyResult = scheduleTask(createLongTask(stopFlag), createCaller('lightUser'));
  const bulkResults = Promise.allSettled(
    Array.from({ length: MAX_JOBS - 1 }, () =>
      scheduleTask(createLongTask(stopFlag), createCaller('heavyUser')),
    ),
  );
  expect(await scheduleTask(createShortTask(), createCaller('newUser'))).toBe('short');
  stopFlag.isSet = true;
  expect([await earlyResult, (await bulkResults).flatMap(({ reason }) => reason?.code ?? [])]).toEqual([
    'long',
    ['task-queue-full'],
  ]);
});

it('rejects only the task that throws, and continues to run other tasks', async () => {
  function* createFailingTask() {
    yield;
    throw new Error('task failed');
  }
  const [failed, succeeded] = await Promise.allSettled(
    [createFailingTask(), createShortTask()].map((task) => scheduleTask(task, createCaller('player'))),
  );
  expect([failed.reason.message, succeeded.value]).toEqual(['task failed', 'short']);
});
