/**
 * Sums amounts per key over a recent time window, for rate limits and quotas. Uses the monotonic clock, so a change
 * of the system date neither extends nor resets a limit. The window is divided into buckets of equal duration, and
 * expires one bucket at a time.
 */
export class SlidingWindow {
  readonly #bucketMs: number;
  readonly #bucketCount: number;
  /** The buckets in the window, oldest first. `sequenceNumber` counts bucket durations from the clock's origin. */
  #buckets: { sequenceNumber: number; amounts: Map<string, number> }[] = [];

  /** An amount stays in the window for between `(bucketCount - 1) × bucketMs` and `bucketCount × bucketMs`. */
  constructor(bucketCount: number, bucketMs: number) {
    this.#bucketCount = bucketCount;
    this.#bucketMs = bucketMs;
  }

  /** Adds `amount` to `key`, and returns the key's total over the window. */
  add(key: string, amount: number): number {
    const amounts = this.#advanceWindow();
    amounts.set(key, (amounts.get(key) ?? 0) + amount);
    return this.#sumAmounts(key);
  }

  /** Returns the total of `key` over the window. */
  getTotal(key: string): number {
    this.#advanceWindow();
    return this.#sumAmounts(key);
  }

  /** Drops the expired buckets, and returns the amounts of the current bucket. */
  #advanceWindow(): Map<string, number> {
    const sequenceNumber = Math.floor(performance.now() / this.#bucketMs);
    if (this.#buckets.at(-1)?.sequenceNumber !== sequenceNumber) {
      const unexpiredBuckets = this.#buckets.filter(
        (bucket) => bucket.sequenceNumber > sequenceNumber - this.#bucketCount,
      );
      this.#buckets = [...unexpiredBuckets, { sequenceNumber, amounts: new Map() }];
    }
    return this.#buckets[this.#buckets.length - 1].amounts;
  }

  #sumAmounts(key: string): number {
    return this.#buckets.reduce((total, bucket) => total + (bucket.amounts.get(key) ?? 0), 0);
  }

  /** Removes all amounts of `key`. */
  delete(key: string): void {
    for (const { amounts } of this.#buckets) amounts.delete(key);
  }
}
