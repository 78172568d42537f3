import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import type { Clock } from '../core/dates.ts';
import type { Database, SchemaPreparer, Writer } from './database/database.ts';
import { isPostgresUrl, redactDatabaseUrl, toSetupError } from './database/database-url.ts';
import { createGameSwapper } from './database/game-swap.ts';
import { createKyselyRowFinder } from './database/prepared-queries.ts';
import { deleteExpiredRows } from './maintenance/expiry.ts';
import { probeDatabase } from './maintenance/health-probe.ts';
import { assertLatestSchema, migrateSchema, NO_DATABASE_MESSAGE } from './migrations/migrate.ts';
import { ChallengeRepository } from './repositories/challenges.ts';
import { DailyRepository } from './repositories/dailies.ts';
import { GameRepository } from './repositories/games.ts';
import { KeyRepository } from './repositories/keys.ts';
import { LinkCodeRepository } from './repositories/link-codes.ts';
import { ParticipantRepository } from './repositories/participants.ts';
import { PlayerStats } from './repositories/player-stats.ts';
import { PlayerRepository } from './repositories/players.ts';
import { PracticeRepository } from './repositories/practice.ts';
import { StorageQuota } from './repositories/quota.ts';
import { ScoreRepository } from './repositories/scores.ts';
import { SessionRepository } from './repositories/sessions.ts';
import { UptimeCounter } from './repositories/uptime.ts';

/** The entry point to all persistent data: the repositories, transactions and maintenance tasks of one database. */
export class Storage {
  readonly games: GameRepository;
  readonly dailies: DailyRepository;
  readonly challenges: ChallengeRepository;
  readonly participants: ParticipantRepository;
  readonly scores: ScoreRepository;
  readonly players: PlayerRepository;
  readonly practice: PracticeRepository;
  readonly sessions: SessionRepository;
  readonly keys: KeyRepository;
  readonly linkCodes: LinkCodeRepository;
  readonly uptime: UptimeCounter;
  readonly quota: StorageQuota;
  readonly #database: Database;
  readonly #now: Clock;

  constructor(database: Database, now: Clock, quota = new StorageQuota()) {
    this.games = new GameRepository(database, now, quota);
    this.dailies = new DailyRepository(database);
    this.challenges = new ChallengeRepository(database, now);
    this.participants = new ParticipantRepository(database, now);
    this.scores = new ScoreRepository(database);
    this.players = new PlayerRepository(database, now);
    this.practice = new PracticeRepository(database, quota);
    this.sessions = new SessionRepository(database);
    this.keys = new KeyRepository(database);
    this.linkCodes = new LinkCodeRepository(database, now);
    this.uptime = new UptimeCounter(database);
    this.quota = quota;
    this.#database = database;
    this.#now = now;
  }

  /** Returns the queries that aggregate the games of `playerId`. */
  getPlayerStats(playerId: string): PlayerStats {
    return new PlayerStats(this.#database, playerId);
  }

  /**
   * Runs `callback` in one transaction. `callback` must use only the `Storage` that it receives, and must await
   * nothing else, because the transaction holds locks.
   */
  runTransaction<Result>(callback: (storage: Storage) => Promise<Result>): Promise<Result> {
    return this.quota.runTransaction(this.#database, (transaction, quota) => {
      const runWrite: Writer = (writeCallback) => writeCallback(transaction);
      return callback(
        new Storage(
          {
            reader: transaction,
            findRow: createKyselyRowFinder(transaction),
            swapGame: createGameSwapper(runWrite),
            runWrite,
            runTransaction: runWrite,
            reclaimFreePages: this.#database.reclaimFreePages,
          },
          this.#now,
          quota,
        ),
      );
    });
  }

  /** Returns the secret that signs cookies. The first server to call this generates and stores a random secret. */
  async getOrCreateSessionSecret(): Promise<string> {
    // Read before writing, so that a server can start while the database is locked or full.
    const row = await this.#database.reader
      .selectFrom('settings')
      .select('value')
      .where('name', '=', 'session-secret')
      .executeTakeFirst();
    if (row) return row.value;
    const { value } = await this.#database.runWrite((queries) =>
      queries
        .insertInto('settings')
        .values({ name: 'session-secret', value: randomBytes(32).toString('base64url') })
        // If another server has just stored a secret, this no-op update makes `returning` yield that secret.
        .onConflict((conflict) => conflict.column('name').doUpdateSet({ name: 'session-secret' }))
        .returning('value')
        .executeTakeFirstOrThrow(),
    );
    return value;
  }

  /** Throws unless games can be read and a move could be saved now. */
  probeHealth(): Promise<void> {
    return probeDatabase(this.#database);
  }

  /** Deletes the expired rows and returns their count. Stops early if `signal` is aborted. */
  deleteExpiredRows(signal?: AbortSignal): Promise<number> {
    return deleteExpiredRows(this.#database, this.#now(), signal);
  }

  /** Closes the database. */
  close(): Promise<void> {
    return this.#database.reader.destroy();
  }
}

/** Opens the database at `url`, a `DATABASE_URL`. Creates it if it is missing, and migrates its schema. */
export const openStorage = (url: string, now: Clock = Date.now): Promise<Storage> =>
  connectStorage(url, migrateSchema, now);

/** Opens the database at `url` without creating or migrating it, since an older release may still be serving it. */
export async function openExistingStorage(url: string): Promise<Storage> {
  if (!isPostgresUrl(url) && !existsSync(url)) throw toOpenError(url, new Error(NO_DATABASE_MESSAGE));
  return connectStorage(url, assertLatestSchema, Date.now);
}

/** Opens the database at `url` with `prepareSchema`. Loads only the engine that `url` names. */
async function connectStorage(url: string, prepareSchema: SchemaPreparer, now: Clock): Promise<Storage> {
  try {
    const database = isPostgresUrl(url)
      ? await (await import('./database/postgres.ts')).openPostgres(url, prepareSchema)
      : await (await import('./database/sqlite.ts')).openSqlite(url, prepareSchema);
    return new Storage(database, now);
  } catch (error) {
    throw toOpenError(url, error);
  }
}

/** Converts `error`, from opening the database at `url`, to a one-line `SetupError`. */
const toOpenError = (url: string, error: unknown) =>
  toSetupError(`Cannot open DATABASE_URL (${redactDatabaseUrl(url)})`, error);
