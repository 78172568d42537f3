/** The SQLite implementation of `Database`. */

import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  mkdirSync,
  openSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { dirname, resolve } from 'node:path';
import { DatabaseSync, type SQLInputValue, type StatementSync } from 'node:sqlite';
import { setTimeout } from 'node:timers/promises';
import { CompiledQuery, Kysely, SqliteDialect, type SqliteStatement } from 'kysely';
import { SetupError } from '../../core/setup-error.ts';
import type { Database, Queries, SchemaPreparer, Writer } from './database.ts';
import { DatabaseReplacedError, isOutageError, isSqliteBusyError } from './errors.ts';
import { createGameSwapper } from './game-swap.ts';
import { createGroupCommitWriter } from './group-commit.ts';
import { assertNotBackup, FINGERPRINT_SQL } from './identity.ts';
import type { Schema } from './schema.ts';
import { createSqliteRowFinder } from './sqlite-lookups.ts';

/** How long opening a database waits for another process's lock. */
const STARTUP_LOCK_TIMEOUT_MS = 5000;
const STARTUP_LOCK_POLL_MS = 10;

/** The size to which the write-ahead log is truncated after a migration or a restore has enlarged it. */
const WAL_SIZE_LIMIT_BYTES = 8 * 1024 * 1024;

/**
 * The write-ahead log's page count that triggers a checkpoint. The default, 1,000, can block the server for 10 ms.
 */
const CHECKPOINT_PAGES = 400;

/** Holds the games of a few thousand active players. The default, 2 MB, holds those of about 200. */
const PAGE_CACHE_KB = 32 * 1024;

/** The number of free pages that one incremental vacuum releases, which takes about a millisecond. */
const VACUUM_STEP_PAGES = 32;

/** A connection to an SQLite file, with a Kysely instance on it. Foreign keys are off, as migrations require. */
export interface SqliteFile {
  connection: DatabaseSync;
  queries: Queries;
}

/** Lists the files of the database at `path`: the main file, the write-ahead log, its index and the journal. */
export const listDatabaseFiles = (path: string): string[] => [
  path,
  `${path}-wal`,
  `${path}-shm`,
  `${path}-journal`,
];

/** Connects to the SQLite file at `path` without modifying it. */
export function connectSqlite(path: string | URL, readOnly = false): SqliteFile {
  const options = { readOnly, timeout: STARTUP_LOCK_TIMEOUT_MS, enableForeignKeyConstraints: false };
  const connection = new DatabaseSync(path, options);
  // `secure_delete` overwrites deleted rows with zeros. Its `fast` mode would leave them in free pages, and is no
  // faster for a move. On macOS, only `fullfsync` flushes the drive's own cache.
  connection.exec('pragma secure_delete = on; pragma fullfsync = on');
  return { connection, queries: new Kysely<Schema>({ dialect: createDialect(connection) }) };
}

/**
 * Creates the database file at `path` if it is missing. Throws a `SetupError` that names any read-only part of it.
 */
export function ensureDatabaseWritable(path: string): void {
  if (!existsSync(path)) {
    // The database contains the session secret, so only its owner may access it.
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    closeSync(openSync(path, 'a', 0o600));
  }
  // SQLite would silently open an unwritable database as read-only, and every move would then fail.
  for (const file of [...listDatabaseFiles(path), dirname(path)].filter(existsSync)) {
    try {
      accessSync(file, constants.W_OK);
    } catch {
      throw new SetupError(`This user cannot write to ${resolve(file)}, which DATABASE_URL needs.`);
    }
  }
}

/** Opens the SQLite file at `path` for serving requests. Creates the file if necessary, and runs `prepareSchema`. */
export async function openSqlite(path: string, prepareSchema: SchemaPreparer): Promise<Database> {
  ensureDatabaseWritable(path);
  const { connection, queries: reader } = connectSqlite(path);
  const readPragma = (name: string): number => Number(connection.prepare(`pragma ${name}`).get()?.[name]);
  let runWrite: Writer;
  try {
    await assertNotBackup(reader);
    // Sync at every commit, so that a move is durable before its response is sent.
    connection.exec('pragma synchronous = full');
    const isUpgraded = await prepareSchema(reader, 'sqlite');
    if (isUpgraded || !readPragma('auto_vacuum')) rebuildFile(connection);
    await enableWriteAheadLog(connection);
    connection.exec(`pragma foreign_keys = on; pragma journal_size_limit = ${WAL_SIZE_LIMIT_BYTES}`);
    connection.exec(`pragma wal_autocheckpoint = ${CHECKPOINT_PAGES}; pragma cache_size = -${PAGE_CACHE_KB}`);
    runWrite = createGroupCommitWriter(reader, createReplacementCheck(connection, path));
    // SQLite's own wait for a lock would block every request, so disable it. The group commit writer waits instead.
    connection.exec('pragma busy_timeout = 0');
  } catch (error) {
    connection.close();
    throw error;
  }
  const reclaimFreePages = () =>
    runWrite(async () => {
      const freePageCount = readPragma('freelist_count');
      connection.exec(`pragma incremental_vacuum(${VACUUM_STEP_PAGES})`);
      return readPragma('freelist_count') < freePageCount;
    });
  return {
    reader,
    findRow: createSqliteRowFinder(connection, reader),
    swapGame: createGameSwapper(runWrite),
    runWrite,
    runTransaction: runWrite,
    reclaimFreePages,
  };
}

/**
 * Returns a function that throws `DatabaseReplacedError` once the database at `path` is not the one that `connection`
 * has now. SQLite itself would keep committing to a deleted file, and those commits would be lost at the next start.
 */
function createReplacementCheck(connection: DatabaseSync, path: string): () => void {
  const [mainPath, walPath] = listDatabaseFiles(realpathSync(path));
  const getInode = (file: string) => statSync(file, { throwIfNoEntry: false })?.ino;
  const statement = connection.prepare(FINGERPRINT_SQL);
  const readFingerprint = () => `${statement.get()?.fingerprint}:${getInode(mainPath)}:${getInode(walPath)}`;
  const expectedFingerprint = readFingerprint();
  return () => {
    if (readFingerprint() !== expectedFingerprint) throw new DatabaseReplacedError();
  };
}

/**
 * Rewrites the file, which enables incremental vacuum and erases the rows that an older release deleted without
 * overwriting them. Does nothing if the disk is too full.
 */
function rebuildFile(connection: DatabaseSync): void {
  try {
    connection.exec('pragma auto_vacuum = incremental; vacuum');
  } catch (error) {
    if (!isOutageError(error)) throw error;
  }
}

/**
 * Switches to write-ahead logging. Polls for the lock, because SQLite's busy timeout does not apply to this change.
 */
async function enableWriteAheadLog(connection: DatabaseSync): Promise<void> {
  const deadline = performance.now() + STARTUP_LOCK_TIMEOUT_MS;
  for (;;) {
    try {
      // The first read builds the log's index. Do it here, because another starting server may hold the lock for
      // that.
      connection.exec('pragma journal_mode = wal; pragma schema_version');
      return;
    } catch (error) {
      if (!isSqliteBusyError(error) || performance.now() > deadline) throw error;
      await setTimeout(STARTUP_LOCK_POLL_MS);
    }
  }
}

/** Adapts a `node:sqlite` statement to the interface that Kysely expects. */
const toKyselyStatement = (statement: StatementSync): SqliteStatement => ({
  reader: statement.columns().length > 0,
  all: (values) => statement.all(...(values as SQLInputValue[])),
  run: (values) => statement.run(...(values as SQLInputValue[])),
  iterate: (values) => statement.iterate(...(values as SQLInputValue[])),
});

/** Returns a Kysely dialect that runs its queries on `connection` and caches their prepared statements. */
function createDialect(connection: DatabaseSync): SqliteDialect {
  // Values are bound as parameters, so the cache has no more entries than the source code has queries.
  const statementsBySql = new Map<string, SqliteStatement>();
  const prepareStatement = (text: string) =>
    statementsBySql.getOrInsertComputed(text, () => toKyselyStatement(connection.prepare(text)));

  return new (class extends SqliteDialect {
    /**
     * Returns a driver whose transactions take the write lock when they begin. Every transaction here writes, and
     * taking the lock first means that none can fail partway because the database is busy.
     */
    override createDriver() {
      const driver = super.createDriver();
      driver.beginTransaction = async (kyselyConnection) =>
        void (await kyselyConnection.executeQuery(CompiledQuery.raw('begin immediate')));
      // SQLite rolls back by itself when a commit finds the disk full. A second rollback's error would hide that
      // cause.
      driver.rollbackTransaction = async () => void (connection.isTransaction && connection.exec('rollback'));
      return driver;
    }
  })({ database: { prepare: prepareStatement, close: () => connection.close() } });
}
