import { closeSync, globSync, mkdtempSync, openSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { DAY_MS } from '../../../core/dates.ts';

const TERMINATION_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** The start of a temporary directory's name. `mkdtemp` appends six characters. */
const DIRECTORY_PREFIX = '.ninefour-';

/** The file in a temporary directory that is locked for as long as the directory is in use. */
const LOCK_FILE_NAME = 'lock';

/** Matches the names that any release creates in a temporary directory. A directory with other files is kept. */
const OWN_FILE_PATTERN = /^(lock|(temp|scratch)\.db(-\w+)?)$/;

/** The age at which a temporary directory with no lock file, as release 1.1.0 left them, counts as abandoned. */
const UNLOCKED_LIFETIME_MS = DAY_MS;

/**
 * Calls `callback` with the path of an empty file under `parentDirectory`, which only its owner can read. Deletes the
 * file afterwards, even if a signal terminates the process. After SIGKILL or a power failure, the next call does.
 */
export async function withTempFile<Result>(
  parentDirectory: string,
  callback: (path: string) => Promise<Result>,
): Promise<Result> {
  removeAbandonedDirectories(parentDirectory);
  // Deleting a whole directory also deletes the journal files that SQLite creates beside the file.
  const directory = mkdtempSync(join(parentDirectory, DIRECTORY_PREFIX));
  let lock: DatabaseSync | undefined;
  const cleanUp = () => {
    for (const signal of TERMINATION_SIGNALS) process.off(signal, onSignal);
    lock?.close();
    rmSync(directory, { recursive: true, force: true });
  };
  const onSignal = (signal: NodeJS.Signals) => {
    cleanUp();
    // With the listeners removed, the same signal has its default effect and terminates the process.
    process.kill(process.pid, signal);
  };
  for (const signal of TERMINATION_SIGNALS) process.on(signal, onSignal);
  try {
    lock = lockDirectory(directory);
    const path = join(directory, 'temp.db');
    closeSync(openSync(path, 'w', 0o600));
    return await callback(path);
  } finally {
    cleanUp();
  }
}

/**
 * Locks `directory` until the returned connection closes or the process ends. Throws if it is already locked. Node.js
 * has no file locks other than SQLite's, and a process id would be ambiguous between containers.
 */
function lockDirectory(directory: string): DatabaseSync {
  const connection = new DatabaseSync(join(directory, LOCK_FILE_NAME));
  try {
    connection.exec('pragma journal_mode = memory; begin exclusive');
    return connection;
  } catch (error) {
    connection.close();
    throw error;
  }
}

/** Deletes the temporary directories in `parentDirectory` whose process has ended. */
function removeAbandonedDirectories(parentDirectory: string): void {
  for (const entry of globSync(`${DIRECTORY_PREFIX}??????`, { cwd: parentDirectory, withFileTypes: true })) {
    if (!entry.isDirectory()) continue;
    const directory = join(parentDirectory, entry.name);
    try {
      const fileNames = readdirSync(directory);
      if (!fileNames.every((name) => OWN_FILE_PATTERN.test(name))) continue;
      if (fileNames.includes(LOCK_FILE_NAME)) lockDirectory(directory).close();
      else if (Date.now() - statSync(directory).mtimeMs < UNLOCKED_LIFETIME_MS) continue;
      rmSync(directory, { recursive: true });
    } catch {
      // The directory is in use, or belongs to another user.
    }
  }
}
