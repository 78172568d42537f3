import { sql } from 'kysely';
import type { PracticeState, PracticeStats } from '../../sudoku/coach/exercise.ts';
import type { Database, Queries } from '../database/database.ts';
import { parseJson, serializeJson } from '../formats/codec.ts';
import { exerciseCodec } from '../formats/exercise.ts';
import { lockPlayer, markPlayed } from './players.ts';
import { ROW_OVERHEAD_BYTES, type StorageQuota } from './quota.ts';

const selectByPlayer = (queries: Queries, playerId: string) =>
  queries.selectFrom('practice').where('player', '=', playerId);

const toPracticeStats = (row: Record<'tried' | 'solved' | 'streak' | 'learnt', number>): PracticeStats => ({
  tried: row.tried,
  solved: row.solved,
  streak: row.streak,
  isLearnt: row.learnt === 1,
});

/** Returns the practice state of `playerId` for `technique`. `queries` may be a transaction. */
async function findPracticeState(
  queries: Queries,
  playerId: string,
  technique: string,
): Promise<PracticeState | undefined> {
  const row = await selectByPlayer(queries, playerId)
    .where('technique', '=', technique)
    .select(['tried', 'solved', 'streak', 'learnt', 'exercise'])
    .executeTakeFirst();
  return row && { ...toPracticeStats(row), exercise: parseJson(exerciseCodec, row.exercise) };
}

/** Builds the expression for the greater of the stored and the inserted value of `column` in an upsert. */
function selectGreaterValue(column: 'streak' | 'learnt') {
  const [storedValue, insertedValue] = [sql.ref(`practice.${column}`), sql.ref(`excluded.${column}`)];
  return sql<number>`case when ${insertedValue} > ${storedValue} then ${insertedValue} else ${storedValue} end`;
}

/** Each player's practice statistics and current exercise for each solving technique. */
export class PracticeRepository {
  readonly #database: Database;
  readonly #quota: StorageQuota;

  constructor(database: Database, quota: StorageQuota) {
    this.#quota = quota;
    this.#database = database;
  }

  /** Returns the practice state of `playerId` for `technique`, or undefined if no exercise has been generated. */
  find(playerId: string, technique: string): Promise<PracticeState | undefined> {
    return findPracticeState(this.#database.reader, playerId, technique);
  }

  /**
   * Returns the statistics of each technique that `playerId` has tried. They contain no solution, so they are safe
   * to display or export.
   */
  async getStatsByTechnique(playerId: string): Promise<Partial<Record<string, PracticeStats>>> {
    const rows = await selectByPlayer(this.#database.reader, playerId)
      .where('tried', '>', 0)
      .select(['technique', 'tried', 'solved', 'streak', 'learnt'])
      .orderBy('technique')
      .execute();
    return Object.fromEntries(rows.map((row) => [row.technique, toPracticeStats(row)]));
  }

  /**
   * Replaces the practice state of `playerId` for `technique` with the result of `computeState`, and returns it.
   * Locks the player, so that concurrent updates are serialized.
   */
  update(
    playerId: string,
    technique: string,
    computeState: (oldState?: PracticeState) => PracticeState,
  ): Promise<PracticeState> {
    return this.#quota.runTransaction(this.#database, async (queries, quota) => {
      await lockPlayer(queries, playerId);
      const oldState = await findPracticeState(queries, playerId, technique);
      const newState = computeState(oldState);
      const values = {
        tried: newState.tried,
        solved: newState.solved,
        streak: newState.streak,
        learnt: Number(newState.isLearnt),
        exercise: serializeJson(exerciseCodec, newState.exercise),
      };
      using charge = quota.chargePlayer(playerId, oldState ? 0 : ROW_OVERHEAD_BYTES + values.exercise.length);
      await queries
        .insertInto('practice')
        .values({ player: playerId, technique, ...values })
        .onConflict((conflict) => conflict.columns(['player', 'technique']).doUpdateSet(values))
        .execute();
      charge.confirm();
      if (newState.tried && !oldState?.tried) await markPlayed(queries, playerId);
      return newState;
    });
  }

  /**
   * Moves the practice states of the player `sourceId` to `targetId`. Must run in a transaction that has locked
   * both. If both have practised a technique, sums the counts and keeps the longer streak and the target's
   * exercise. The technique is learnt if either player has learnt it.
   */
  merge(sourceId: string, targetId: string): Promise<void> {
    return this.#database.runTransaction(async (queries) => {
      const rows = await queries
        .deleteFrom('practice')
        .where('player', '=', sourceId)
        .returningAll()
        .execute();
      if (!rows.length) return;
      await queries
        .insertInto('practice')
        .values(rows.map((row) => ({ ...row, player: targetId })))
        .onConflict((conflict) =>
          conflict.columns(['player', 'technique']).doUpdateSet((builder) => ({
            tried: builder('practice.tried', '+', builder.ref('excluded.tried')),
            solved: builder('practice.solved', '+', builder.ref('excluded.solved')),
            streak: selectGreaterValue('streak'),
            learnt: selectGreaterValue('learnt'),
          })),
        )
        .execute();
    });
  }
}
