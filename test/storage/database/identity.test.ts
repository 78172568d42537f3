import { mkdirSync, readFileSync, rmSync, statSync, truncateSync } from 'node:fs';
import { dirname } from 'node:path';
import { describe, expect, it } from 'vitest';
import { openExistingStorage, openStorage } from '../../../src/storage/storage.ts';
import {
  backUpDatabase,
  createSiteWithBackup,
  createTempPath,
  hashSiblingFiles,
  restoreDatabase,
} from '../../support/backups.ts';
import { countRowsInTable, createEmptyDatabase, executeSql } from '../../support/database.ts';
import { loadReleaseDump } from '../../support/release-dumps.ts';
import { openSite } from '../../support/site.ts';
import { openSamplePuzzle } from '../../support/sudoku.ts';

/** Runs `statements` on the empty database at `url`, and returns `url`. */
async function populateDatabase(url, statements) {
  if (!url.startsWith('postgres')) mkdirSync(dirname(url), { recursive: true });
  for (const statement of statements) await executeSql(url, statement);
  return url;
}

/** Returns a value that changes if an SQLite file's bytes do, or if a PostgreSQL schema's columns or games do. */
const takeSnapshot = async (url) =>
  url.startsWith('postgres')
    ? [
        await executeSql(
          url,
          "select table_name, column_name from information_schema.columns where table_schema = 'public' order by 1, 2",
        ),
        await executeSql(url, 'select * from games'),
      ]
    : hashSiblingFiles(url);

const GAMES_TABLE = ['create table games (title text)', "insert into games values ('chess')"];

describe('another program’s database', () => {
  it.each([
    ['a `games` table', GAMES_TABLE],
    [
      'Kysely migrations',
      [
        ...GAMES_TABLE,
        'create table kysely_migration (name text)',
        "insert into kysely_migration values ('0001-first-tables')",
      ],
    ],
  ])('with %s is changed by no command', async (_, statements) => {
    const [{ path }, url] = [
      await createSiteWithBackup(),
      await populateDatabase(await createEmptyDatabase(), statements),
    ];
    const before = await takeSnapshot(url);
    for (const runCommand of [
      () => openStorage(url),
      () => openExistingStorage(url),
      () => backUpDatabase(url, path),
      () => restoreDatabase(url, path),
      () => restoreDatabase(url, path, true),
    ])
      await expect(runCommand()).rejects.toThrow('another program');
    expect(await takeSnapshot(url)).toEqual(before);
  });

  it.each([
    ['tables', GAMES_TABLE],
    ['a write-ahead log', ['pragma journal_mode = wal', ...GAMES_TABLE]],
    ['only an `application_id`', ['pragma application_id = 7']],
  ])('with %s is not replaced by a backup', async (_, statements) => {
    const [site, path] = [await openSite(), await populateDatabase(createTempPath(), statements)];
    const before = hashSiblingFiles(path);
    await expect(backUpDatabase(site.databaseUrl, path)).rejects.toThrow('is not a backup');
    await expect(openStorage(path)).rejects.toThrow('another program');
    expect(hashSiblingFiles(path)).toEqual(before);
  });

  it('is recognized by its `application_id` when it is too damaged to open', async () => {
    const { path } = await createSiteWithBackup();
    const url = await populateDatabase(createTempPath(), ['pragma application_id = 7', ...GAMES_TABLE]);
    truncateSync(url, 200);
    await expect(restoreDatabase(url, path, true)).rejects.toThrow('another program');
    expect(statSync(url).size).toBe(200);
  });
});

it('marks a new database, an upgraded one and a backup of an older one with the `application_id`', async () => {
  const [newPath, upgradedPath, backupPath] = [
    createTempPath(),
    await loadReleaseDump(createTempPath()),
    createTempPath(),
  ];
  await backUpDatabase(upgradedPath, backupPath);
  for (const path of [newPath, upgradedPath]) await (await openStorage(path)).close();
  for (const path of [newPath, upgradedPath, backupPath])
    expect(readFileSync(path).toString('latin1', 68, 72)).toBe('9Fou');
});

it('neither serves a backup nor restores over it', async () => {
  const [{ path }, { path: otherPath }] = [await createSiteWithBackup(), await createSiteWithBackup()];
  const before = hashSiblingFiles(path);
  await expect(openStorage(path)).rejects.toThrow('the file is a backup');
  await expect(restoreDatabase(path, otherPath, true)).rejects.toThrow('the file is a backup');
  expect(hashSiblingFiles(path)).toEqual(before);
});

describe('a running server', () => {
  /** Asserts that a move on `page` gets a 503, and that the health check fails and gives the remedy. */
  async function expectWritesRejected(page, action) {
    const [move, health] = [await page.press(action, { r1c1: '1' }), await page.player.get('/healthz')];
    expect([move.status, health.status, health.html]).toEqual([
      503,
      503,
      expect.stringContaining('Restart the server'),
    ]);
  }

  it.each([[['', '-wal', '-shm']], [['']], [['-wal']]])(
    'rejects moves once its SQLite files %j are deleted',
    async (suffixes) => {
      const site = await openSite({ databaseUrl: createTempPath() });
      const page = await openSamplePuzzle(site);
      for (const suffix of suffixes) rmSync(site.databaseUrl + suffix);
      await expectWritesRejected(page, 'save');
    },
  );

  it('rejects a new game once a newer release has migrated its database', async () => {
    const site = await openSite();
    const page = await openSamplePuzzle(site);
    await executeSql(site.databaseUrl, "insert into kysely_migration values ('9999-later', '')");
    await expectWritesRejected(page, 'new');
  });

  it('starts no game once another site’s backup has been restored', async () => {
    const [site, { path }] = [await openSite(), await createSiteWithBackup()];
    await restoreDatabase(site.databaseUrl, path, true);
    const player = site.createPlayer();
    expect([(await player.get('/sudoku')).status, (await player.get('/healthz')).status]).toEqual([503, 503]);
    expect(await countRowsInTable(site.databaseUrl, 'games')).toBe(await countRowsInTable(path, 'games'));
  });

  it('stays healthy when its own backup is restored', async () => {
    const { site, page, path } = await createSiteWithBackup();
    await restoreDatabase(site.databaseUrl, path, true);
    expect((await (await page.reload()).press('save', { r1c3: '8' })).getValue('r1c3')).toBe('8');
    expect((await page.player.get('/healthz')).status).toBe(200);
  });
});
