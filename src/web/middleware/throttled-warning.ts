import type { Logger } from 'pino';

/** The minimum interval between two warnings with the same message. */
const WARNING_INTERVAL_MS = 3_600_000;

/**
 * Creates a function that logs a warning to `logger`, unless it logged the same `message` in the last hour. Use it for
 * a warning that a client can trigger, so that no client can fill the log. Only `details` may hold a client's data.
 */
export function createThrottledWarning(logger: Logger): (message: string, details: object) => void {
  const logTimesByMessage = new Map<string, number>();
  return (message, details) => {
    if (performance.now() - (logTimesByMessage.get(message) ?? -Infinity) < WARNING_INTERVAL_MS) return;
    logTimesByMessage.set(message, performance.now());
    logger.warn(details, message);
  };
}
