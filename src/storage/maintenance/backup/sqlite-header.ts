/** Direct access to the header of an SQLite file, which is readable even if SQLite cannot open the file. */

import { closeSync, openSync, readSync, statSync, writeSync } from 'node:fs';
import { APPLICATION_ID, BACKUP_SCHEMA_COOKIE } from '../../database/identity.ts';

/** The first bytes of every SQLite file. */
const MAGIC_STRING = 'SQLite format 3\0';

const HEADER_BYTES = 100;

/** The byte offset of each field, from SQLite's file format. */
const OFFSETS = { pageSize: 16, writeVersion: 18, schemaCookie: 40, applicationId: 68 };

/** The value of `writeVersion` in a database that has a write-ahead log. */
const WAL_WRITE_VERSION = 2;

/** What the header of an SQLite file says about it. */
export interface SqliteHeader {
  pageSize: number;
  /** Whether the file uses a write-ahead log, as a site's database does and a backup does not. */
  usesWriteAheadLog: boolean;
  /** Whether the file is a backup that must end in a checksum. */
  hasChecksum: boolean;
  /** Whether another program has marked the file with its `application_id`. */
  isForeign: boolean;
}

/**
 * Returns the header of the file at `path`, or undefined unless it is a regular file with an SQLite header. Closing
 * any descriptor releases the process's locks on a file, so this process must have no connection to it.
 */
export function readSqliteHeader(path: string): SqliteHeader | undefined {
  if (!statSync(path).isFile()) return undefined;
  const header = Buffer.alloc(HEADER_BYTES);
  const descriptor = openSync(path, 'r');
  const byteCount = readSync(descriptor, header);
  closeSync(descriptor);
  if (byteCount < HEADER_BYTES || !header.toString('latin1').startsWith(MAGIC_STRING)) return undefined;
  const usesWriteAheadLog = header[OFFSETS.writeVersion] === WAL_WRITE_VERSION;
  const pageSizeField = header.readUInt16BE(OFFSETS.pageSize);
  return {
    pageSize: pageSizeField === 1 ? 65_536 : pageSizeField,
    usesWriteAheadLog,
    hasChecksum: !usesWriteAheadLog && header.readUInt32BE(OFFSETS.schemaCookie) === BACKUP_SCHEMA_COOKIE,
    isForeign: ![0, APPLICATION_ID].includes(header.readUInt32BE(OFFSETS.applicationId)),
  };
}

/** Writes to the header of the closed SQLite file at `path` that it is a Ninefour backup with a checksum. */
export function markAsBackup(path: string): void {
  const descriptor = openSync(path, 'r+');
  const writeField = (offset: number, value: number) => {
    const field = Buffer.alloc(4);
    field.writeUInt32BE(value);
    writeSync(descriptor, field, 0, field.length, offset);
  };
  try {
    writeField(OFFSETS.applicationId, APPLICATION_ID);
    writeField(OFFSETS.schemaCookie, BACKUP_SCHEMA_COOKIE);
  } finally {
    closeSync(descriptor);
  }
}
