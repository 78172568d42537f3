/** Measures, summarizes and prints durations for the benchmarks. All durations are in milliseconds. */

import type { Task } from '../src/core/task.ts';

/** A function's return value, and the duration of the call. */
interface TimedResult<Result> {
  result: Result;
  elapsedMs: number;
}

/** Calls `callback`, and returns its result and duration. */
export function timeCall<Result>(callback: () => Result): TimedResult<Result> {
  const startTime = performance.now();
  const result = callback();
  return { result, elapsedMs: performance.now() - startTime };
}

/** Calls `callback`, and returns the time until its promise resolves. */
export async function timeAsyncCall(callback: () => Promise<unknown>): Promise<number> {
  const startTime = performance.now();
  await callback();
  return performance.now() - startTime;
}

/**
 * Runs `task` to completion, and returns its result and total duration. Appends to `sliceTimesMs` the duration of each
 * slice: the run from one yield to the next, during which a server could not handle other requests.
 */
export function timeTask<Result>(task: Task<Result>, sliceTimesMs: number[]): TimedResult<Result> {
  let totalMs = 0;
  for (;;) {
    const { result, elapsedMs } = timeCall(() => task.next());
    sliceTimesMs.push(elapsedMs);
    totalMs += elapsedMs;
    if (result.done) return { result: result.value, elapsedMs: totalMs };
  }
}

/**
 * Calls each of `runners` once per round for `roundCount` rounds, so that other load on the machine affects them all
 * equally. A runner returns the durations that it measured. Returns each runner's durations by name, except those of
 * an extra first round, which warms up the JIT compiler.
 */
export function runInterleavedRounds<Name extends string>(
  roundCount: number,
  runners: Record<Name, () => number[]>,
): Record<Name, number[]> {
  const names = Object.keys(runners) as Name[];
  const rounds = Array.from({ length: roundCount + 1 }, () => names.map((name) => runners[name]())).slice(1);
  const entries = names.map((name, index) => [name, rounds.flatMap((round) => round[index])]);
  return Object.fromEntries(entries);
}

/** Returns the arithmetic mean of `values`. */
export const computeMean = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

/** Returns the smallest of `values` that is greater than or equal to `percent`% of them (the nearest-rank method). */
export const computePercentile = (values: readonly number[], percent: number): number =>
  values.toSorted((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1];

/** Formats `durationMs` to three significant digits, in µs, ms or s according to its magnitude. */
export function formatTime(durationMs: number): string {
  const [value, unit] =
    durationMs < 1
      ? [durationMs * 1000, 'µs']
      : durationMs < 1000
        ? [durationMs, 'ms']
        : [durationMs / 1000, 's'];
  return `${Number(value.toPrecision(3))} ${unit}`;
}

/** Prints `rows` as a Markdown table, with the first row's keys as the column headers. */
export function printTable(rows: readonly Record<string, string | number>[]): void {
  const headers = Object.keys(rows[0]);
  const body = rows.map((row) => headers.map((header) => String(row[header])));
  const widths = headers.map((header, column) =>
    Math.max(header.length, ...body.map((row) => row[column].length)),
  );
  for (const row of [headers, widths.map((width) => '-'.repeat(width)), ...body]) {
    console.log(`| ${row.map((text, column) => text.padEnd(widths[column])).join(' | ')} |`);
  }
}
