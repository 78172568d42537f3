/** Measures play time with a monotonic clock, which the player cannot adjust. The time never decreases. */
export class Stopwatch {
  readonly #now: () => number;
  #accumulatedMs = 0;
  /** The clock time at which the stopwatch was started, or undefined while it is stopped. */
  #runningSince: number | undefined;

  constructor(now: () => number) {
    this.#now = now;
  }

  /** The measured time, in whole milliseconds. */
  get elapsedMs(): number {
    return Math.floor(
      this.#accumulatedMs + (this.#runningSince === undefined ? 0 : this.#now() - this.#runningSince),
    );
  }

  /** Starts or stops the stopwatch. */
  setRunning(isRunning: boolean): void {
    if (isRunning === (this.#runningSince !== undefined)) return;
    this.#accumulatedMs = this.elapsedMs;
    this.#runningSince = isRunning ? this.#now() : undefined;
  }

  /** Advances to `timeMs`, a play time reached in another tab or on the server. Ignores an earlier time. */
  advanceTo(timeMs: number): void {
    this.#accumulatedMs += Math.max(timeMs - this.elapsedMs, 0);
  }
}
