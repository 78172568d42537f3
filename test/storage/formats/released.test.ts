import { expect, it } from 'vitest';
import { openStorage } from '../../../src/storage/storage.ts';
import { createEmptyDatabase, executeSql } from '../../support/database.ts';
import { loadReleaseDump, readReleaseDump } from '../../support/release-dumps.ts';
import { checkJsonColumns, JSON_COLUMNS } from './columns.ts';

/** Loads the database of `release`, runs `statements` on it, migrates it and checks its JSON columns. */
async function checkRelease(release, statements = []) {
  const url = await loadReleaseDump(await createEmptyDatabase(), release);
  for (const statement of statements) await executeSql(url, statement);
  await (await openStorage(url)).close();
  return checkJsonColumns(url);
}

it('validates and round-trips every JSON value of release 1.1.0', async () => {
  expect(await checkRelease('1.1.0')).toEqual(Object.keys(JSON_COLUMNS));
});

it('validates and round-trips every JSON value of release 1.0.0 after migration', async () => {
  expect(await checkRelease('1.0.0')).toEqual([
    'games.state',
    'games.idempotency',
    'dailies.content',
    'sessions.data',
  ]);
});

it('validates and round-trips the additional games of release 1.0.0 after migration', async () => {
  const paragraphs = readReleaseDump('1.0.0-games').split('\n\n');
  const insertGroups = paragraphs.map((paragraph) => paragraph.match(/^INSERT.*/gm)).filter(Boolean);
  expect(insertGroups).toHaveLength(5);
  for (const inserts of insertGroups) {
    expect(await checkRelease('1.0.0', ['delete from games', ...inserts])).toContain('games.state');
  }
});
