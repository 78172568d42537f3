import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { runCli, spawnCli } from './cli-process.ts';

const PUZZLE = '050703060007000800000816000000030000005000100730040086906000204840572093000409000';
const SOLUTION = '158723469367954821294816375619238547485697132732145986976381254841572693523469718';
const AMBIGUOUS_PUZZLE = '349618572782359000651742389273895000195476238864231957527164893918523764436987125';
const UNSOLVABLE_PUZZLE = `2${PUZZLE.slice(1)}`;
const CONFLICTING_PUZZLE = `5${PUZZLE.slice(1)}`;

describe.concurrent('solve', () => {
  test('prints a line per puzzle in order, and reports conflicting givens on standard error', async () => {
    expect(
      await runCli('solve', [PUZZLE, AMBIGUOUS_PUZZLE, UNSOLVABLE_PUZZLE, CONFLICTING_PUZZLE].join('\n')),
    ).toEqual({
      stdout: `${SOLUTION}\nmany\nnone\nnone\n`,
      stderr: 'Line 4: r1c1 and r1c2 clash: both hold 5.\n',
      code: 0,
    });
  });

  test('continues after an invalid puzzle in a file, and exits with code 1', async ({ onTestFinished }) => {
    const directory = mkdtempSync(join(tmpdir(), 'ninefour-'));
    onTestFinished(() => rmSync(directory, { recursive: true }));
    const file = join(directory, 'puzzles.txt');
    writeFileSync(file, `\ufeffSunday\r\n${PUZZLE.slice(1)}\r\n${PUZZLE.replace(/.{9}/g, '$&\r\n')}`);
    expect(await runCli(['solve', file])).toEqual({
      stdout: `${SOLUTION}\n`,
      stderr: expect.stringMatching(/^Line 2: This puzzle has 80 cells.*\n$/),
      code: 1,
    });
  });

  test('prints a one-line error when the file cannot be opened', async () => {
    expect(await runCli('solve missing.txt')).toEqual({
      stdout: '',
      stderr: 'ninefour: cannot read missing.txt: no such file or directory\n',
      code: 1,
    });
  });

  test('prints every result of a long input, and no progress bar when standard error is a pipe', async () => {
    const result = await runCli('solve -', `${PUZZLE}\n${AMBIGUOUS_PUZZLE}\n`.repeat(10_000));
    expect(result).toEqual({ stdout: `${SOLUTION}\nmany\n`.repeat(10_000), stderr: '', code: 0 });
  });
});

describe.concurrent('solve, with standard input left open', () => {
  test('prints each solution immediately, and exits with code 0 when the consumer closes the pipe', async () => {
    const child = spawnCli('solve');
    child.stdin.on('error', () => {});
    for (const puzzle of [`${PUZZLE}\n`, `${PUZZLE.replace(/.{9}/g, '$&\n')}\n`]) {
      child.stdin.write(puzzle);
      expect(String(await once(child.stdout, 'data'))).toBe(`${SOLUTION}\n`);
    }
    child.stdout.destroy();
    child.stdin.write(`${PUZZLE}\n`);
    expect(await Promise.all([text(child.stderr), once(child, 'exit')])).toEqual(['', [0, null]]);
  });
});

describe.concurrent('rate', () => {
  test('prints a technique only for a puzzle that requires one', async () => {
    const jsonPuzzle = JSON.stringify([...PUZZLE].map((digit) => Number(digit) || null));
    const { stdout } = await runCli(
      'rate',
      [jsonPuzzle, SOLUTION, AMBIGUOUS_PUZZLE, UNSOLVABLE_PUZZLE].join('\n'),
    );
    expect(stdout).toMatch(/^easy\t[a-z ]+\neasy\nmany\nnone\n$/i);
  });
});
