/**
 * A backup's checksum. The file ends in a line with the SHA-256 hash of all the bytes before it. SQLite ignores that
 * line, because it follows the last page. The header says that the line must be there, so no truncation can remove it
 * unnoticed.
 */

import { createHash } from 'node:crypto';
import { appendFileSync, createReadStream, statSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { markAsBackup } from './sqlite-header.ts';

/** Returns the last line of a backup whose other bytes have the hexadecimal SHA-256 `hash`. */
const formatTrailer = (hash: string): string => `\nninefour sha256 ${hash}\n`;

const TRAILER_BYTES = formatTrailer('0'.repeat(64)).length;

/** Returns the trailer for the first `byteCount` bytes of the file at `path`. */
async function computeTrailer(path: string, byteCount: number): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path, { end: byteCount - 1 })) hash.update(chunk);
  return formatTrailer(hash.digest('hex'));
}

/** Marks the closed SQLite file at `path` as a backup, and appends its checksum. */
export async function appendChecksum(path: string): Promise<void> {
  markAsBackup(path);
  appendFileSync(path, await computeTrailer(path, statSync(path).size));
}

/** Throws unless the file at `path`, which has a complete SQLite header, ends in the checksum of its other bytes. */
export async function verifyChecksum(path: string): Promise<void> {
  const byteCount = statSync(path).size - TRAILER_BYTES;
  const storedTrailer = await text(createReadStream(path, { start: byteCount }));
  if (storedTrailer !== (await computeTrailer(path, byteCount)))
    throw new Error('the file is damaged (it is truncated, or does not match its checksum)');
}
