/** Tests docs/hosting.md by extracting its shell commands and running them verbatim. */

import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, it, onTestFinished } from 'vitest';
import { enterLines, listNamesOnScoreboard } from '../support/bulls.ts';
import { createChallengeAs } from '../support/challenges.ts';
import { executeSql } from '../support/database.ts';
import { Player } from '../support/player.ts';
import { findFreePort } from '../support/ports.ts';
import { SAMPLE_PUZZLE } from '../support/sudoku.ts';
import { createTempDirectory } from '../support/temp-directory.ts';

const execFileAsync = promisify(execFile);

const HOSTING_DOC = readFileSync('docs/hosting.md', 'utf8');

const [CONTAINER_SECTION] = /^## In a container\n.*?(?=^## )/ms.exec(HOSTING_DOC);

/**
 * Returns the code blocks in `language` of `text`, joined per section and keyed by section heading. By default `text`
 * is the document without `CONTAINER_SECTION`.
 */
const extractCodeBlocks = (language, text = HOSTING_DOC.replace(CONTAINER_SECTION, '')) =>
  Object.fromEntries(
    text.split(/^## /m).flatMap((section) => {
      const blocks = [...section.matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)\n\`\`\`$`, 'gm'))];
      return blocks.length ? [[section.split('\n')[0], blocks.map(([, text]) => text).join('\n')]] : [];
    }),
  );

/**
 * Simulates a new user's shell in a fresh clone, with a temporary home directory. The only Ninefour setting is
 * `PORT=0` (any free port). The npm registry and cache are inherited from the test process.
 */
async function createHostEnvironment() {
  const home = createTempDirectory();
  const cwd = join(home, 'clone');
  const { stdout: files } = await execFileAsync('git', [
    'ls-files',
    '--cached',
    '--others',
    '--exclude-standard',
  ]);
  for (const file of files.trim().split('\n')) cpSync(file, join(cwd, file));
  symlinkSync(resolve('node_modules'), join(cwd, 'node_modules'));
  mkdirSync(join(home, 'lib'));

  const excludedVariables =
    /^(HOST|PUBLIC_URL|DATABASE_URL|SESSION_SECRET|TRUST_PROXY|RATE_LIMIT|XDG_|COMPOSE_|npm_(?!config_(registry|cache)))/;
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !excludedVariables.test(name))),
    HOME: home,
    PATH: `${home}/bin:${process.env.PATH}`,
    PORT: '0',
    npm_config_prefix: home,
    npm_config_userconfig: join(homedir(), '.npmrc'),
  };

  /**
   * Runs the lines of `block` in order, and returns their output. If a line starts the server, which must be the last
   * line, returns the running server instead.
   */
  async function runCodeBlock(block, extraEnv = {}) {
    const options = { cwd, env: { ...env, ...extraEnv } };
    let output = '';
    for (const line of block.split('\n')) {
      if (/ninefour serve$|^npm start$/.test(line))
        return waitForServer(spawn('bash', ['-c', `exec env ${line}`], options));
      output += (await execFileAsync('bash', ['-c', line], options)).stdout;
    }
    return output;
  }
  return { home, runCodeBlock };
}

/** Waits for the startup message of the server process `child`, and stops the server when the test ends. */
async function waitForServer(child) {
  const ended = once(child, 'close');
  const stopServer = async () => {
    child.kill();
    return (await ended)[0];
  };
  onTestFinished(stopServer);
  let output = '';
  child.stderr.on('data', (text) => (output += text));
  child.stdout.on('data', (text) => (output += text));
  await expect.poll(() => output, { timeout: 60_000 }).toContain('Ninefour is at');
  const [, baseUrl, databaseLocation] = /is at (\S+) with its data in (\S+)/.exec(output);
  return { baseUrl, databaseLocation, stopServer };
}

/** Creates an empty PostgreSQL database that is dropped when the test ends, and returns its URL. */
async function createPostgresDatabase() {
  const server = spawn('scripts/with-postgres.sh', ['bash', '-c', 'echo "$POSTGRES_URL"; read -r || true']);
  const url = String((await once(server.stdout, 'data'))[0]).trim();
  const name = `ninefour_moved_${process.pid}`;
  await executeSql(url, `create database ${name}`);
  onTestFinished(async () => {
    await executeSql(url, `drop database ${name} with (force)`);
    server.stdin.end();
    await once(server, 'close');
  });
  return Object.assign(new URL(url), { pathname: name }).href;
}

it('preserves a game through install, backup, data loss, restore and a move to PostgreSQL', async () => {
  const { Install, Scoreboards, Backup, Restore, PostgreSQL, ...untestedBlocks } = extractCodeBlocks('sh');
  expect(untestedBlocks, 'commands that this test does not run').toEqual({});
  const { home, runCodeBlock } = await createHostEnvironment();

  const site = await runCodeBlock(Install);
  expect(site.databaseLocation.startsWith(home)).toBe(true);
  const player = new Player(site.baseUrl);
  await (await player.post('/sudoku/import', { puzzle: SAMPLE_PUZZLE })).press('save', { r1c1: '1' });
  const bulls = await player.get('/bulls');
  const [{ state }] = await executeSql(site.databaseLocation, "select state from games where kind = 'bulls'");
  const wonPage = await enterLines(bulls, JSON.parse(state).game.secret);
  expect(listNamesOnScoreboard(await wonPage.press('name', { name: 'Some Name' }))).toContain('Some Name');

  await createChallengeAs(player, { kind: 'bulls', secret: '1234' });
  await executeSql(site.databaseLocation, "update challenges set id = 'KM16Q7A3'");

  expect(await runCodeBlock(Backup)).toMatch(/^Backed up \d games and 1 scoreboard result/);
  expect(await runCodeBlock(Scoreboards)).toMatch(/Removed 1 result.\nRemoved the challenge/);
  expect(statSync(join(home, 'ninefour-backup.db')).mode & 0o777).toBe(0o600);
  expect(await site.stopServer()).toBe(0);
  rmSync(join(site.databaseLocation, '..'), { recursive: true });

  const expectRestoredGame = async ({ baseUrl, stopServer }) => {
    const returningPlayer = new Player(baseUrl, player.cookie);
    expect((await returningPlayer.get('/sudoku')).getValue('r1c1')).toBe('1');
    expect(listNamesOnScoreboard(await returningPlayer.get('/bulls'))).toContain('Some Name');
    await stopServer();
    await expect(returningPlayer.get('/healthz')).rejects.toThrow('ECONNREFUSED');
  };
  await expectRestoredGame(await runCodeBlock(Restore));
  // Stopping npm must stop the server that it started.
  await expectRestoredGame(await runCodeBlock('npm start'));
  const postgresSite = await runCodeBlock(PostgreSQL, { NEW: await createPostgresDatabase() });
  expect(postgresSite.databaseLocation).toMatch(/^postgres:/);
  await expectRestoredGame(postgresSite);
});

it('preserves a game in a container through backup, data loss, restore, an upgrade and a move to PostgreSQL', async () => {
  const {
    'In a container': startBlock,
    'Backing up a container': backupBlock,
    'Restoring a container': restoreBlock,
    'Upgrading a container': upgradeBlock,
    'Adding PostgreSQL to a container': postgresBlock,
    ...untestedBlocks
  } = extractCodeBlocks('sh', CONTAINER_SECTION.replaceAll(/^###/gm, '##'));
  expect(untestedBlocks, 'commands that this test does not run').toEqual({});
  const { home, runCodeBlock } = await createHostEnvironment();
  mkdirSync(join(home, 'bin'));
  writeFileSync(join(home, 'bin/docker'), '#!/bin/sh\nexec node test/support/compose-simulator.ts "$@"\n', {
    mode: 0o755,
  });
  const env = {
    PORT: String(await findFreePort()),
    SIMULATOR_DIRECTORY: createTempDirectory(),
    SIMULATOR_POSTGRES_URL: await createPostgresDatabase(),
  };
  const runCommands = (block) => runCodeBlock(block, env);
  const stopSite = () => runCommands('docker compose stop ninefour');
  onTestFinished(stopSite);
  await runCommands('node scripts/build.ts');

  await runCommands(startBlock);
  const player = new Player(`http://127.0.0.1:${env.PORT}`);
  await (await player.post('/sudoku/import', { puzzle: SAMPLE_PUZZLE })).press('save', { r1c1: '1' });
  const expectSavedGame = async () => expect((await player.get('/sudoku')).getValue('r1c1')).toBe('1');
  await runCommands(backupBlock);
  expect(statSync(join(home, 'ninefour-backup.db')).mode & 0o777).toBe(0o600);

  await stopSite();
  rmSync(join(env.SIMULATOR_DIRECTORY, 'data'), { recursive: true });
  // A backup of the lost site fails, and must leave the earlier backup in place.
  await expect(runCommands(backupBlock)).rejects.toThrow('ninefour: ');
  await runCommands(restoreBlock);
  await expectSavedGame();
  await runCommands(upgradeBlock);
  await expectSavedGame();

  await runCommands(postgresBlock);
  await runCommands(restoreBlock);
  await expectSavedGame();
  expect(await executeSql(env.SIMULATOR_POSTGRES_URL, 'select id from players')).toHaveLength(1);
});

it('documents a systemd unit that passes systemd-analyze verify', async () => {
  const directory = createTempDirectory();
  const unitFile = join(directory, 'ninefour.service');
  writeFileSync(unitFile, extractCodeBlocks('ini')['For a family or a class']);
  const env = { ...process.env, XDG_RUNTIME_DIR: directory };
  expect(
    (await execFileAsync('systemd-analyze', ['--user', 'verify', unitFile], { env })).stderr,
  ).not.toContain('ninefour');
});
