import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { runCli, spawnCli } from './cli-process.ts';

describe.concurrent('generate', () => {
  test('generates puzzles that the rate command grades at the requested level', async () => {
    const { stdout } = await runCli('generate --level hard --count 3');
    expect(stdout).toMatch(/^([1-9.]{81}\n){3}$/);
    expect((await runCli('rate', stdout)).stdout).toMatch(/^(hard\t.+\n){3}$/);
  });

  test.each([
    ['beginner', 45, 'easy'],
    ['expert', 26, 'expert'],
  ])(
    'generates %s puzzles with %i givens, which the rate command grades as %s',
    async (level, givenCount, grade) => {
      const { stdout } = await runCli(`generate --level ${level}`);
      expect(stdout.match(/\d/g)).toHaveLength(givenCount);
      expect((await runCli('rate', stdout)).stdout.split('\t')[0]).toBe(grade);
    },
  );

  test('prints the same puzzle for the same seed, and a different puzzle for another seed', async () => {
    const [first, sameSeed, otherSeed] = await Promise.all(
      ['a', 'a', 'b'].map((seed) => runCli(`generate --seed ${seed}`)),
    );
    expect(sameSeed).toEqual(first);
    expect(otherSeed.stdout).not.toBe(first.stdout);
  });

  test('mirrors the positions of the givens about the middle row with --pattern', async () => {
    const { stdout } = await runCli('generate --pattern --level medium');
    const rows = stdout.replace(/\d/g, '#').match(/.{9}/g);
    expect(rows).toEqual(rows.toReversed());
  });

  test.each([
    ['--level fiendish', 'easy, medium, hard'],
    ['--pattern --level expert', 'only at Easy, Medium and Hard'],
    ['--count 1.5', 'whole number'],
  ])('rejects %s and lists the valid values', async (option, expectedMessage) => {
    expect(await runCli(`generate ${option}`)).toEqual({
      stdout: '',
      stderr: expect.stringContaining(expectedMessage),
      code: 1,
    });
  });

  test('exits with code 0 and no error when the consumer closes the pipe', async () => {
    const child = spawnCli('generate --count 100000000');
    child.stdout.once('data', () => child.stdout.destroy());
    const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, 'close')]);
    expect({ stderr, code }).toEqual({ stderr: '', code: 0 });
  });
});
