import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/** Creates an empty directory that is deleted after the test, and returns its path. */
export function createTempDirectory() {
  const { path, remove } = mkdtempDisposableSync(join(tmpdir(), 'ninefour-'));
  onTestFinished(remove);
  return path;
}
