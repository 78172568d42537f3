/** Splits a large write into short transactions. SQLite runs on the event loop, so a long one delays every request. */

import { setTimeout } from 'node:timers/promises';

/** The number of rows that one batch deletes or updates, which takes about a millisecond. */
export const BATCH_SIZE = 20;

/** The delay between batches, which is longer than a typical request takes. */
const BATCH_DELAY_MS = 2;

/**
 * Calls `runBatch` until it returns false or `signal` is aborted. Pauses after each call, so that a request seldom
 * waits for more than one batch.
 */
export async function repeatWithDelay(runBatch: () => Promise<boolean>, signal?: AbortSignal): Promise<void> {
  while (!signal?.aborted && (await runBatch())) await setTimeout(BATCH_DELAY_MS);
}
