import { writeSync } from 'node:fs';
import { type DestinationStream, type Logger, pino } from 'pino';

/** Writes log lines synchronously to standard error, and ignores write errors. */
const stderrDestination: DestinationStream = {
  write(line) {
    try {
      writeSync(2, line);
    } catch {
      // The write can fail because the log file's disk is full. Dropping the line is better than crashing the server.
    }
  },
};

/** Creates a logger that writes one JSON object per line to `destination`. */
export const createLogger = (destination = stderrDestination): Logger =>
  pino(
    {
      timestamp: pino.stdTimeFunctions.isoTime,
      // Logs only these four properties. A database driver's error may also hold its connection, including the
      // password, or a row's values.
      serializers: { err: ({ name, message, code, stack }) => ({ name, message, code, stack }) },
    },
    destination,
  );
