import { BATCH_SIZE } from '../database/batches.ts';
import type { Queries } from '../database/database.ts';

/** The columns by which two attempts at one daily, challenge or puzzle are ordered. */
interface Attempt {
  ended_at: number | null;
  begun_at: number | null;
}

/** Orders attempts so that the one which counts is first: the first to end or, if neither has, the first to begin. */
export const compareAttempts = (first: Attempt, second: Attempt): number =>
  (first.ended_at ?? Infinity) - (second.ended_at ?? Infinity) ||
  (first.begun_at ?? Infinity) - (second.begun_at ?? Infinity) ||
  0;

/**
 * Moves the distinct games `gameIds` of another player to `targetId`. If the target has a game of the same daily or
 * puzzle, the one that does not count is marked as a duplicate or, if it holds no work, replaced by an alias.
 */
export async function mergeGames(queries: Queries, gameIds: string[], targetId: string): Promise<void> {
  // SQLite caches a statement for each length of an `in` list, so limit that length.
  for (let index = 0; index < gameIds.length; index += BATCH_SIZE) {
    const batchIds = gameIds.slice(index, index + BATCH_SIZE);
    for (const [keptGame, game] of await listMatchingGames(queries, batchIds, targetId)) {
      const isReplaced = game.expires_at !== null && (await replaceIfUnplayed(queries, game.id, keptGame.id));
      if (!isReplaced) await markAsDuplicate(queries, game.id, game.day !== null);
    }
    await queries.updateTable('games').set({ player: targetId }).where('id', 'in', batchIds).execute();
  }
}

/**
 * Deletes `gameId` unless it holds work, as it may after a concurrent move, and returns whether it was deleted. Its id
 * and its aliases become aliases of `keptId`, which so receives the moves that a browser has not yet sent.
 */
async function replaceIfUnplayed(queries: Queries, gameId: string, keptId: string): Promise<boolean> {
  const aliases = await queries.selectFrom('game_aliases').select('id').where('game', '=', gameId).execute();
  const query = queries.deleteFrom('games').where('id', '=', gameId).where('expires_at', 'is not', null);
  if (!(await query.executeTakeFirstOrThrow()).numDeletedRows) return false;
  const rows = [{ id: gameId }, ...aliases].map(({ id }) => ({ id, game: keptId }));
  await queries.insertInto('game_aliases').values(rows).execute();
  return true;
}

/** For each of `gameIds` whose daily or puzzle the player `targetId` also has, returns both games, the one that counts first. */
async function listMatchingGames(queries: Queries, gameIds: string[], targetId: string) {
  const columns = ['id', 'day', 'begun_at', 'ended_at', 'expires_at'] as const;
  const sourceGames = await queries
    .selectFrom('games as source')
    .select(columns)
    .select((builder) => {
      const targetGames = builder
        .selectFrom('games as target')
        .select('target.id')
        .where('target.player', '=', targetId)
        .whereRef('target.kind', '=', 'source.kind')
        .limit(builder.lit(1));
      // Use two subqueries, so that each can use an index.
      const daily = targetGames.whereRef('target.day', '=', 'source.day').where('target.day', 'is not', null);
      const puzzle = targetGames
        .whereRef('target.identity', '=', 'source.identity')
        .whereRef('target.mode', '=', 'source.mode');
      return builder.case().when('source.day', 'is', null).then(puzzle).else(daily).end().as('targetGameId');
    })
    .where('id', 'in', gameIds)
    .execute();
  const sourceGamesByTargetGameId = new Map(
    sourceGames.flatMap((game) => (game.targetGameId ? [[game.targetGameId, game]] : [])),
  );
  if (!sourceGamesByTargetGameId.size) return [];
  const targetGames = await queries
    .selectFrom('games')
    .select(columns)
    .where('id', 'in', [...sourceGamesByTargetGameId.keys()])
    .execute();
  return targetGames.flatMap((targetGame) => {
    const sourceGame = sourceGamesByTargetGameId.get(targetGame.id);
    return sourceGame ? [[targetGame, sourceGame].sort(compareAttempts)] : [];
  });
}

/** The columns of an attempt that does not count. Help in it would also help the attempt that does, unrecorded. */
const DUPLICATE_COLUMNS = {
  mode: 'duplicate',
  allows_help: 0,
  day: null,
  result: null,
  counts_for_streak: 0,
};

/**
 * Marks `gameId` as a second game of the same puzzle, by setting its `identity` to its id. If `isSingleAttempt` is
 * true, as for a daily or a challenge, also sets its `DUPLICATE_COLUMNS`.
 */
export async function markAsDuplicate(
  queries: Queries,
  gameId: string,
  isSingleAttempt: boolean,
): Promise<void> {
  await queries
    .updateTable('games')
    .set((builder) => ({
      identity: gameId,
      revision: builder('revision', '+', 1),
      ...(isSingleAttempt && DUPLICATE_COLUMNS),
    }))
    .where('id', '=', gameId)
    .execute();
}
