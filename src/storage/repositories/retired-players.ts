/**
 * Deletes or merges a player of any size in short transactions. The first transaction retires the player, which is
 * final: nobody can act as a retired player. Draining then deletes their games in batches, or moves them to their
 * successor, and deletes the player's row last. That row records the remaining work, so any server can resume it.
 */

import { type SqlBool, sql } from 'kysely';
import { BATCH_SIZE, repeatWithDelay } from '../database/batches.ts';
import type { Database, Queries } from '../database/database.ts';
import { mergeGames } from './merge-games.ts';

/** Selects retired players. The literal lets SQLite use the partial index `players_retired`. */
const IS_RETIRED = sql<SqlBool>`retired = 1`;

/** The tables whose rows of a player give access or are visible to other players, and so are deleted on retirement. */
const REVOKED_TABLES = ['sessions', 'keys', 'link_codes', 'entries'] as const;

/**
 * Retires `playerId` and drains the first batch, which is the last one for a player with few games. The games go to
 * `successorId`, or are deleted if that is null. The transaction `queries` must hold the locks of both players.
 */
export async function retirePlayer(
  queries: Queries,
  playerId: string,
  successorId: string | null,
): Promise<void> {
  await queries
    .updateTable('players')
    .set({ retired: 1, successor: successorId, visitor: null, name: null, nickname: null })
    .where('id', '=', playerId)
    .execute();
  // The games that an unfinished merge has yet to move to `playerId` are treated like that player's own games.
  await queries
    .updateTable('players')
    .set({ successor: successorId })
    .where(IS_RETIRED)
    .where('successor', '=', playerId)
    .execute();
  for (const table of REVOKED_TABLES)
    await queries.deleteFrom(table).where('player', '=', playerId).execute();
  await drainBatch(queries, playerId, successorId);
}

/** Drains `playerId` until their row is deleted or `signal` is aborted. Does nothing unless the player is retired. */
export function drainPlayer(database: Database, playerId: string, signal?: AbortSignal): Promise<void> {
  const findRetiredPlayer = (queries: Queries) =>
    queries
      .selectFrom('players')
      .select('successor')
      .where('id', '=', playerId)
      .where(IS_RETIRED)
      .executeTakeFirst();
  return repeatWithDelay(async () => {
    const player = await findRetiredPlayer(database.reader);
    if (!player) return false;
    const { successor } = player;
    await database.runTransaction(async (queries) => {
      // This lock serializes the batch with other batches, and with the successor's new games and own retirement.
      await queries
        .updateTable('players')
        .set({ retired: sql.ref('retired') })
        .where('id', '=', successor ?? playerId)
        .execute();
      const isUnchanged = (await findRetiredPlayer(queries))?.successor === successor;
      if (isUnchanged) await drainBatch(queries, playerId, successor);
    });
    return true;
  }, signal);
}

/** Drains every retired player, and so completes each interrupted deletion or merge. Stops if `signal` is aborted. */
export async function drainRetiredPlayers(database: Database, signal?: AbortSignal): Promise<void> {
  const players = await database.reader.selectFrom('players').select('id').where(IS_RETIRED).execute();
  for (const { id } of players) await drainPlayer(database, id, signal);
}

/** Deletes or moves up to `BATCH_SIZE` games of the retired player `playerId`. Deletes the player if nothing remains. */
async function drainBatch(queries: Queries, playerId: string, successorId: string | null): Promise<void> {
  const games = await queries
    .selectFrom('games')
    .select('id')
    .where('player', '=', playerId)
    .limit(BATCH_SIZE)
    .execute();
  const gameIds = games.map(({ id }) => id);
  if (successorId) await mergeGames(queries, gameIds, successorId);
  else if (gameIds.length) await queries.deleteFrom('games').where('id', 'in', gameIds).execute();

  // Delete one challenge in each batch, because it cascades to its participants. A merge has moved them all already.
  const [challenge, nextChallenge] = await queries
    .selectFrom('challenges')
    .select('id')
    .where('owner', '=', playerId)
    .limit(2)
    .execute();
  if (challenge) await queries.deleteFrom('challenges').where('id', '=', challenge.id).execute();
  if (gameIds.length < BATCH_SIZE && !nextChallenge)
    await queries.deleteFrom('players').where('id', '=', playerId).execute();
}
