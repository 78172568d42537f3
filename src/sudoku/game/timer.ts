/**
 * The play time of a Sudoku game. The client script measures it and reports it with each move, because only
 * the browser can detect whether the board is visible. Without the client script, the server adds up the gaps
 * between requests. A race is different: its one time is that of the server's clock, from start to finish.
 */

/** A game's timer. All durations and timestamps are in milliseconds. */
export interface Timer {
  /** The play time up to the last move or client report. It never decreases. */
  elapsedMs: number;
  /**
   * The sum of the gaps between page views since `elapsedMs` was updated. The client script's next report
   * replaces this estimate. Only a post without the client script adds it to `elapsedMs`.
   */
  estimatedMs?: number;
  /**
   * The timestamp at which the server started counting the current gap, or null if the server is not
   * counting.
   */
  countingSince: number | null;
  /** True from a press of Pause until a press of Resume. */
  paused?: true;
  /** Set if the server counts every gap in full, and nothing but the end of the game stops the timer. */
  isRace?: true;
  /** The server timestamp at which play started. Undefined in games stored by release 1.0.0. */
  startedAt?: number;
}

/**
 * The maximum play time counted for one gap between requests without the client script. A longer gap is
 * assumed to mean that the player was away.
 */
const MAX_GAP_MS = 10 * 60_000;

/** Creates the timer of a new game, running from the timestamp `now`. */
export const createTimer = (now: number, isRace = false): Timer => ({
  elapsedMs: 0,
  countingSince: now,
  isRace: isRace || undefined,
  startedAt: now,
});

/** Returns the play time last shown to the player, in milliseconds, excluding the current gap. */
const getLastShownTime = ({ elapsedMs, estimatedMs = 0 }: Timer): number => elapsedMs + estimatedMs;

/** Returns the play time of `timer` at the timestamp `now`, in milliseconds, including the current gap. */
export const getPlayTime = (timer: Timer, now: number): number =>
  getLastShownTime(timer) +
  Math.min(Math.max(now - (timer.countingSince ?? now), 0), timer.isRace ? Infinity : MAX_GAP_MS);

/** Returns the play time at `now` for a page other than the game's. Only a race's time advances meanwhile. */
export const getSuspendedPlayTime = (timer: Timer, now: number): number =>
  timer.isRace ? getPlayTime(timer, now) : getLastShownTime(timer);

/**
 * Returns whether a page view at `now` must be saved in `timer`: either to start counting, or because the
 * displayed time has advanced and a later page must not show a lower time.
 */
export function isTimerStale(timer: Timer, now: number): boolean {
  if (timer.isRace) return false;
  return timer.countingSince === null
    ? !timer.paused
    : formatPlayTime(getPlayTime(timer, now)) !== formatPlayTime(getLastShownTime(timer));
}

/** Returns `timer` set to `elapsedMs`, with the server counting from `now` unless the game is paused. */
function restartTimer(timer: Timer, elapsedMs: number, now: number): Timer {
  const { paused, isRace, startedAt = (timer.countingSince ?? now) - timer.elapsedMs } = timer;
  // If the server clock was set back, move `startedAt` back too. Otherwise `recordClientTime`, which caps the
  // play time at `now - startedAt`, would accept no further play time.
  return {
    elapsedMs,
    countingSince: paused ? null : now,
    paused,
    isRace,
    startedAt: Math.min(startedAt, now - elapsedMs),
  };
}

/** Adds the gap up to `now` to the play time, for a post that was not sent by the client script. */
export const recordPostTime = (timer: Timer, now: number): Timer =>
  restartTimer(timer, getPlayTime(timer, now), now);

/**
 * Adds the gap before a page view at `now` to `estimatedMs`. The gap is only an estimate, because the client
 * script may have measured the same period offline.
 */
export const recordViewTime = (timer: Timer, now: number): Timer => ({
  ...restartTimer(timer, timer.elapsedMs, now),
  estimatedMs: getPlayTime(timer, now) - timer.elapsedMs,
});

/**
 * Sets the play time to `clientTimeMs`, which the client script measured. The play time never decreases, and
 * the reported value is capped at the time since play started. A race ignores it.
 */
export function recordClientTime(timer: Timer, clientTimeMs: number, now: number): Timer {
  if (timer.isRace) return recordPostTime(timer, now);
  const { startedAt = now, paused } = restartTimer(timer, timer.elapsedMs, now);
  return {
    elapsedMs: Math.max(timer.elapsedMs, Math.min(clientTimeMs, now - startedAt)),
    countingSince: null,
    paused,
    startedAt,
  };
}

/**
 * Stops `timer` at the time last shown to the player, unless it times a race. The next page view restarts it. `estimatedMs` stays an
 * estimate, because the client script may have measured the same period without being able to report it.
 */
export const stopTimer = (timer: Timer): Timer => (timer.isRace ? timer : { ...timer, countingSince: null });

/** Stops `timer` until the player presses Resume, unless it times a race. */
export const pauseTimer = (timer: Timer): Timer =>
  timer.isRace ? timer : { ...stopTimer(timer), paused: true };

/** Stops `timer` at the end of its game. */
export const finishTimer = (timer: Timer): Timer => ({ ...timer, countingSince: null, paused: undefined });

/** Clears the pause flag of `timer`. Counting restarts at the next page view. */
export const resumeTimer = (timer: Timer): Timer => ({ ...timer, paused: undefined });

/** Formats `milliseconds` as `4:07` or `1:04:07`. */
export function formatPlayTime(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padTwoDigits = (value: number) => String(value).padStart(2, '0');
  return `${hours ? `${hours}:${padTwoDigits(minutes)}` : minutes}:${padTwoDigits(seconds % 60)}`;
}

/** Formats `seconds`, the unit in which a win's result is stored, as `4:07` or `1:04:07`. */
export const formatPlaySeconds = (seconds: number): string => formatPlayTime(seconds * 1000);
