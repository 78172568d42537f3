/** Compare-and-swap on the unindexed columns of a game, which are the only columns that most moves change. */

import type { GameSwap, GameSwapper, Queries, Writer } from './database.ts';
import { prepareQuery } from './prepared-queries.ts';

/** Builds an update of the game `id` that applies only if the row still has `revision`, and increments it. */
export const buildRevisionCheckedUpdate = (queries: Queries, id: string, revision: number) =>
  queries
    .updateTable('games')
    .set((builder) => ({ revision: builder('revision', '+', builder.lit(1)) }))
    .where('id', '=', id)
    .where('revision', '=', revision);

const executeSwap = prepareQuery(
  (queries, ...[id, revision, version, idempotency, state, progress]: GameSwap) =>
    buildRevisionCheckedUpdate(queries, id, revision).set({
      version,
      idempotency,
      state,
      progress,
    }),
);

/** Returns a `GameSwapper` that runs one statement for each game, through `runWrite`. */
export const createGameSwapper =
  (runWrite: Writer): GameSwapper =>
  async (swap) =>
    Boolean((await runWrite((queries) => executeSwap(queries, ...swap))).numAffectedRows);
