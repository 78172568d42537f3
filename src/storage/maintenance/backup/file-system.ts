/** The file operations with which backup and restore put a finished file at its final path. */

import {
  closeSync,
  existsSync,
  fsyncSync,
  lstatSync,
  openSync,
  readlinkSync,
  realpathSync,
  renameSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

/**
 * Returns the absolute path that a write to `path` reaches, which need not exist yet. Renaming a file to `path`
 * itself would replace a symbolic link instead of its target.
 */
export function resolveLinks(path: string): string {
  try {
    return realpathSync(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
  }
  if (!existsSync(dirname(path))) return resolve(path);
  const directory = realpathSync(dirname(path));
  const isDanglingLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isDanglingLink
    ? resolveLinks(resolve(directory, readlinkSync(path)))
    : join(directory, basename(path));
}

/** Blocks until the file at `path` is on disk. Windows can sync only a descriptor that is open for writing. */
export const syncFile = (path: string): void => syncPath(path, 'r+');

/** Renames `sourcePath` to `targetPath`, and blocks until the new directory entry is on disk. */
export function renameDurably(sourcePath: string, targetPath: string): void {
  renameSync(sourcePath, targetPath);
  try {
    syncPath(dirname(targetPath), 'r');
  } catch (error) {
    // Windows and some network file systems cannot sync a directory.
    if (!/^(EPERM|EACCES|EISDIR|EINVAL|ENOTSUP)$/.test(`${(error as NodeJS.ErrnoException).code}`))
      throw error;
  }
}

/** Opens `path` with `flags`, and syncs it. */
function syncPath(path: string, flags: string): void {
  const descriptor = openSync(path, flags);
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
