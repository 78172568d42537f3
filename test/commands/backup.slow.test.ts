/** Tests `ninefour backup` and `ninefour restore` as processes: their standard streams and their system calls. */
import { spawnSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { openStorage } from '../../src/storage/storage.ts';
import {
  backUpDatabase,
  createSiteWithBackup,
  createTempPath,
  dumpTables,
  hashSiblingFiles,
  restoreDatabase,
} from '../support/backups.ts';
import { spawnCli } from '../support/cli-process.ts';
import { createEmptyDatabase } from '../support/database.ts';
import { duplicateReleasePlayer, loadReleaseDump } from '../support/release-dumps.ts';
import { createTempDirectory } from '../support/temp-directory.ts';

/** Runs the Bash `script`, in which `ninefour` is the command, with the environment variables in `env`. */
const runShell = (script, env) =>
  spawnSync('bash', ['-o', 'pipefail', '-c', `ninefour() { "$NODE" src/cli.ts "$@"; }; ${script}`], {
    env: { ...process.env, NODE: process.execPath, ...env },
    encoding: 'utf8',
  });

it.each([
  ['a file', 'ninefour backup - >"$FILE" && DATABASE_URL="$NEW" ninefour restore - <"$FILE"'],
  ['a pipe', 'ninefour backup - | DATABASE_URL="$NEW" ninefour restore -'],
])('moves a site with "-" through %s, and says what a restore brings back', async (_, script) => {
  const [{ site }, NEW, TMPDIR] = [
    await createSiteWithBackup(),
    await createEmptyDatabase(),
    createTempDirectory(),
  ];
  const { status, stderr } = runShell(script, {
    DATABASE_URL: site.databaseUrl,
    NEW,
    TMPDIR,
    FILE: createTempPath(),
  });
  expect([status, stderr]).toEqual([
    0,
    expect.stringMatching(/to standard output.*\nPlayers deleted .* keys replaced /),
  ]);
  expect([await dumpTables(NEW), readdirSync(TMPDIR)]).toEqual([await dumpTables(site.databaseUrl), []]);
});

it.each([
  ['a closed pipe', 'ninefour backup - | true', 'EPIPE'],
  ['a full device', 'ninefour backup - >/dev/full', 'ENOSPC'],
  ['truncated input', 'head -c -1 "$FILE" | ninefour restore --force -', 'truncated'],
])('fails in one line, and leaves no temporary file, on %s', async (_, script, cause) => {
  const [{ site, path }, TMPDIR] = [await createSiteWithBackup(), createTempDirectory()];
  const { status, stderr } = runShell(script, { DATABASE_URL: site.databaseUrl, FILE: path, TMPDIR });
  expect([status, stderr]).toEqual([1, expect.stringMatching(`^ninefour: .*${cause}.*\n$`)]);
  expect(readdirSync(TMPDIR)).toEqual([]);
});

it.each([
  ['a site', (url, smallBackupPath) => restoreDatabase(url, smallBackupPath)],
  ['a damaged file', (url) => writeFileSync(url, 'x'.repeat(5000))],
  ['no file', () => {}],
])('leaves %s as it was when a restore runs out of space', async (_, createTarget) => {
  const [largeUrl, FILE, DATABASE_URL] = [
    await loadReleaseDump(createTempPath()),
    createTempPath(),
    createTempPath('site.db'),
  ];
  await duplicateReleasePlayer(largeUrl, 4000);
  await (await openStorage(largeUrl)).close();
  await backUpDatabase(largeUrl, FILE);
  await createTarget(DATABASE_URL, (await createSiteWithBackup()).path);
  const before = hashSiblingFiles(DATABASE_URL);
  const { status, stderr } = runShell('ulimit -f 1000; ninefour restore --force "$FILE"', {
    DATABASE_URL,
    FILE,
  });
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/^ninefour: Cannot restore .*disk is full.*\n$/),
  ]);
  expect(hashSiblingFiles(DATABASE_URL)).toEqual(before);
});

/** A module for `--import` that applies Windows's rules: `fsync` needs a writable file, and `rename` a closed one. */
const WINDOWS_RULES = `
  import fs from 'node:fs';
  import { syncBuiltinESMExports } from 'node:module';
  const { fsyncSync, renameSync } = fs;
  const fail = (call) => { throw Object.assign(new Error('EPERM: ' + call), { code: 'EPERM' }); };
  const isWritable = (descriptor) => fs.lstatSync('/proc/self/fd/' + descriptor).mode & fs.constants.S_IWUSR;
  const isOpen = (path) => fs.readdirSync('/proc/self/fd').some(
    (descriptor) => fs.statSync('/proc/self/fd/' + descriptor, { throwIfNoEntry: false })?.ino === fs.statSync(path).ino);
  fs.fsyncSync = (descriptor) => (isWritable(descriptor) ? fsyncSync(descriptor) : fail('fsync'));
  fs.renameSync = (from, to) => ([from, to].filter(fs.existsSync).some(isOpen) ? fail('rename') : renameSync(from, to));
  syncBuiltinESMExports();`;

it('backs up and restores under Windows’s rules for syncing and renaming files', async () => {
  const [{ site, path }, modulePath, restoredUrl] = [
    await createSiteWithBackup(),
    createTempPath('windows.mjs'),
    createTempPath(),
  ];
  writeFileSync(modulePath, WINDOWS_RULES);
  const runCommand = (command, DATABASE_URL) =>
    spawnCli([command, path], { DATABASE_URL, NODE_OPTIONS: `--import=${modulePath}` }).exited;
  expect(await runCommand('backup', site.databaseUrl)).toMatchObject({ code: 0, stderr: '' });
  expect(await runCommand('restore', restoredUrl)).toMatchObject({ code: 0 });
  expect(await dumpTables(restoredUrl)).toEqual(await dumpTables(site.databaseUrl));
});
