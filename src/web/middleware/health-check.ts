import type { ErrorRequestHandler, RequestHandler } from 'express';
import type { Logger } from 'pino';
import { DatabaseReplacedError, isCorruptionError } from '../../storage/database/errors.ts';
import type { Storage } from '../../storage/storage.ts';

/**
 * Creates two handlers that share a corruption flag. `handleHealthCheck` serves `/healthz`: 200 if a move could be
 * saved now, and 503 otherwise. `recordCorruption` is an error middleware that detects corruption in other requests'
 * errors, because the health probe reads only a sample of the database. Corruption is permanent, so the flag stays
 * set until the server restarts.
 */
export function createHealthCheck(
  storage: Storage,
  logger: Logger,
): { handleHealthCheck: RequestHandler; recordCorruption: ErrorRequestHandler } {
  let isCorrupt = false;
  // Concurrent health checks share one probe, so that frequent checks cannot starve the players' writes.
  let pendingProbe: Promise<string | undefined> | undefined;
  /** Resolves to the reason why the probe failed, if it did. */
  const probeDatabase = async () => {
    try {
      await storage.probeHealth();
      return undefined;
    } catch (error) {
      isCorrupt ||= isCorruptionError(error);
      logger.error({ err: error }, 'The health check failed');
      return error instanceof DatabaseReplacedError
        ? 'deleted, replaced or upgraded. Restart the server'
        : 'down, locked or full';
    } finally {
      pendingProbe = undefined;
    }
  };

  return {
    async handleHealthCheck(_request, response) {
      pendingProbe ??= probeDatabase();
      const probeFailure = await pendingProbe;
      const failureReason = isCorrupt ? 'damaged. Restore a backup, and restart' : probeFailure;
      response
        .status(failureReason ? 503 : 200)
        .type('text')
        .set('Cache-Control', 'no-store')
        .send(failureReason ? `The database is ${failureReason}.\n` : 'ok\n');
    },
    recordCorruption(error, _request, _response, next) {
      isCorrupt ||= isCorruptionError(error);
      next(error);
    },
  };
}
