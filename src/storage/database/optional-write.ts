import { isOutageError, StorageQuotaError } from './errors.ts';

/** Much longer than a normal write takes, and much shorter than the lock timeout. */
const OPTIONAL_WRITE_TIMEOUT_MS = 250;

/**
 * Waits briefly for `write`, which a page does not depend on (such as recording a visit), and returns whether it
 * completed. Returns false on an outage, an exceeded quota or a timeout, so pages stay readable and fast while the
 * database is locked or full. A write that times out continues in the background.
 */
export function awaitOptionalWrite(write: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, OPTIONAL_WRITE_TIMEOUT_MS, false);
    write
      .then(
        () => resolve(true),
        (error) =>
          isOutageError(error) || error instanceof StorageQuotaError ? resolve(false) : reject(error),
      )
      .finally(() => clearTimeout(timer));
  });
}
