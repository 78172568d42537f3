/** Writes a change to a game's row, by compare-and-swap on its revision. */

import type { Database } from '../database/database.ts';
import { WriteConflictError } from '../database/errors.ts';
import { buildRevisionCheckedUpdate } from '../database/game-swap.ts';
import { serializeJson } from '../formats/codec.ts';
import { getStateCodec } from '../formats/game-types.ts';
import { idempotencyCodec } from '../formats/idempotency-records.ts';
import type { GameProgress } from '../formats/progress.ts';
import { serializeProgress } from '../formats/progress.ts';
import type { GameRecord, GameSummary } from './game-record.ts';
import { isWorthKeeping, toSummaryColumns } from './game-record.ts';
import type { StorageQuota } from './quota.ts';

/** The new values of a game. */
export interface GameUpdate<State>
  extends Pick<GameRecord<State>, 'state' | 'summary' | 'idempotency' | 'version'> {
  /** Whether the player made a move, as opposed to leaving the game or updating its timer. */
  isMove: boolean;
  progress?: GameProgress;
}

/** `last_played_at` is indexed and so costly to write. A move updates it only if it is at least this old. */
const LAST_PLAYED_RESOLUTION_MS = 60_000;

/** Saves `update` and returns the saved game. Throws `WriteConflictError` if the row's revision is not `game`'s. */
export async function updateGame<State>(
  database: Database,
  quota: StorageQuota,
  game: GameRecord<State>,
  update: GameUpdate<State>,
  now: number,
): Promise<GameRecord<State>> {
  const { id, revision } = game;
  const { version } = update;
  const idempotency = serializeJson(idempotencyCodec, update.idempotency);
  const state = serializeJson(getStateCodec(game.typeName), update.state);
  const progress = serializeProgress(update.progress);
  const sizeBytes = Buffer.byteLength(idempotency) + Buffer.byteLength(state);
  using charge = quota.chargePlayer(game.playerId, sizeBytes - game.sizeBytes);

  // Most moves change no indexed column, and take the precompiled statement that leaves the indexes alone.
  const indexedColumns = computeIndexedColumns(game, update, now);
  const isSaved = indexedColumns
    ? await database.runWrite(async (queries) => {
        const columns = { ...indexedColumns, version, idempotency, state, progress };
        const result = await buildRevisionCheckedUpdate(queries, id, revision)
          .set(columns)
          .executeTakeFirst();
        return result.numUpdatedRows > 0;
      })
    : await database.swapGame([id, revision, version, idempotency, state, progress]);
  if (!isSaved) throw new WriteConflictError();
  charge.confirm();

  return {
    ...game,
    state: update.state,
    summary: update.summary,
    idempotency: update.idempotency,
    version,
    revision: revision + 1,
    isRemoved: game.isRemoved && !update.isMove,
    ...(indexedColumns && {
      lastPlayedAt: indexedColumns.last_played_at,
      expiresAt: indexedColumns.expires_at,
    }),
    sizeBytes,
  };
}

/** Returns the values of the indexed columns after `update`, or undefined if none of them needs writing. */
function computeIndexedColumns(game: GameRecord, { summary, isMove }: GameUpdate<unknown>, now: number) {
  const summaryKeys = Object.keys(summary) as (keyof GameSummary)[];
  const isRestored = isMove && game.isRemoved;
  const isChanged =
    isRestored ||
    summaryKeys.some((key) => summary[key] !== game.summary[key]) ||
    (isMove && Math.abs(now - game.lastPlayedAt) >= LAST_PLAYED_RESOLUTION_MS);
  if (!isChanged) return undefined;

  return {
    ...toSummaryColumns(summary),
    ...(isRestored && { removed: 0 }),
    ...(summary.isPlayed && !game.summary.isPlayed && { begun_at: now }),
    last_played_at: isMove ? now : game.lastPlayedAt,
    expires_at: isWorthKeeping(summary) ? null : game.expiresAt,
  };
}
