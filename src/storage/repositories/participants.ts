/** Queries on the `entries` table, which holds the participants in challenges. No query here reads a game's state. */

import type { Clock } from '../../core/dates.ts';
import type { Database, Queries } from '../database/database.ts';
import { prepareLookup, prepareQuery } from '../database/prepared-queries.ts';
import { parseJson } from '../formats/codec.ts';
import { type GameProgress, progressCodec } from '../formats/progress.ts';
import type { GameStatus } from './game-record.ts';
import { compareAttempts, markAsDuplicate } from './merge-games.ts';

/** A player in a challenge, with the status of their game. */
export interface Participant {
  challengeCode: string;
  playerId: string;
  gameId: string;
  /** The position in the order of joining, from 1. It is never reused, so it distinguishes equal names. */
  number: number;
  name: string;
  joinedAt: number;
  /** Whether the participant is hidden from the standings. The row is kept so that the player cannot join again. */
  isRemoved: boolean;
  /** `status`, `result` and `raceTimeMs` are those of the game's summary. */
  status: GameStatus;
  result: number | null;
  raceTimeMs: number | null;
  /** The timestamp at which the server saved the winning move. */
  wonAt: number | null;
  progress: GameProgress;
}

/** Builds a query for participants, with the columns of their games that give their status and progress. */
const selectParticipants = (queries: Queries) =>
  queries
    .selectFrom('entries')
    .innerJoin('games', 'games.id', 'entries.game')
    .selectAll('entries')
    .select(['status', 'result', 'race_time_ms', 'ended_at', 'progress']);

const queryByChallenge = prepareQuery((queries, code: string) =>
  selectParticipants(queries).where('challenge', '=', code).orderBy('number'),
);

const lookupByPlayer = prepareLookup((queries, code: string, playerId: string) =>
  selectParticipants(queries).where('challenge', '=', code).where('entries.player', '=', playerId),
);

const lookupByGame = prepareLookup((queries, gameId: string) =>
  selectParticipants(queries).where('game', '=', gameId),
);

type ParticipantRow = Awaited<ReturnType<typeof queryByChallenge>>['rows'][number];

const toParticipant = (row: ParticipantRow): Participant => ({
  challengeCode: row.challenge,
  playerId: row.player,
  gameId: row.game,
  number: row.number,
  name: row.name,
  joinedAt: row.joined_at,
  isRemoved: row.removed === 1,
  status: row.status as GameStatus,
  result: row.result,
  raceTimeMs: row.race_time_ms,
  wonAt: row.status === 'won' ? row.ended_at : null,
  progress: parseJson(progressCodec, row.progress),
});

/** The stored participants. A player participates in a challenge at most once. */
export class ParticipantRepository {
  readonly #database: Database;
  readonly #now: Clock;

  constructor(database: Database, now: Clock) {
    this.#database = database;
    this.#now = now;
  }

  /** Lists the participants in the challenge with `code` in order of joining, including removed participants. */
  async listByChallenge(code: string): Promise<Participant[]> {
    return (await queryByChallenge(this.#database.reader, code)).rows.map(toParticipant);
  }

  /** Lists the participant records of `playerId` in all challenges, earliest first. */
  async listByPlayer(playerId: string): Promise<Participant[]> {
    const query = selectParticipants(this.#database.reader).where('entries.player', '=', playerId);
    return (await query.orderBy('joined_at').execute()).map(toParticipant);
  }

  /** Returns the participant record of `playerId` in the challenge with `code`. */
  async findByPlayer(code: string, playerId: string): Promise<Participant | undefined> {
    const row = await lookupByPlayer(this.#database, code, playerId);
    return row && toParticipant(row);
  }

  /** Returns the participant with `number` in the challenge with `code`. */
  async findByNumber(code: string, number: number): Promise<Participant | undefined> {
    const query = selectParticipants(this.#database.reader)
      .where('challenge', '=', code)
      .where('number', '=', number);
    return (await query.execute()).map(toParticipant)[0];
  }

  /** Returns the participant who plays `gameId`, or undefined if there is none, as when the challenge is deleted. */
  async findByGame(gameId: string): Promise<Participant | undefined> {
    const row = await lookupByGame(this.#database, gameId);
    return row && toParticipant(row);
  }

  /** Counts the participants in the challenge with `code`, excluding removed participants. */
  async countActive(code: string): Promise<number> {
    const { count } = await this.#database.reader
      .selectFrom('entries')
      .select(({ fn }) => fn.countAll<number>().as('count'))
      .where('challenge', '=', code)
      .where('removed', '=', 0)
      .executeTakeFirstOrThrow();
    return count;
  }

  /** Inserts `participant` with the next number and the current time. The caller must hold the challenge's lock. */
  async insert(
    participant: Pick<Participant, 'challengeCode' | 'playerId' | 'gameId' | 'name'>,
  ): Promise<void> {
    await this.#database.runTransaction(async (queries) => {
      const { joined } = await queries
        .updateTable('challenges')
        .set((builder) => ({ joined: builder('joined', '+', 1) }))
        .where('id', '=', participant.challengeCode)
        .returning('joined')
        .executeTakeFirstOrThrow();
      await queries
        .insertInto('entries')
        .values({
          challenge: participant.challengeCode,
          player: participant.playerId,
          game: participant.gameId,
          name: participant.name,
          number: joined,
          joined_at: this.#now(),
        })
        .execute();
    });
  }

  /** Removes a participant from the standings or, if `isRemoved` is false, restores the participant. */
  async setRemoved({ gameId }: Participant, isRemoved: boolean): Promise<void> {
    await this.#database.runWrite((queries) =>
      queries
        .updateTable('entries')
        .set({ removed: Number(isRemoved) })
        .where('game', '=', gameId)
        .execute(),
    );
  }

  /**
   * Moves the participant records of the player `sourceId` to `targetId`. Call this after merging their challenges.
   * If both joined a challenge, only the record whose attempt counts is kept. Neither is kept if the merged player owns the
   * challenge and knows its answer. The game of a deleted record is marked as a duplicate.
   */
  merge(sourceId: string, targetId: string): Promise<void> {
    return this.#database.runTransaction(async (queries) => {
      const rows = await queries
        .selectFrom('entries')
        .innerJoin('challenges', 'challenges.id', 'entries.challenge')
        .innerJoin('games', 'games.id', 'entries.game')
        // An attempt at a challenge begins on joining.
        .select(['game', 'challenge', 'owner', 'owner_knows_answer', 'ended_at', 'joined_at as begun_at'])
        .where('entries.player', 'in', [sourceId, targetId])
        .orderBy('number')
        .execute();
      const seenChallenges = new Set<string>();
      for (const { game: gameId, challenge, owner, owner_knows_answer } of rows.sort(compareAttempts)) {
        const isKept = !seenChallenges.has(challenge) && !(owner === targetId && owner_knows_answer);
        seenChallenges.add(challenge);
        if (isKept) continue;
        await queries.deleteFrom('entries').where('game', '=', gameId).execute();
        await markAsDuplicate(queries, gameId, true);
      }
      await queries.updateTable('entries').set({ player: targetId }).where('player', '=', sourceId).execute();
    });
  }
}
