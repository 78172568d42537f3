import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { backup, DatabaseSync } from 'node:sqlite';
import { describe, expect, it } from 'vitest';
import { JSON_COLUMNS, TABLES } from '../../../src/storage/database/tables.ts';
import { withTempFile } from '../../../src/storage/maintenance/backup/temp-file.ts';
import { openStorage } from '../../../src/storage/storage.ts';
import {
  backUpDatabase,
  createSiteWithBackup,
  createTempPath,
  dumpTables,
  hashSiblingFiles,
  restoreDatabase,
} from '../../support/backups.ts';
import { listNamesOnScoreboard, winAndSubmitName } from '../../support/bulls.ts';
import { countRowsInTable, createEmptyDatabase, executeSql } from '../../support/database.ts';
import { getReleaseCookie, loadReleaseDump, RELEASE_1_0_0 } from '../../support/release-dumps.ts';
import { DAY_MS, openSite } from '../../support/site.ts';
import { JSON_COLUMNS as FORMATS_BY_COLUMN } from '../formats/columns.ts';

it('lists in `TABLES` every migrated table, each after the tables that it references', async () => {
  const { databaseUrl } = await openSite({ databaseUrl: createTempPath() });
  const actualTables = await executeSql(
    databaseUrl,
    "select name from sqlite_master where type = 'table' and name not in ('kysely_migration', 'sqlite_sequence')",
  );
  expect(TABLES.toSorted()).toEqual(actualTables.map(({ name }) => name).sort());
  for (const [index, name] of TABLES.entries()) {
    for (const { table } of await executeSql(databaseUrl, `pragma foreign_key_list(${name})`)) {
      expect(TABLES.slice(0, index), name).toContain(table);
    }
  }
});

it('lists in `JSON_COLUMNS` every column that has a stored format', () => {
  expect(JSON_COLUMNS).toEqual(expect.arrayContaining(Object.keys(FORMATS_BY_COLUMN)));
});

describe('createBackup', () => {
  it('writes every row to one owner-only file, replacing an earlier backup', async () => {
    const { site, page, path } = await createSiteWithBackup();
    await page.press('save', { r1c3: '8' });
    await backUpDatabase(site.databaseUrl, path);
    expect([readdirSync(dirname(path)), statSync(path).mode & 0o777]).toEqual([['backup.db'], 0o600]);
    expect(await dumpTables(path)).toEqual(await dumpTables(site.databaseUrl));
  });

  it('takes a consistent snapshot during concurrent writes', async () => {
    const site = await openSite();
    const path = createTempPath();
    let isWriting = true;
    const insertPlayersWithSessions = async () => {
      while (isWriting) {
        await site.storage.runTransaction(async ({ players, sessions }) => {
          const player = await players.create();
          await sessions.create(player, player, {});
        });
      }
    };
    const writers = Promise.all([insertPlayersWithSessions(), insertPlayersWithSessions()]);
    await expect.poll(() => countRowsInTable(site.databaseUrl, 'players')).toBeGreaterThan(0);
    const rowCounts = await backUpDatabase(site.databaseUrl, path).finally(() => {
      isWriting = false;
    });
    await writers;
    expect(rowCounts.get('sessions')).toBe(rowCounts.get('players'));
    expect(await countRowsInTable(site.databaseUrl, 'players')).toBeGreaterThan(rowCounts.get('players'));
  });

  it('rejects an empty database, and leaves the earlier backup unchanged', async () => {
    const { path } = await createSiteWithBackup();
    const [before, emptyUrl] = [readFileSync(path), await createEmptyDatabase()];
    await expect(backUpDatabase(emptyUrl, path)).rejects.toThrow('no Ninefour database was found');
    expect([readFileSync(path).equals(before), readdirSync(dirname(path)), existsSync(emptyUrl)]).toEqual([
      true,
      ['backup.db'],
      false,
    ]);
  });

  it('rejects a target that is the source database, a database in use or a non-SQLite file', async () => {
    const [{ databaseUrl }, otherSite, textFilePath] = [
      await openSite({ databaseUrl: createTempPath() }),
      await openSite({ databaseUrl: createTempPath() }),
      createTempPath(),
    ];
    writeFileSync(textFilePath, 'Buy milk');
    await expect(backUpDatabase(databaseUrl, databaseUrl)).rejects.toThrow('own database');
    await expect(backUpDatabase(databaseUrl, otherSite.databaseUrl)).rejects.toThrow('in use');
    await expect(backUpDatabase(databaseUrl, textFilePath)).rejects.toThrow('is not a backup');
  });

  it.each([
    ['another site’s backup', async () => (await createSiteWithBackup()).path, 'backup of another site'],
    [
      'another site’s backup of release 1.1.0',
      () => loadReleaseDump(createTempPath(), '1.1.0'),
      'backup of another site',
    ],
    [
      'a stopped site’s database',
      async () => {
        const site = await openSite({ databaseUrl: createTempPath() });
        await site.close();
        return site.databaseUrl;
      },
      'is not a backup',
    ],
  ])('does not replace %s', async (_, createTarget, message) => {
    const [site, path] = [await openSite(), await createTarget()];
    const before = hashSiblingFiles(path);
    await expect(backUpDatabase(site.databaseUrl, path)).rejects.toThrow(message);
    expect(hashSiblingFiles(path)).toEqual(before);
  });

  it.each([
    ['a stored session secret', 'select 1'],
    ['`SESSION_SECRET`', "delete from settings where name = 'session-secret'"],
  ])('replaces the backup that release 1.1.0 made of a site with %s', async (_, statement) => {
    const [url, path] = [await createEmptyDatabase(), createTempPath()];
    for (const location of [url, path]) await executeSql(await loadReleaseDump(location, '1.1.0'), statement);
    await (await openStorage(url)).close();
    await backUpDatabase(url, path);
    expect(await dumpTables(path)).toEqual(await dumpTables(url));
  });

  it('distinguishes two sites that store no session secret', async () => {
    const [firstUrl, secondUrl, path] = [
      await createEmptyDatabase(),
      await createEmptyDatabase(),
      createTempPath(),
    ];
    for (const url of [firstUrl, secondUrl]) await (await openStorage(url)).close();
    for (let count = 0; count < 2; count++) await backUpDatabase(firstUrl, path);
    await expect(backUpDatabase(secondUrl, path)).rejects.toThrow('backup of another site');
  });

  it('writes the target of a symbolic link, whether or not the target exists', async () => {
    const [site, link, target] = [await openSite(), createTempPath(), createTempPath()];
    symlinkSync(target, link);
    await backUpDatabase(site.databaseUrl, link);
    await winAndSubmitName(site, 'later', 2);
    await backUpDatabase(site.databaseUrl, link);
    expect([lstatSync(link).isSymbolicLink(), await countRowsInTable(target, 'scores')]).toEqual([true, 1]);
  });

  it('backs up a stopped site whose `-shm` file cannot be created', async () => {
    const [site, path] = [await openSite({ databaseUrl: createTempPath() }), createTempPath()];
    await winAndSubmitName(site, 'name', 2);
    await site.close();
    symlinkSync('missing/directory', `${site.databaseUrl}-shm`);
    expect((await backUpDatabase(site.databaseUrl, path)).get('scores')).toBe(1);
  });

  it('deletes only the abandoned temporary directories beside the backup', async () => {
    const [site, path] = [await openSite(), createTempPath()];
    const createDirectory = (name, fileName, ageMs) => {
      const directory = join(dirname(path), name);
      mkdirSync(directory);
      writeFileSync(join(directory, fileName), '');
      utimesSync(directory, new Date(), new Date(Date.now() - ageMs));
    };
    await withTempFile(dirname(path), async (activePath) => {
      createDirectory('.ninefour-killed', 'lock', 0);
      createDirectory('.ninefour-oldRun', 'scratch.db', 2 * DAY_MS);
      createDirectory('.ninefour-newRun', 'scratch.db', 0);
      createDirectory('.ninefour-config', 'notes.txt', 2 * DAY_MS);
      await backUpDatabase(site.databaseUrl, path);
      expect(existsSync(activePath)).toBe(true);
    });
    expect(readdirSync(dirname(path))).toEqual(['.ninefour-config', '.ninefour-newRun', 'backup.db']);
  });
});

describe('restoreBackup', () => {
  it('restores every row on either engine, keeps cookies valid and accepts new scores', async () => {
    const { site, page, path } = await createSiteWithBackup();
    for (const databaseUrl of [await createEmptyDatabase(), createTempPath('directory/site.db')]) {
      await restoreDatabase(databaseUrl, path);
      expect(await dumpTables(databaseUrl)).toEqual(await dumpTables(site.databaseUrl));
      const restored = await openSite({ databaseUrl });
      expect((await restored.createPlayer(page.player.cookie).get('/sudoku')).getValue('r1c1')).toBe('1');
      expect(listNamesOnScoreboard(await winAndSubmitName(restored, 'next', 2))).toEqual([
        'next',
        'Зима "\\',
      ]);
    }
    expect(readdirSync(dirname(path))).toEqual(['backup.db']);
  });

  it('restores a backup of release 1.0.0 without migrating the source or the backup file', async () => {
    const [releasedUrl, path, databaseUrl] = [
      await loadReleaseDump(await createEmptyDatabase()),
      createTempPath(),
      await createEmptyDatabase(),
    ];
    await backUpDatabase(releasedUrl, path);
    await expect(restoreDatabase(releasedUrl, path)).rejects.toThrow('has players');
    await restoreDatabase(databaseUrl, path);
    expect([
      await countRowsInTable(releasedUrl, 'kysely_migration'),
      await countRowsInTable(path, 'kysely_migration'),
    ]).toEqual([1, 1]);
    const site = await openSite({ databaseUrl, time: RELEASE_1_0_0.time });
    expect((await site.createPlayer(RELEASE_1_0_0.cookie).get('/sudoku')).getValue('game')).toBe(
      '36f15479decd862e7f2e',
    );
  });

  it('replaces a database that has players only with `force`', async () => {
    const { site, path } = await createSiteWithBackup();
    const backupRows = await dumpTables(site.databaseUrl);
    await winAndSubmitName(site, 'later', 2);
    const modifiedRows = await dumpTables(site.databaseUrl);
    await expect(restoreDatabase(site.databaseUrl, path)).rejects.toThrow(/has players.*--force/);
    expect(await dumpTables(site.databaseUrl)).toEqual(modifiedRows);
    await restoreDatabase(site.databaseUrl, path, true);
    expect(await dumpTables(site.databaseUrl)).toEqual(backupRows);
  });

  it('renames a corrupt target file only with `force`', async () => {
    const [{ path }, databaseUrl] = [await createSiteWithBackup(), createTempPath('site.db')];
    writeFileSync(databaseUrl, 'x'.repeat(5000));
    await expect(restoreDatabase(databaseUrl, path)).rejects.toThrow(/damaged.*--force/);
    await restoreDatabase(databaseUrl, path, true);
    expect([await countRowsInTable(databaseUrl, 'scores'), statSync(`${databaseUrl}.damaged`).size]).toEqual([
      1, 5000,
    ]);
  });

  it('keeps every earlier damaged file, with its journal', async () => {
    const [{ path }, databaseUrl] = [await createSiteWithBackup(), createTempPath('site.db')];
    const damagedPaths = [];
    for (const content of ['first', 'second']) {
      writeFileSync(databaseUrl, content.repeat(1000));
      damagedPaths.push((await restoreDatabase(databaseUrl, path, true)).damagedPath);
    }
    rmSync(databaseUrl);
    writeFileSync(`${databaseUrl}-journal`, 'journal');
    await restoreDatabase(databaseUrl, path);
    expect(damagedPaths.map((file) => readFileSync(file, 'utf8').slice(0, 5))).toEqual(['first', 'secon']);
    expect(readdirSync(dirname(databaseUrl))).toEqual([
      'site.db',
      'site.db.damaged',
      'site.db.damaged-2',
      'site.db.damaged-3-journal',
    ]);
  });

  it('restores a backup of release 1.1.0, which has no checksum', async () => {
    const [path, databaseUrl] = [
      await loadReleaseDump(createTempPath(), '1.1.0'),
      await createEmptyDatabase(),
    ];
    const before = hashSiblingFiles(path);
    await restoreDatabase(databaseUrl, path);
    expect(hashSiblingFiles(path)).toEqual(before);
    expect(await countRowsInTable(databaseUrl, 'games')).toBe(await countRowsInTable(path, 'games'));
    const site = await openSite({ databaseUrl, time: RELEASE_1_0_0.time });
    const page = await site.createPlayer(getReleaseCookie('1.1.0')).get('/sudoku');
    expect(await executeSql(path, 'select id from games')).toContainEqual({ id: page.getValue('game') });
  });

  it('restores a backup that release 1.1.0 made after a downgrade with this release’s backup', async () => {
    const [path, downgradedPath] = [createTempPath(), createTempPath()];
    await backUpDatabase(await loadReleaseDump(await createEmptyDatabase(), '1.1.0'), path);
    // Release 1.1.0 both restores and backs up with SQLite's page copy.
    using connection = new DatabaseSync(path, { readOnly: true });
    await backup(connection, downgradedPath);
    const { rowCounts } = await restoreDatabase(await createEmptyDatabase(), downgradedPath);
    expect(rowCounts.get('games')).toBe(await countRowsInTable(path, 'games'));
  });

  it('writes the target of a `DATABASE_URL` that is a symbolic link', async () => {
    const [{ path }, link, target] = [await createSiteWithBackup(), createTempPath(), createTempPath()];
    symlinkSync(target, link);
    await restoreDatabase(link, path);
    expect([lstatSync(link).isSymbolicLink(), await countRowsInTable(target, 'scores')]).toEqual([true, 1]);
  });
});
