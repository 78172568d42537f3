import { spawnSync } from 'node:child_process';
import { chmodSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout } from 'node:timers/promises';
import { expect, it, onTestFinished, vi } from 'vitest';
import { openStorage } from '../../../src/storage/storage.ts';
import { createEmptyDatabase, executeSql } from '../../support/database.ts';
import { expectRecoveryFromOutage } from '../../support/outage.ts';
import { loadReleaseDump } from '../../support/release-dumps.ts';
import { DAY_MS, openSite } from '../../support/site.ts';
import { openSamplePuzzle } from '../../support/sudoku.ts';

/** Every `DatabaseSync` that has been constructed, in order. */
const connections = vi.hoisted(() => []);
vi.mock('node:sqlite', async (original) => {
  const driver = await original();
  const construct = (Original, args) => connections[connections.push(new Original(...args)) - 1];
  return { ...driver, DatabaseSync: new Proxy(driver.DatabaseSync, { construct }) };
});

/** Opens a site and returns it with its own SQLite connection, since pragmas are set for each connection. */
async function openSiteWithConnection() {
  return [await openSite(), connections.at(-1)];
}

/** Takes the write lock of the database at `url`, and returns a function that releases it. */
function acquireWriteLock(url) {
  const connection = new DatabaseSync(url);
  connection.exec('begin immediate');
  return () => connection.close();
}

it('creates an owner-only file with a write-ahead log that is synced at every commit', async () => {
  const [site, connection] = await openSiteWithConnection();
  expect(
    ['journal_mode', 'synchronous', 'fullfsync'].map(
      (name) => connection.prepare(`pragma ${name}`).get()[name],
    ),
  ).toEqual(['wal', 2, 1]);
  expect(statSync(site.databaseUrl).mode & 0o077).toBe(0);
});

it('recovers after another connection held the write lock', async () => {
  const site = await openSite();
  await expectRecoveryFromOutage(site, () => acquireWriteLock(site.databaseUrl), { isReadable: true });
});

it('delays a write during a short lock, and serves reads meanwhile', async () => {
  const site = await openSite();
  const page = await openSamplePuzzle(site);
  const releaseLock = acquireWriteLock(site.databaseUrl);
  const move = page.press('save', { r1c1: '1' });
  await setTimeout(50);
  expect((await page.reload()).getValue('r1c1')).toBe('');
  releaseLock();
  expect((await move).getValue('r1c1')).toBe('1');
});

it('recovers after the disk was full', async () => {
  const [site, connection] = await openSiteWithConnection();
  await expectRecoveryFromOutage(
    site,
    () => {
      // Forbid new pages and fill the free space in the existing pages, as on a full disk.
      connection.exec('pragma max_page_count = 1');
      const insertGame = connection.prepare(
        `insert into games (id, player, kind, mode, identity, version, opened_at, last_played_at, expires_at, played, category, helped, state)
       select hex(randomblob(9)), player, 'filler', mode, hex(randomblob(9)), 0, 0, 0, 0, 0, '', 0, state from games limit 1`,
      );
      expect(() => {
        for (let count = 0; count < 100; count++) insertGame.run();
      }).toThrow('database or disk is full');
      return () => connection.exec('pragma max_page_count = 1000000');
    },
    { isReadable: true },
  );
});

it('rejects a file from a newer release without modifying any byte', async () => {
  const site = await openSite();
  await site.close();
  await executeSql(
    site.databaseUrl,
    "insert into kysely_migration values ('9999-later', '2099-01-01T00:00:00.000Z')",
  );
  const before = readFileSync(site.databaseUrl);
  await expect(openStorage(site.databaseUrl)).rejects.toThrow('newer release');
  expect(readFileSync(site.databaseUrl).equals(before)).toBe(true);
});

it('opens and reads the session secret while another connection holds the write lock', async () => {
  const site = await openSite();
  const secret = await site.storage.getOrCreateSessionSecret();
  onTestFinished(acquireWriteLock(site.databaseUrl));
  const secondStorage = await openStorage(site.databaseUrl);
  expect(await secondStorage.getOrCreateSessionSecret().finally(() => secondStorage.close())).toBe(secret);
});

it('waits for a lock that blocks the switch to write-ahead logging', async () => {
  const site = await openSite();
  // A copy that `vacuum into` creates is not in write-ahead logging mode.
  const copyPath = `${site.databaseUrl}.copy`;
  await executeSql(site.databaseUrl, `vacuum into '${copyPath}'`);
  const releaseLock = acquireWriteLock(copyPath);
  const [storage] = await Promise.all([openStorage(copyPath), setTimeout(100).then(releaseLock)]);
  await storage.close();
  expect(await executeSql(copyPath, 'pragma journal_mode')).toEqual([{ journal_mode: 'wal' }]);
});

/** Inserts `count` unplayed copies of the first game, with random ids. */
const duplicateFirstGame = (url, count) =>
  executeSql(
    url,
    `with recursive copy (n) as (select 1 union all select n + 1 from copy where n < ${count})
     insert into games (id, player, kind, mode, identity, version, opened_at, last_played_at, expires_at, played, category, helped, state)
     select lower(hex(randomblob(10))), player, kind, mode, n, 0, 0, 0, 0, 0, category, 0, state
     from copy, (select * from games limit 1)`,
  );

it('reclaims the space of expired rows, even in a file from release 1.0.0', async () => {
  const site = await openSite({ databaseUrl: await loadReleaseDump(await createEmptyDatabase()) });
  const readPageCount = async () => (await executeSql(site.databaseUrl, 'pragma page_count'))[0].page_count;
  const before = await readPageCount();
  await duplicateFirstGame(site.databaseUrl, 500);
  expect(await readPageCount()).toBeGreaterThan(3 * before);
  site.time += 32 * DAY_MS;
  expect(await site.storage.deleteExpiredRows()).toBe(500);
  expect(await readPageCount()).toBeLessThan(1.2 * before);
});

it('fails the health check, and does not report games as safe, when half of the `games` pages are zeroed', async () => {
  const site = await openSite();
  const { player } = await openSamplePuzzle(site);
  await duplicateFirstGame(site.databaseUrl, 300);
  const url = `${site.databaseUrl}.copy`;
  await executeSql(site.databaseUrl, `vacuum into '${url}'`);
  const leafPages = await executeSql(
    url,
    "select pageno from dbstat where name = 'games' and pagetype = 'leaf'",
  );
  const bytes = readFileSync(url);
  for (const { pageno } of leafPages.filter((_, index) => index % 2 === 0)) {
    bytes.fill(0, (pageno - 1) * 4096, pageno * 4096);
  }
  writeFileSync(`${url}.damaged`, bytes);

  const damaged = await openSite({ databaseUrl: `${url}.damaged` });
  // Each check reads at least eight random games, so three checks miss the corruption less than once in a million.
  for (let count = 0; count < 2; count++) await damaged.createPlayer().get('/healthz');
  const health = await damaged.createPlayer().get('/healthz');
  expect([health.status, health.html]).toEqual([503, expect.stringContaining('damaged')]);
  const page = await damaged.createPlayer(player.cookie).get('/sudoku');
  expect([page.status, page.getText('h1')]).toEqual([503, 'The site’s database is damaged']);
  expect(page.getText()).not.toContain('safe');
});

it('names the write-ahead log in the error when only that file is read-only', async () => {
  const { databaseUrl } = await openSite();
  const directory = dirname(databaseUrl);
  for (const path of [dirname(directory), directory, databaseUrl, `${databaseUrl}-shm`])
    chmodSync(path, 0o777);
  chmodSync(`${databaseUrl}-wal`, 0o400);
  // Root can write to any file, so run the check in a child process that drops root privileges.
  const script = `const { ensureDatabaseWritable } = await import('./src/storage/database/sqlite.ts');
    if (process.getuid() === 0) process.setuid(65534);
    ensureDatabaseWritable(process.argv[1]);`;
  const { stderr } = spawnSync(process.execPath, ['--input-type=module', '-e', script, databaseUrl]);
  expect(String(stderr)).toContain(`cannot write to ${databaseUrl}-wal,`);
});
