/** Measures the time, including startup, and the memory of the built `ninefour` commands on small and large inputs. */
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { createTempPath, startSite } from './site/server.ts';
import { formatTime, printTable, timeAsyncCall, timeCall } from './timing.ts';

const DATABASE_URL = createTempPath('commands.db');
const rows: Record<string, string>[] = [];

/** A module for `--import` that samples the resident set size, and prints the maximum in bytes to stderr on exit. */
const PEAK_MEMORY_REPORTER = `data:text/javascript,
  let peakBytes = 0;
  const sampleMemory = () => (peakBytes = Math.max(peakBytes, process.memoryUsage.rss()));
  setInterval(sampleMemory, 20).unref();
  process.on('exit', () => console.error(sampleMemory()));`;

/**
 * Runs `ninefour <command>` with `input` on stdin, adds its time and memory to `rows`, and returns its stdout. Asserts
 * that exactly `expectedLineCount` output lines match `linePattern`.
 */
function measureCommand(command: string, expectedLineCount: number, linePattern: RegExp, input = ''): string {
  const options = { input, env: { ...process.env, DATABASE_URL }, encoding: 'utf8', maxBuffer: 1e9 } as const;
  const args = ['--import', PEAK_MEMORY_REPORTER, 'dist/cli.js', ...command.split(' ')];
  const { result: child, elapsedMs } = timeCall(() => spawnSync(process.execPath, args, options));
  assert.equal(child.status, 0, child.stderr);
  assert.equal(
    child.stdout.split('\n').filter((line) => linePattern.test(line)).length,
    expectedLineCount,
    command,
  );
  rows.push({
    command,
    'input lines': (input.split('\n').length - 1).toLocaleString('en'),
    time: formatTime(elapsedMs),
    memory: `${Math.round(Number(child.stderr) / 1e6)} MB`,
  });
  return child.stdout;
}

for (const startLabel of ['first', 'later']) {
  rows.push({
    command: `serve, a ${startLabel} start and stop`,
    'input lines': '0',
    time: formatTime(await timeAsyncCall(async () => (await startSite(DATABASE_URL)).stop())),
    memory: '',
  });
}
measureCommand('scores list', 4, /empty$/);
measureCommand('bulls', 1, /Good bye/, 'exit\n');
measureCommand('bulls', 100_000, /Incorrect/, 'word\n'.repeat(100_000));

const PUZZLE_PATTERN = /^[\d.]{81}$/;
const onePuzzle = measureCommand('generate --level hard', 1, PUZZLE_PATTERN);
measureCommand('generate --level easy --count 100000', 100_000, PUZZLE_PATTERN);
measureCommand('generate --level hard --count 1000 --pattern', 1000, PUZZLE_PATTERN);
const thousandPuzzles = measureCommand('generate --level hard --count 1000', 1000, PUZZLE_PATTERN);
for (const [command, outputPattern] of [
  ['solve', /^\d{81}$/],
  ['rate', /^hard\t/],
] as const) {
  measureCommand(command, 1, outputPattern, onePuzzle);
  for (const repeatCount of command === 'solve' ? [60, 600, 3000] : [60, 120])
    measureCommand(command, 1000 * repeatCount, outputPattern, thousandPuzzles.repeat(repeatCount));
}
printTable(rows);
