import { readFileSync, writeFileSync } from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import {
  backUpDatabase,
  createSiteWithBackup,
  createTempPath,
  dumpTables,
  restoreDatabase,
} from '../../support/backups.ts';
import { executeSql } from '../../support/database.ts';
import { loadReleaseDump } from '../../support/release-dumps.ts';

const PROPERTY_OPTIONS = { seed: 94, numRuns: 100 };
const PAGE_BYTES = 4096;
const HEADER_BYTES = 100;

/**
 * Opens a site, and returns the bytes of its backup, those of a backup of release 1.1.0, and `expectRejection`. That
 * function asserts that restoring `content` over the site fails with `message`. The site must be unchanged afterwards.
 */
async function prepareRestores() {
  const { site, path } = await createSiteWithBackup();
  const [before, damagedPath] = [await dumpTables(site.databaseUrl), createTempPath()];
  return {
    bytes: readFileSync(path),
    releasedBytes: readFileSync(await loadReleaseDump(createTempPath(), '1.1.0')),
    expectRejection: async (content, message = /damaged|malformed|not a backup/) => {
      writeFileSync(damagedPath, content);
      await expect(restoreDatabase(site.databaseUrl, damagedPath, true)).rejects.toThrow(message);
    },
    expectSiteUnchanged: async () => expect(await dumpTables(site.databaseUrl)).toEqual(before),
  };
}

/** Generates an offset into `bytes`: anywhere, in the last two pages, or at a page boundary. */
const generateOffset = ({ length }) =>
  fc.oneof(
    fc.nat(length - 1),
    fc.integer({ min: length - 2 * PAGE_BYTES, max: length - 1 }),
    fc.nat(Math.floor((length - 1) / PAGE_BYTES)).map((pageIndex) => pageIndex * PAGE_BYTES),
  );

/** Returns a copy of `bytes` in which the byte at `offset` has the bits of `mask` inverted. */
const flipBits = (bytes, offset, mask) => Buffer.from(bytes).fill(bytes[offset] ^ mask, offset, offset + 1);

/** Returns the bytes of the SQLite file `bytes` after `statement` has run on it. */
function applyStatement(bytes, statement) {
  const path = createTempPath();
  writeFileSync(path, bytes);
  const connection = new DatabaseSync(path, { enableForeignKeyConstraints: false });
  connection.exec(statement);
  connection.close();
  return readFileSync(path);
}

it.each(['bytes', 'releasedBytes'])('rejects any truncation of a backup (%s)', async (name) => {
  const { [name]: bytes, expectRejection, expectSiteUnchanged } = await prepareRestores();
  const property = fc.asyncProperty(generateOffset(bytes), (length) =>
    expectRejection(bytes.subarray(0, length)),
  );
  const lastPageEnd = Math.floor((bytes.length - 1) / PAGE_BYTES) * PAGE_BYTES;
  await fc.assert(property, {
    ...PROPERTY_OPTIONS,
    examples: [[0], [HEADER_BYTES], [lastPageEnd], [bytes.length - 1]],
  });
  await expectSiteUnchanged();
});

it('rejects a backup in which any one byte has changed', async () => {
  const { bytes, expectRejection, expectSiteUnchanged } = await prepareRestores();
  const property = fc.asyncProperty(generateOffset(bytes), fc.integer({ min: 1, max: 255 }), (offset, mask) =>
    expectRejection(flipBits(bytes, offset, mask)),
  );
  await fc.assert(property, PROPERTY_OPTIONS);
  // The header says whether there is a checksum, so test each of its bytes.
  for (let offset = 0; offset < HEADER_BYTES; offset++) await expectRejection(flipBits(bytes, offset, 3));
  await expectSiteUnchanged();
});

it('rejects a backup that was extended, or edited with SQLite', async () => {
  const { bytes, expectRejection, expectSiteUnchanged } = await prepareRestores();
  await expectRejection(Buffer.concat([bytes, Buffer.from('\n')]));
  await expectRejection(Buffer.concat([bytes, bytes]));
  await expectRejection(applyStatement(bytes, "update scores set name = 'edited'"));
  await expectSiteUnchanged();
});

it('rejects a backup of release 1.1.0 that fails any check of its content', async () => {
  const { releasedBytes, expectRejection, expectSiteUnchanged } = await prepareRestores();
  await expectRejection('PGDMP', 'not a backup');
  await expectRejection(Buffer.from(releasedBytes).fill(0, PAGE_BYTES, 2 * PAGE_BYTES));
  for (const [statement, message] of [
    ['drop table kysely_migration', 'not a Ninefour database'],
    ['drop table scores', '"scores.id" is missing'],
    ['alter table players drop column name', '"players.name" is missing'],
    ['delete from players', 'references a missing row of "players"'],
    ['update games set state = substr(state, 1, 20)', '"games.state" is not valid JSON'],
    ["insert into kysely_migration values ('9999-later', '')", 'newer release'],
  ])
    await expectRejection(applyStatement(releasedBytes, statement), message);
  await expectSiteUnchanged();
});

it('rejects a backup that does not exist', async () => {
  await expect(restoreDatabase(createTempPath(), createTempPath())).rejects.toThrow('no such file');
});

it('fails to back up a site that a truncated backup has damaged', async () => {
  const { site, path } = await createSiteWithBackup();
  await executeSql(site.databaseUrl, 'update games set state = substr(state, 1, 20)');
  await expect(backUpDatabase(site.databaseUrl, path)).rejects.toThrow('"games.state" is not valid JSON');
});
