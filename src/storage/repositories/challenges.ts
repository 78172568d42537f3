/**
 * Queries on the `challenges` table. A challenge stores one setup, which each participant plays in their own game.
 */

import type { Selectable } from 'kysely';
import { type Clock, DAY_MS } from '../../core/dates.ts';
import type { Database } from '../database/database.ts';
import { prepareLookup } from '../database/prepared-queries.ts';
import type { Schema } from '../database/schema.ts';
import { parseJson, serializeJson } from '../formats/codec.ts';
import { getSetupCodec } from '../formats/game-types.ts';
import { type WinResult, winResultCodec } from '../formats/win-result.ts';
import type { GameOrigin } from './game-record.ts';
import { UPTIME_MS_SQL } from './uptime.ts';

/**
 * How long a challenge is kept: a school term. Nicknames may be children's, so they are kept no longer than needed.
 */
export const CHALLENGE_LIFETIME_MS = 90 * DAY_MS;

/** A challenge, as read from the database. */
export interface Challenge<Setup = unknown> {
  /** The challenge's id, which is also the secret that a player needs to join. */
  code: string;
  ownerId: string;
  /** The game type of every participant's game. The next four members also apply to all those games. */
  typeName: string;
  origin: GameOrigin;
  allowsHelp: boolean;
  category: string;
  setup: Setup;
  /** Whether the owner chose the secret or has played the puzzle, and so cannot participate. */
  ownerKnowsAnswer: boolean;
  /** The owner's own win, which the participants try to beat. */
  resultToBeat: WinResult | null;
  /** The nickname under which the results table shows `resultToBeat`, if the owner gave one. */
  ownerName: string | null;
  /** Whether the challenge rejects new participants. Existing participants may still finish. */
  isClosed: boolean;
  /** The number of players who have ever joined. */
  joinCount: number;
  createdAt: number;
}

/**
 * Returns whether a challenge's lifetime has passed by the calendar, which hides it. Deleting it also waits for the
 * site's uptime, so a system date that was wrong for a while loses nothing.
 */
export const isChallengeExpired = ({ createdAt }: Challenge, now: number): boolean =>
  now >= createdAt + CHALLENGE_LIFETIME_MS;

const lookupByCode = prepareLookup((queries, code: string) =>
  queries.selectFrom('challenges').selectAll().where('id', '=', code),
);

const toChallenge = (row: Selectable<Schema['challenges']>): Challenge => ({
  code: row.id,
  ownerId: row.owner,
  typeName: row.kind,
  origin: row.origin as GameOrigin,
  allowsHelp: row.allows_help === 1,
  category: row.category,
  setup: parseJson(getSetupCodec(row.kind), row.setup),
  ownerKnowsAnswer: row.owner_knows_answer === 1,
  resultToBeat: row.result_to_beat === null ? null : parseJson(winResultCodec, row.result_to_beat),
  ownerName: row.owner_name,
  isClosed: row.closed === 1,
  joinCount: row.joined,
  createdAt: row.created_at,
});

/**
 * The stored challenges. Deleting a challenge or its owner deletes its participant rows, but not other players'
 * games.
 */
export class ChallengeRepository {
  readonly #database: Database;
  readonly #now: Clock;

  constructor(database: Database, now: Clock) {
    this.#database = database;
    this.#now = now;
  }

  /** Returns the challenge with `code`, unless it has expired. */
  async findByCode(code: string): Promise<Challenge | undefined> {
    return this.#toUnexpiredChallenge(await lookupByCode(this.#database, code));
  }

  /** Returns the unexpired challenge in which `ownerId` has set their own win of `setup` as the result to beat. */
  async findByOwnerWin(ownerId: string, typeName: string, setup: unknown): Promise<Challenge | undefined> {
    const query = this.#database.reader
      .selectFrom('challenges')
      .selectAll()
      .where('owner', '=', ownerId)
      .where('setup', '=', serializeJson(getSetupCodec(typeName), setup))
      .where('result_to_beat', 'is not', null);
    return this.#toUnexpiredChallenge(await query.orderBy('created_at', 'desc').executeTakeFirst());
  }

  /**
   * Lists the challenges of `ownerId`, expired or not, newest first, each with the idempotency key of the form that
   * created it.
   */
  async listByOwner(ownerId: string): Promise<(Challenge & { idempotencyKey: string | null })[]> {
    const query = this.#database.reader.selectFrom('challenges').selectAll().where('owner', '=', ownerId);
    const rows = await query.orderBy('created_at', 'desc').execute();
    return rows.map((row) => ({ ...toChallenge(row), idempotencyKey: row.form_key }));
  }

  /** Inserts `challenge` unless its code is already in use, and returns whether it was inserted. */
  async tryInsert(
    challenge: Omit<Challenge, 'isClosed' | 'joinCount' | 'createdAt'>,
    idempotencyKey: string | null,
  ): Promise<boolean> {
    const { code, setup, ownerKnowsAnswer, resultToBeat } = challenge;
    const { numInsertedOrUpdatedRows } = await this.#database.runWrite((queries) =>
      queries
        .insertInto('challenges')
        .values({
          id: code,
          owner: challenge.ownerId,
          kind: challenge.typeName,
          origin: challenge.origin,
          allows_help: Number(challenge.allowsHelp),
          owner_name: challenge.ownerName,
          category: challenge.category,
          form_key: idempotencyKey,
          setup: serializeJson(getSetupCodec(challenge.typeName), setup),
          owner_knows_answer: Number(ownerKnowsAnswer),
          result_to_beat: resultToBeat && serializeJson(winResultCodec, resultToBeat),
          created_at: this.#now(),
          created_uptime: UPTIME_MS_SQL,
        })
        .onConflict((conflict) => conflict.column('id').doNothing())
        .executeTakeFirstOrThrow(),
    );
    return Boolean(numInsertedOrUpdatedRows);
  }

  /**
   * Locks the row of the challenge with `code` until the transaction ends, which serializes joining, closing and
   * deleting. Returns the challenge as it is once the lock is held.
   */
  async lock(code: string): Promise<Challenge | undefined> {
    const row = await this.#database.runWrite((queries) =>
      queries
        .updateTable('challenges')
        .set((builder) => ({ closed: builder.ref('closed') }))
        .where('id', '=', code)
        .returningAll()
        .executeTakeFirst(),
    );
    return row && toChallenge(row);
  }

  /** Closes the challenge with `code` to new participants. */
  async close(code: string): Promise<void> {
    await this.#database.runWrite((queries) =>
      queries.updateTable('challenges').set({ closed: 1 }).where('id', '=', code).execute(),
    );
  }

  /** Deletes the challenge with `code`, and returns whether it existed. */
  async delete(code: string): Promise<boolean> {
    const { numDeletedRows } = await this.#database.runWrite((queries) =>
      queries.deleteFrom('challenges').where('id', '=', code).executeTakeFirstOrThrow(),
    );
    return numDeletedRows > 0;
  }

  /** Moves the challenges of the player `sourceId` to `targetId`. Must run in a transaction that has locked both. */
  async merge(sourceId: string, targetId: string): Promise<void> {
    await this.#database.runWrite((queries) =>
      queries.updateTable('challenges').set({ owner: targetId }).where('owner', '=', sourceId).execute(),
    );
  }

  #toUnexpiredChallenge(row: Selectable<Schema['challenges']> | undefined): Challenge | undefined {
    const challenge = row && toChallenge(row);
    return challenge && !isChallengeExpired(challenge, this.#now()) ? challenge : undefined;
  }
}
