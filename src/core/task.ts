/**
 * A long computation that can be paused and resumed. A task yields about once per millisecond, so that the server can
 * handle other requests between steps. The CLI runs a task to completion without pausing.
 */
export type Task<Result> = Generator<void, Result, void>;

/** Creates a task that returns `result` without yielding. */
// biome-ignore lint/correctness/useYield: the result is already available, so the task never pauses.
export function* createCompletedTask<Result>(result: Result): Task<Result> {
  return result;
}

/** Runs `task` synchronously until it finishes, and returns its result. */
export function runToCompletion<Result>(task: Task<Result>): Result {
  for (;;) {
    const step = task.next();
    if (step.done) return step.value;
  }
}
