/** The `ninefour backup` and `ninefour restore` commands. */

import { createWriteStream, fstatSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Writable } from 'node:stream';
import { readConfig } from '../app/config.ts';
import { formatCount } from '../core/english.ts';
import { SetupError } from '../core/setup-error.ts';
import { redactDatabaseUrl, toSetupError } from '../storage/database/database-url.ts';
import type { ProgressListener, RowCounts } from '../storage/maintenance/backup/backup-file.ts';
import { createBackup } from '../storage/maintenance/backup/create-backup.ts';
import { restoreBackup } from '../storage/maintenance/backup/restore-backup.ts';
import { createProgressBar } from './progress-bar.ts';

/** The file argument that stands for standard output or standard input. */
const STANDARD_STREAM_ARGUMENT = '-';

/** Runs `ninefour backup`: copies the database at `DATABASE_URL` to `file`, or to standard output. */
export async function runBackupCommand(file: string): Promise<void> {
  const url = readConfig(process.env).databaseUrl;
  const isStream = file === STANDARD_STREAM_ARGUMENT;
  const target = isStream ? openStandardOutput() : resolve(file);
  const counts = await runWithProgressBar(`Cannot back up ${redactDatabaseUrl(url)}`, (onProgress) =>
    createBackup(url, target, onProgress),
  );
  (isStream ? console.error : console.log)(
    `Backed up ${formatRowCounts(counts)} from ${redactDatabaseUrl(url)} to ${isStream ? 'standard output' : target}, and checked it.`,
  );
}

/** Returns a stream to standard output that fails unless every byte is written. */
function openStandardOutput(): Writable {
  if (process.stdout.isTTY)
    throw new SetupError(
      'A backup cannot be written to a terminal. Redirect standard output, or name a file.',
    );
  // For a file, `process.stdout` ignores a partial write to a full disk.
  if (fstatSync(process.stdout.fd).isFile())
    return createWriteStream('', { fd: process.stdout.fd, flush: true });
  // The other commands treat a closed pipe as a success, but here it means a truncated backup.
  return process.stdout.removeAllListeners('error');
}

/** Runs `ninefour restore`: replaces the database at `DATABASE_URL` with the backup in `file`, or in standard input. */
export async function runRestoreCommand(file: string, { force = false }): Promise<void> {
  const url = readConfig(process.env).databaseUrl;
  const isStream = file === STANDARD_STREAM_ARGUMENT;
  if (isStream && process.stdin.isTTY)
    throw new SetupError('A backup cannot be read from a terminal. Redirect standard input, or name a file.');
  const source = isStream ? process.stdin : resolve(file);
  const { rowCounts, damagedPath } = await runWithProgressBar(
    `Cannot restore ${isStream ? 'standard input' : source} to ${redactDatabaseUrl(url)}`,
    (onProgress) => restoreBackup(source, { url, force, onProgress }),
  );
  console.log(
    `Restored ${formatRowCounts(rowCounts)} to ${redactDatabaseUrl(url)}. Start the site, or restart it if it is running.`,
  );
  if (damagedPath) console.error(`The damaged database was renamed to ${damagedPath}.`);
  console.error('Players deleted since the backup are back, and keys replaced since then work again.');
}

/** Formats the numbers of games and scoreboard results in `counts`. */
const formatRowCounts = (counts: RowCounts): string =>
  `${formatCount(counts.get('games') ?? 0, 'game')} and ${formatCount(counts.get('scores') ?? 0, 'scoreboard result')}`;

/**
 * Runs `operation`, with a progress bar if standard error is a terminal. Rethrows a failure as a one-line
 * `SetupError` that starts with `errorPrefix`.
 */
async function runWithProgressBar<Result>(
  errorPrefix: string,
  operation: (onProgress: ProgressListener) => Promise<Result>,
): Promise<Result> {
  const bar = process.stderr.isTTY ? await createProgressBar('{stage} {bar} {percentage}%') : undefined;
  let currentStage = '';
  try {
    return await operation((stage, completedFraction) => {
      bar?.update(completedFraction, { stage });
      // `start` renders a new stage immediately. The bar's timer cannot fire if the stage blocks the event loop.
      if (stage !== currentStage) bar?.start(1, completedFraction, { stage });
      currentStage = stage;
    });
  } catch (error) {
    throw toSetupError(errorPrefix, error);
  } finally {
    bar?.stop();
  }
}
