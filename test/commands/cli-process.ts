import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';

/** Spawns the CLI from source. `args` is an array or a space-separated string. */
export const spawnCli = (args) =>
  spawn(process.execPath, ['src/cli.ts', ...(Array.isArray(args) ? args : args.split(' '))]);

/** Runs the CLI with `input` on standard input, and returns its `stdout`, `stderr` and exit `code`. */
export async function runCli(args, input = '') {
  const child = spawnCli(args);
  child.stdin.end(input);
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { stdout, stderr, code };
}
