/** Starts the benchmarks' servers as child processes on loopback, and creates their temporary databases and files. */
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { sql } from 'kysely';
import { withPostgresConnection } from '../../src/storage/database/postgres.ts';

/** A running server. */
export interface Server {
  baseUrl: string;
  pid: number;
  /** Everything that the process has written to stderr so far. */
  log: string;
  stop: () => Promise<unknown>;
}

/**
 * Spawns Node.js with `args` and the environment variables in `env`, and waits for the child to print its base URL.
 * The child is killed when this process exits, unless `stop` is called first.
 */
export async function startServer(args: string[], env: Record<string, string> = {}): Promise<Server> {
  const child = spawn(process.execPath, args, {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const server = { log: '' };
  child.stderr.on('data', (chunk) => {
    server.log += chunk;
    // Forward everything except pino's info lines, which have level 30.
    if (!String(chunk).includes('"level":30')) process.stderr.write(chunk);
  });
  process.on('exit', () => child.kill());
  const [startupMessage] = await once(child.stdout, 'data');
  const stop = () => (child.kill() ? once(child, 'exit') : Promise.resolve());
  return Object.assign(server, {
    baseUrl: String(/http:\S+/.exec(startupMessage)),
    pid: Number(child.pid),
    stop,
  });
}

/** Starts the build in `checkoutDirectory` on `databaseUrl`, with default settings except for no rate limit. */
export const startSite = (databaseUrl: string, checkoutDirectory = '.'): Promise<Server> =>
  startServer([`${checkoutDirectory}/dist/cli.js`, 'serve'], {
    DATABASE_URL: databaseUrl,
    PORT: '0',
    HOST: '127.0.0.1',
    RATE_LIMIT: '0',
  });

/** Creates an empty database: on the server at `POSTGRES_URL` if that variable is set, otherwise an SQLite file. */
export async function createTempDatabase(): Promise<{ url: string; drop: () => Promise<unknown> }> {
  const serverUrl = process.env.POSTGRES_URL;
  if (!serverUrl) return { url: createTempPath('site.db'), drop: async () => {} };
  const name = `ninefour_bench_${randomBytes(4).toString('hex')}`;
  const runSql = (statement: string) =>
    withPostgresConnection(serverUrl, (queries) => sql.raw(statement).execute(queries));
  await runSql(`create database ${name}`);
  const url = Object.assign(new URL(serverUrl), { pathname: name }).href;
  return { url, drop: () => runSql(`drop database ${name} with (force)`) };
}

/**
 * Returns a path for `fileName` in a new directory that is deleted on exit. The directory is on the project's disk,
 * because the system's temporary directory may be in memory, where fsync costs nothing.
 */
export function createTempPath(fileName: string): string {
  mkdirSync('node_modules/.cache', { recursive: true });
  const directory = mkdtempSync('node_modules/.cache/bench-');
  process.on('exit', () => rmSync(directory, { recursive: true }));
  return `${directory}/${fileName}`;
}
