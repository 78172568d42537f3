/** Validates a `DATABASE_URL`, and formats it and its errors for messages without revealing its password. */

import { resolve } from 'node:path';
import { SetupError } from '../../core/setup-error.ts';
import { isCertificateError, isSqliteIoError } from './errors.ts';

/** Returns whether `url`, a `DATABASE_URL`, names a PostgreSQL server instead of a file. */
export const isPostgresUrl = (url: string): boolean => /^postgres(ql)?:\/\//i.test(url);

/**
 * Matches a connection string that would otherwise be taken for a file name: a URL with another scheme or with text
 * before it, `host=… password=…`, or `user:password@host`. A single letter before a colon is a Windows drive.
 */
const CONNECTION_STRING_PATTERN =
  /^(\w[\w+]+:|:memory:|\w+\s*=)|:\/\/|\b(password|pwd)\s*=|:[^/\\]*@|^postgres(ql)?\/\//i;

/** Returns `url` if it is a file path or a valid PostgreSQL URL. Throws `SetupError` otherwise. */
export function validateDatabaseUrl(url: string): string {
  const requirement = findUnmetRequirement(url);
  // The message omits `url`, which may contain a password.
  if (requirement) throw new SetupError(`DATABASE_URL must ${requirement}.`);
  return url;
}

/** Returns the requirement that `url` does not meet, if there is one. */
function findUnmetRequirement(url: string): string | undefined {
  if (/^["'`‘“<]|["'`’”>]$/.test(url))
    return 'not include quotes. Some environment files keep them as part of the value';
  if (/^(~|\$[\w{]|%\w+%)/.test(url)) return 'give the path in full: only a shell expands "~" or a variable';
  if (!isPostgresUrl(url))
    return CONNECTION_STRING_PATTERN.test(url) ? 'be a file path or a valid postgres:// URL' : undefined;
  const parsed = URL.parse(url);
  // An unescaped "/", "?" or "#" in a password ends the authority early. Parts of the password are then parsed as the
  // port or the path, which are printed. The "@" that follows the password reveals this.
  const queryKeys = parsed?.searchParams.keys().toArray();
  if (parsed && !`${parsed.pathname}${queryKeys}${parsed.hash}`.includes('@')) return undefined;
  return 'be a valid postgres:// URL. In a password, write "/" as %2F, "?" as %3F, "#" as %23 and "@" as %40';
}

/** Returns `url` in a form that is safe to print: an absolute file path, or a URL without credentials or query. */
export function redactDatabaseUrl(url: string): string {
  if (!isPostgresUrl(url)) return resolve(url);
  const { host, pathname } = new URL(url);
  return `postgres://${host}${pathname}`;
}

/**
 * Converts `error` to a one-line `SetupError` that gives `summary` (the operation that failed), the cause and, for
 * a certificate or I/O error, the remedy.
 */
export function toSetupError(summary: string, error: unknown): SetupError {
  if (error instanceof SetupError) return error;
  const { message, code } = error as NodeJS.ErrnoException;
  const fullMessage = `${summary}: ${message.split('\n')[0] || code}`;
  if (isCertificateError(error)) {
    return new SetupError(
      `${fullMessage}. Add sslrootcert=FILE to DATABASE_URL to trust the certificate, or set sslmode=no-verify to encrypt without checking it.`,
    );
  }
  return new SetupError(
    isSqliteIoError(error) ? `${fullMessage}. Check whether the disk is full.` : fullMessage,
  );
}
