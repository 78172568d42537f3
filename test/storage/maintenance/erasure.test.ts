/** Tests that deleted data is absent from the bytes of an SQLite database and of its backup. */
import { readFileSync } from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { expect, it } from 'vitest';
import { openStorage } from '../../../src/storage/storage.ts';
import { backUpDatabase, createTempPath, restoreDatabase } from '../../support/backups.ts';
import { createChallengeAs } from '../../support/challenges.ts';
import { executeSql } from '../../support/database.ts';
import { loadReleaseDump } from '../../support/release-dumps.ts';
import { openSite } from '../../support/site.ts';

/** Returns those of `texts` that occur in the bytes of the file at `path`. */
const findInFile = (path, texts) => texts.filter((text) => readFileSync(path).includes(text));

it('leaves no nickname or key of a deleted player in the database or in its backup', async () => {
  const [site, backupPath] = [await openSite({ databaseUrl: createTempPath() }), createTempPath()];
  await createChallengeAs(site.createPlayer(), { kind: 'bulls', secret: '1234' });
  const [{ id: code }] = await executeSql(site.databaseUrl, 'select id from challenges');
  const names = Array.from({ length: 10 }, (_, index) => `Pupil${index}Nickname`);
  const pupils = names.map(() => site.createPlayer());
  for (const [index, pupil] of pupils.entries())
    await (await pupil.get(`/c/${code}`)).press('join', { name: names[index] });
  const players = await executeSql(site.databaseUrl, "select id from players where nickname like 'Pupil%'");
  const keys = await Promise.all(players.map(({ id }) => site.storage.keys.getOrInsert(id, `key-of-${id}`)));
  await backUpDatabase(site.databaseUrl, backupPath);
  expect(findInFile(backupPath, [...names, ...keys])).toHaveLength(20);

  for (const pupil of pupils) await pupil.post('/games', { action: 'delete' });
  await site.close();
  await backUpDatabase(site.databaseUrl, backupPath);
  for (const path of [site.databaseUrl, backupPath])
    expect(findInFile(path, [...names, ...keys])).toEqual([]);
});

it('erases what release 1.1.0 deleted, in a backup, a restore and an upgrade', async () => {
  const [path, backupPath, restoredPath] = [
    await loadReleaseDump(createTempPath(), '1.1.0'),
    createTempPath(),
    createTempPath(),
  ];
  const connection = new DatabaseSync(path);
  connection.exec(`pragma auto_vacuum = incremental; vacuum;
    insert into scores values (99, 'standard', 'DeletedName', 1, 1, 1); delete from scores where id = 99`);
  connection.close();
  expect(findInFile(path, ['DeletedName'])).toHaveLength(1);
  await backUpDatabase(path, backupPath);
  await restoreDatabase(restoredPath, path);
  await (await openStorage(path)).close();
  for (const file of [backupPath, restoredPath, path]) expect(findInFile(file, ['DeletedName'])).toEqual([]);
});
