/** The storage layer's error classes, and predicates that distinguish expected database errors from defects. */

/** Returns the `code` of `error`, or of its cause if it has none. */
function getErrorCode(error: unknown): string {
  if (!(error instanceof Error)) return '';
  return 'code' in error ? String(error.code) : getErrorCode(error.cause);
}

/** SQLite's primary result codes, which are the low byte of its extended result codes. */
const SQLITE_RESULT_CODES = {
  BUSY: 5,
  LOCKED: 6,
  NOMEM: 7,
  READONLY: 8,
  IOERR: 10,
  CORRUPT: 11,
  FULL: 13,
  CANTOPEN: 14,
  PROTOCOL: 15,
  NOTADB: 26,
};

/** The extended result code `SQLITE_CONSTRAINT_FOREIGNKEY`. */
const SQLITE_FOREIGN_KEY_CODE = 787;

/** Returns the extended SQLite result code of `error`, or 0 if SQLite did not raise it. */
const getSqliteCode = (error: unknown): number =>
  error instanceof Error && 'errcode' in error ? Number(error.errcode) : 0;

/** Returns whether `error` has one of the primary SQLite result codes in `names`. */
const hasSqliteCode = (error: unknown, ...names: (keyof typeof SQLITE_RESULT_CODES)[]): boolean =>
  names.some((name) => SQLITE_RESULT_CODES[name] === (getSqliteCode(error) & 0xff));

/**
 * Matches PostgreSQL's SQLSTATE classes for connection (08), authorization (28), rollback such as a deadlock (40),
 * resources (53), shutdown or timeout (57) and system errors (58). Also matches four single codes: lock not
 * available (55P03), object not in prerequisite state (55000), read-only transaction (25006) and unknown database
 * (3D000).
 */
const POSTGRES_OUTAGE_CODES = /^((08|28|40|53|57|58)\w{3}|55P03|55000|25006|3D000)$/;

/** Matches Node's codes for a failed connection or DNS lookup. */
const NETWORK_OUTAGE_CODES = /^(ECONN\w+|EPIPE|ETIMEDOUT|E(HOST|NET)UNREACH|ENOTFOUND|EAI_AGAIN)$/;

/**
 * Matches the messages of `pg` errors that their code cannot identify. They have no code or, for a missing Unix
 * socket, the same `ENOENT` as any missing file.
 */
const PG_CLIENT_OUTAGE_MESSAGES =
  /^(connect ENOENT|Connection terminated|Query read timeout|timeout exceeded when trying to connect|Client (has|was))/;

/** Returns whether `error` means that another process holds SQLite's lock. */
export const isSqliteBusyError = (error: unknown): boolean => hasSqliteCode(error, 'BUSY');

/** Returns whether `error` means that PostgreSQL rolled back a transaction to resolve a deadlock. */
export const isDeadlockError = (error: unknown): boolean => getErrorCode(error) === '40P01';

/** Returns whether `error` means that the server's TLS certificate could not be verified. */
export const isCertificateError = (error: unknown): boolean =>
  /SELF_SIGNED|^UNABLE_TO_(VERIFY|GET_ISSUER)|^ERR_TLS_CERT_ALTNAME/.test(getErrorCode(error));

/** Thrown instead of a write if the database is no longer the one that this process opened. */
export class DatabaseReplacedError extends Error {
  constructor() {
    super(
      'The database has been deleted, replaced or upgraded since this server started. Restart the server.',
    );
  }
}

/** Returns whether `error` is SQLite's generic I/O error, which it also raises if a full disk has no room for `-shm`. */
export const isSqliteIoError = (error: unknown): boolean => hasSqliteCode(error, 'IOERR');

/** Returns whether `error` means that SQLite could not create or extend a file. */
export const isSqliteFileError = (error: unknown): boolean =>
  hasSqliteCode(error, 'READONLY', 'IOERR', 'FULL', 'CANTOPEN');

/** Returns whether `error` means that the database is unreachable, locked, full or replaced. */
export const isOutageError = (error: unknown): boolean =>
  error instanceof DatabaseReplacedError ||
  isSqliteFileError(error) ||
  hasSqliteCode(error, 'BUSY', 'LOCKED', 'NOMEM', 'PROTOCOL') ||
  [POSTGRES_OUTAGE_CODES, NETWORK_OUTAGE_CODES].some((pattern) => pattern.test(getErrorCode(error))) ||
  (error instanceof Error && PG_CLIENT_OUTAGE_MESSAGES.test(error.message));

/** Returns whether `error` means that the database's files are corrupt. */
export const isCorruptionError = (error: unknown): boolean =>
  hasSqliteCode(error, 'CORRUPT', 'NOTADB') || /^XX00[12]$/.test(getErrorCode(error));

/** Thrown when another request has written a row since this request read it. This request's write had no effect. */
export class WriteConflictError extends Error {}

/**
 * What a storage quota applies to: one player, or one IP address. At an IP address, requests without any of the site's
 * cookies count as `visitors` and all others as `address`, since each of the former can create a player.
 */
export type QuotaScope = 'address' | 'visitors' | 'player';

/** Thrown instead of a write that would exceed the quota of `scope`. */
export class StorageQuotaError extends Error {
  readonly scope: QuotaScope;

  constructor(scope: QuotaScope) {
    super(`The write exceeds the daily storage quota of scope "${scope}".`);
    this.scope = scope;
  }
}

/** Thrown by a transaction whose player has been deleted. */
export class PlayerDeletedError extends Error {}

/** Returns whether `error` means that a row's player has been deleted. A foreign key violation counts as that. */
export const isPlayerDeletedError = (error: unknown): boolean =>
  error instanceof PlayerDeletedError ||
  getSqliteCode(error) === SQLITE_FOREIGN_KEY_CODE ||
  getErrorCode(error) === '23503';
