/** Buffered output and a progress bar for long-running commands. */

import { clearLine, cursorTo } from 'node:readline';
import type { SingleBar } from 'cli-progress';
import type { Grid } from '../sudoku/grid/grid.ts';
import { createProgressBar } from './progress-bar.ts';

/**
 * One result of a command: an `output` line for standard output, a `diagnostic` for standard error, or both, with the
 * command's cumulative `progress`. A `Grid` must be full, and is copied to the buffer as digits, which is faster than
 * converting it to a string.
 */
export type OutputRecord = { output?: string | Grid; diagnostic?: string; progress: number };

/** The interval between flushes. Output is buffered because one write per line would cost more than solving. */
const FLUSH_INTERVAL_MS = 50;

/** The buffer is also flushed as soon as it holds this many bytes. */
const FLUSH_THRESHOLD_BYTES = 2 ** 17;

/** The buffer's spare capacity beyond the threshold, for one more line. The longest line is a grid (82 bytes). */
const MAX_LINE_BYTES = 1024;

/** The number of records between clock reads. One read costs 2% of the time to solve an easy puzzle. */
const RECORDS_PER_CLOCK_READ = 8;

/** The delay before the progress bar appears, so that a short command shows none. */
const PROGRESS_BAR_DELAY_MS = 500;

/** A 32-bit word of four ASCII `0` bytes. A bitwise OR with it converts four digit values to ASCII. */
const ASCII_ZERO_WORD = 0x30303030;
const ASCII_NEWLINE = '\n'.charCodeAt(0);

/** Prints `records`, whose progress ends at `totalProgress`, and then removes the progress bar. */
export async function printAllRecords(records: Iterable<OutputRecord>, totalProgress: number): Promise<void> {
  const printer = new ResultPrinter(totalProgress);
  await printer.printRecords(records);
  printer.close();
}

/** Prints output records in batches, and shows a progress bar if standard error is a terminal. */
export class ResultPrinter {
  readonly #startTime = performance.now();
  readonly #buffer = Buffer.alloc(FLUSH_THRESHOLD_BYTES + MAX_LINE_BYTES);
  readonly #wordView = new DataView(this.#buffer.buffer);
  readonly #totalProgress: number | undefined;
  #bufferedBytes = 0;
  #progress = 0;
  #progressBar: SingleBar | undefined;

  /** If `totalProgress` is undefined, the progress bar shows a puzzle count instead of a percentage. */
  constructor(totalProgress: number | undefined) {
    this.#totalProgress = totalProgress;
  }

  /** Prints `records`, and flushes the buffer before resolving. */
  async printRecords(records: Iterable<OutputRecord>): Promise<void> {
    let flushDeadline = performance.now() + FLUSH_INTERVAL_MS;
    let recordCount = 0;
    for (const { output, diagnostic, progress } of records) {
      if (output !== undefined) this.#appendLine(output);
      this.#progress = progress;
      const isFlushDue =
        this.#bufferedBytes >= FLUSH_THRESHOLD_BYTES ||
        (++recordCount % RECORDS_PER_CLOCK_READ === 0 && performance.now() >= flushDeadline);
      if (diagnostic === undefined && !isFlushDue) continue;
      await this.#flushBuffer(diagnostic);
      flushDeadline = performance.now() + FLUSH_INTERVAL_MS;
    }
    await this.#flushBuffer();
  }

  /** Stops and erases the progress bar. */
  close(): void {
    this.#progressBar?.stop();
  }

  /** Appends `output` and a newline to the buffer. */
  #appendLine(output: string | Grid): void {
    const [buffer, wordView, startOffset] = [this.#buffer, this.#wordView, this.#bufferedBytes];
    if (typeof output === 'string') {
      this.#bufferedBytes += buffer.write(`${output}\n`, startOffset);
      return;
    }
    buffer.set(output, startOffset);
    // Convert four digits to ASCII per word. The last word extends 3 bytes past the grid, into unused buffer space.
    for (let offset = startOffset; offset < startOffset + 81; offset += 4)
      wordView.setInt32(offset, wordView.getInt32(offset, true) | ASCII_ZERO_WORD, true);
    buffer[startOffset + 81] = ASCII_NEWLINE;
    this.#bufferedBytes += 82;
  }

  /** Writes the buffer to standard output and `diagnostic` to standard error, then renders the progress bar. */
  async #flushBuffer(diagnostic?: string): Promise<void> {
    if (this.#progressBar) eraseProgressBar();
    if (this.#bufferedBytes > 0)
      await writeToStream(process.stdout, this.#buffer.subarray(0, this.#bufferedBytes));
    this.#bufferedBytes = 0;
    if (diagnostic !== undefined) await writeToStream(process.stderr, `${diagnostic}\n`);

    // Show no progress bar for interactive input, where the elapsed time is the user's typing time.
    const isInteractiveInput = this.#totalProgress === undefined && process.stdin.isTTY;
    if (
      !process.stderr.isTTY ||
      isInteractiveInput ||
      performance.now() - this.#startTime < PROGRESS_BAR_DELAY_MS
    )
      return;
    this.#progressBar?.update(this.#progress);
    this.#progressBar ??= await startProgressBar(this.#totalProgress, this.#progress);
    this.#progressBar.render();
  }
}

/** Resolves once `data` is written to `stream`, so a slow consumer applies backpressure and memory use is constant. */
const writeToStream = (stream: NodeJS.WriteStream, data: string | Buffer) =>
  new Promise((resolve) => stream.write(data, resolve));

/** Starts a progress bar at `progress`: a percentage of `totalProgress`, or a puzzle count if that is undefined. */
async function startProgressBar(totalProgress: number | undefined, progress: number): Promise<SingleBar> {
  const bar = await createProgressBar(
    totalProgress === undefined
      ? '{value} puzzles in {duration_formatted}'
      : '{bar} {percentage}%, {eta_formatted} left',
  );
  bar.start(totalProgress ?? Number.MAX_SAFE_INTEGER, progress);
  return bar;
}

/** Erases the progress bar's line, because standard output may write to the same terminal. */
function eraseProgressBar(): void {
  cursorTo(process.stderr, 0);
  clearLine(process.stderr, 0);
}
