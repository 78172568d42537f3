import { once } from 'node:events';
import { PassThrough, Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { runBullsCommand } from '../../src/commands/bulls.ts';
import { createSessionRandomOptions, PROMPT_LINE_PATTERN, SESSION_TRANSCRIPT } from '../support/bulls.ts';
import { spawnCli } from '../support/cli-process.ts';
import { createScriptedRandom } from '../support/site.ts';

/** Runs the terminal game on `input`, with the random values fixed by `randomOutcomes`, and returns its output. */
async function playBulls(input, randomOutcomes) {
  let output = '';
  const write = (chunk) => {
    output += chunk;
  };
  await runBullsCommand(Readable.from([input]), { write }, createScriptedRandom(randomOutcomes));
  return output;
}

it.each(['\n', '\r\n'])(
  'reproduces the sample transcript exactly when input lines end in %j',
  async (lineEnding) => {
    const inputLines = SESSION_TRANSCRIPT.split('\n').flatMap(
      (line) => PROMPT_LINE_PATTERN.exec(line)?.[2] ?? [],
    );
    // Remove the input lines from the transcript: a terminal echoes them, and the game does not print them.
    const expected = SESSION_TRANSCRIPT.replace(new RegExp(`${PROMPT_LINE_PATTERN.source}\n`, 'gm'), '$1 ');
    expect(await playBulls(inputLines.join(lineEnding), createSessionRandomOptions())).toBe(expected);
  },
);

it('accepts "exit" as a name at the name prompt, and prompts again after an invalid name', async () => {
  const output = await playBulls('1111\n\n\u001b[2J\nexit\n', { secrets: ['1111'] });
  expect(output.match(/Please enter your name/g)).toHaveLength(3);
  expect(output).toContain('1. exit --> 1 guess\n');
  expect(output).not.toContain('\u001b');
});

it('prints the goodbye message at the end of piped input', async () => {
  const { child, exited } = spawnCli(['bulls']);
  child.stdin.end('top');
  expect(await exited).toMatchObject({
    code: 0,
    stderr: '',
    stdout: expect.stringMatching(/command: Top scoreboard is empty\.\n.*command: \nGood bye!\n$/),
  });
});

it('answers a last line with no newline when the input is piped and the output is a terminal', async () => {
  const output = Object.assign(new PassThrough(), { isTTY: true });
  await runBullsCommand(Readable.from(['1234\n5678']), output, createScriptedRandom({ secrets: ['5670'] }));
  expect(await text(output.end())).toMatch(/Bulls: 3.*Good bye!\n$/s);
});

it('prints the goodbye message and exits with code 130 on SIGINT', async () => {
  const { child, exited } = spawnCli(['bulls']);
  await once(child.stdout, 'data');
  child.kill('SIGINT');
  expect(await exited).toMatchObject({
    code: 130,
    stderr: '',
    stdout: expect.stringMatching(/\nGood bye!\n$/),
  });
});
