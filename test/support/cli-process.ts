/** Runs the `ninefour` command as a child process. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';

/** Overrides any settings in the developer's environment, picks an unused port and disables the rate limit. */
const DEFAULT_ENV = {
  PORT: '0',
  HOST: '',
  PUBLIC_URL: '',
  DATABASE_URL: '',
  SESSION_SECRET: '',
  TRUST_PROXY: '',
  RATE_LIMIT: '0',
};

/**
 * Spawns `ninefour` from source with `args` and the environment variables in `env`, and kills it after the test.
 * Returns the process and `exited`, a promise of its exit code, stdout and stderr.
 */
export function spawnCli(args, env = {}) {
  const child = spawn(process.execPath, ['src/cli.ts', ...args], {
    env: { ...process.env, ...DEFAULT_ENV, ...env },
  });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      output[stream] += text;
    });
  }
  const exited = once(child, 'close').then(([code]) => ({ code, ...output }));
  onTestFinished(() => child.kill('SIGKILL') && exited);
  return { child, exited };
}

/**
 * Spawns `ninefour serve` with the environment variables in `env`, and waits for its startup message. Returns what
 * `spawnCli` does, with that message and the server's base URL. Throws if the message has no URL.
 */
export async function spawnServer(env) {
  const { child, exited } = spawnCli(['serve'], env);
  const stderrOnExit = exited.then(({ stderr }) => [stderr]);
  const [startupMessage] = await Promise.race([once(child.stdout, 'data'), stderrOnExit]);
  const [baseUrl] = /http:\S+/.exec(startupMessage) ?? [];
  if (!baseUrl) throw new Error(`ninefour serve printed no URL at startup: ${startupMessage}`);
  return { child, exited, startupMessage, baseUrl };
}
