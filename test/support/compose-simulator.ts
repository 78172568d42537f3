/**
 * A substitute for the `docker` command, for testing the manual's `docker compose` commands without a Docker engine.
 * The real `docker-compose` validates each command's flags and resolves the compose files. The `ninefour` service then
 * runs from source, as a plain process with that configuration. `scripts/check-container.sh` tests the image itself.
 *
 * Volumes are subdirectories of `SIMULATOR_DIRECTORY`, and `SIMULATOR_POSTGRES_URL` replaces the `postgres` service.
 */

import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { existsSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const TIMEOUT_MS = 60_000;

const { SIMULATOR_DIRECTORY, SIMULATOR_POSTGRES_URL } = process.env;
const pidFile = join(SIMULATOR_DIRECTORY, 'server.pid');
const logFile = join(SIMULATOR_DIRECTORY, 'server.log');

const [plugin, commandName, ...args] = process.argv.slice(2);
assert.equal(plugin, 'compose');
// With `--help`, `docker-compose` rejects an unknown flag but contacts no engine.
execFileSync('docker-compose', [commandName, '--help', ...args]);
const { services } = JSON.parse(execFileSync('docker-compose', ['config', '--format', 'json']));
const env = buildServiceEnv(services.ninefour);

/** Returns the environment of the image and the service, with its port, volume and database mapped to this machine. */
function buildServiceEnv({ environment, ports: [port], volumes: [volume] }) {
  const [, imageAssignments] = /^ENV (.+)$/m.exec(readFileSync('Dockerfile', 'utf8'));
  const imageEnv = Object.fromEntries(imageAssignments.split(' ').map((text) => text.split('=')));
  const { DATABASE_URL, HOST, PORT, ...otherVariables } = { ...imageEnv, ...environment };
  assert.deepEqual([HOST, Number(PORT)], ['0.0.0.0', port.target]);

  let databaseUrl = SIMULATOR_POSTGRES_URL;
  if (services.postgres) {
    const { POSTGRES_USER, POSTGRES_DB, POSTGRES_PASSWORD } = services.postgres.environment;
    assert.equal(DATABASE_URL, `postgres://${POSTGRES_USER}@postgres/${POSTGRES_DB}`);
    assert.equal(environment.PGPASSWORD, POSTGRES_PASSWORD);
  } else {
    assert.ok(DATABASE_URL.startsWith(`${volume.target}/`), `${DATABASE_URL} is outside the volume.`);
    databaseUrl = join(SIMULATOR_DIRECTORY, volume.source, DATABASE_URL.slice(volume.target.length));
  }
  return { ...otherVariables, DATABASE_URL: databaseUrl, HOST: port.host_ip, PORT: port.published };
}

/** Polls `isSatisfied` until it returns true. After `TIMEOUT_MS`, throws an error that quotes the server's log. */
async function waitUntil(isSatisfied) {
  const deadline = performance.now() + TIMEOUT_MS;
  while (!(await isSatisfied())) {
    if (performance.now() > deadline) throw new Error(`Timed out. Server log: ${readFileSync(logFile)}`);
    await sleep(50);
  }
}

/** Starts the server in the background, in place of any running one, and waits until it is healthy. */
async function startServer() {
  await stopServer();
  const log = openSync(logFile, 'a');
  // The shell outlives this process, and deletes `pidFile` when the server exits.
  const script = '"$0" src/cli.ts serve & echo $! >"$1"; wait; /bin/rm "$1"';
  spawn('/bin/sh', ['-c', script, process.execPath, pidFile], { env, stdio: ['ignore', log, log] }).unref();
  const healthUrl = `http://${env.HOST}:${env.PORT}/healthz`;
  await waitUntil(async () => (await fetch(healthUrl).catch(() => undefined))?.ok);
}

/** Stops the server, if it is running, and waits until it has exited. */
async function stopServer() {
  if (!existsSync(pidFile)) return;
  process.kill(Number(readFileSync(pidFile, 'utf8')));
  await waitUntil(() => !existsSync(pidFile));
}

/** Runs the `ninefour` command with the arguments that follow the service's name. */
function runCommand() {
  const serviceIndex = args.indexOf('ninefour');
  assert.ok(
    args.slice(0, serviceIndex).includes('-T'),
    'Without -T, a terminal would corrupt a piped backup.',
  );
  const commandArgs = ['src/cli.ts', ...args.slice(serviceIndex + 1)];
  process.exitCode = spawnSync(process.execPath, commandArgs, { env, stdio: 'inherit' }).status ?? 1;
}

const COMMANDS = {
  build: () => assert.ok(existsSync(join(services.ninefour.build.context, 'Dockerfile'))),
  run: runCommand,
  stop: stopServer,
  up: startServer,
};
await COMMANDS[commandName]();
