/**
 * Stores one player's Sudoku games in localStorage: each game's pending moves, last confirmed snapshot and
 * play time. Each move is a separate item, so two tabs never overwrite each other's moves.
 * `stored-formats.ts` declares the keys and values.
 */

import { listPatches, toPatchStack } from '../../sudoku/game/patch-stack.ts';
import type { SentMove, Snapshot } from '../../sudoku/game/sync-protocol.ts';
import type { MoveV0, MoveV1, SnapshotItemV1 } from './stored-formats.ts';

/** The key of the item that holds the tag of the player who owns the stored games. */
export const PLAYER_TAG_KEY = 'player';

/** The key of the item that lists the tags whose pages may use the storage: the owner's, and those merged into it. */
const VALID_TAGS_KEY = 'valid-players';

/** Starts the key of a pending move that is held for a player who is not the owner. The tag and a colon follow. */
export const HELD_KEY_PREFIX = 'held:';

/** Matches the key of a game's item: the item type, a dash, and then the game id. */
const GAME_KEY_PATTERN = /^(unsaved|snapshot|time)-/;

/** The maximum number of stored snapshots (a few kB each), and of cached pages (about 25 kB each). */
export const MAX_SAVED_GAMES = 20;

/** One player's saved games. If localStorage is unavailable, reads find nothing and writes are ignored. */
export class SavedGames {
  /** The tag of the player for whom the page was rendered. Empty if the visitor has no player yet. */
  readonly playerTag: string;
  readonly #getStorage: () => Storage;

  /** Takes a `getStorage` function, because reading `window.localStorage` throws if storage is blocked. */
  constructor(playerTag: string, getStorage: () => Storage) {
    this.playerTag = playerTag;
    this.#getStorage = getStorage;
  }

  /** Whether the storage is not this player's, as when another tab has changed the player. */
  get hasPlayerChanged(): boolean {
    const isOwner = this.#tryWithStorage(
      (storage) =>
        storage.getItem(PLAYER_TAG_KEY) === this.playerTag ||
        Boolean(storage.getItem(VALID_TAGS_KEY)?.split(' ').includes(this.playerTag)),
    );
    return isOwner === false;
  }

  /** Whether moves are held for other players, and the server has not said if those were merged into this one. */
  get needsMergedTags(): boolean {
    return this.#listKeys(HELD_KEY_PREFIX).length > 0 && !this.#listKeys(VALID_TAGS_KEY).length;
  }

  /**
   * Records this player as the owner of the storage, restores the moves that were held for them, and deletes any other
   * player's games. If `holdsPendingMoves`, that player's pending moves are held until they return. Returns whether
   * this player was already the owner.
   */
  claimStorage({ holdsPendingMoves = true } = {}): boolean {
    const wasOwner = this.#tryWithStorage((storage) => {
      if (!this.hasPlayerChanged) return true;
      const ownerTag = storage.getItem(PLAYER_TAG_KEY);
      if (ownerTag && holdsPendingMoves)
        renameItems(storage, 'unsaved-', `${HELD_KEY_PREFIX}${ownerTag}:unsaved-`);
      // Release 1.0.0 stored no player tag. Its moves are safe to keep, since the server accepts them only
      // for this player's games.
      if (ownerTag || !this.playerTag) this.#removeGameItems(storage, () => true);
      storage.removeItem(VALID_TAGS_KEY);
      if (this.playerTag) assignStorage(storage, [this.playerTag]);
      else storage.removeItem(PLAYER_TAG_KEY);
      return false;
    });
    return wasOwner ?? false;
  }

  /** Makes the first of `tags` the owner, and shares the storage with the others, who were merged into it. */
  shareStorage(tags: string[]): void {
    this.#tryWithStorage((storage) => {
      if (!tags.includes(storage.getItem(PLAYER_TAG_KEY) ?? '')) this.claimStorage();
      storage.setItem(VALID_TAGS_KEY, tags.join(' '));
      assignStorage(storage, tags);
    });
  }

  /** Returns the ids of the games that have pending moves. */
  listPendingGameIds(): string[] {
    return [...new Set(this.#listKeys('unsaved-').map(parseGameId))];
  }

  /** Returns the pending moves of `gameId`, unordered. Converts moves stored by release 1.0.0. */
  readMoves(gameId: string): SentMove[] {
    return this.#listKeys(`unsaved-${gameId}-`).flatMap((key) => {
      const item = this.#readItem<MoveV1 | MoveV0>(key) ?? [];
      return 'change' in item ? { id: item.change.id, changes: [item.change] } : item;
    });
  }

  /** Stores a pending `move` of `gameId` until `removeMove` is called. */
  saveMove(gameId: string, move: SentMove): void {
    this.#writeItem(`unsaved-${gameId}-${move.id}`, move);
  }

  /** Deletes a stored move, once the server has responded to it. */
  removeMove(gameId: string, { id }: SentMove): void {
    this.#runIfOwner((storage) => storage.removeItem(`unsaved-${gameId}-${id}`));
  }

  /** Returns the last snapshot of `gameId` that any tab has stored. */
  readSnapshot(gameId: string): Snapshot | undefined {
    const stored = this.#readItem<SnapshotItemV1>(`snapshot-${gameId}`)?.snapshot;
    return stored && { ...stored, undo: toPatchStack(stored.undo), redo: toPatchStack(stored.redo) };
  }

  /** Stores `snapshot`, replacing the previous snapshot of the same game. */
  saveSnapshot(snapshot: Snapshot): void {
    const stored = { ...snapshot, undo: listPatches(snapshot.undo), redo: listPatches(snapshot.redo) };
    this.#writeItem(`snapshot-${snapshot.game}`, {
      snapshot: stored,
      savedAt: Date.now(),
    } satisfies SnapshotItemV1);
  }

  /** Returns the greatest play time that any tab has stored for `gameId`, in milliseconds, or 0. */
  readPlayTime(gameId: string): number {
    return this.#readItem<number>(`time-${gameId}`) ?? 0;
  }

  /** Stores `playTimeMs` for `gameId`, unless the stored play time is greater. */
  savePlayTime(gameId: string, playTimeMs: number): void {
    if (playTimeMs > this.readPlayTime(gameId)) this.#writeItem(`time-${gameId}`, playTimeMs);
  }

  /** Deletes the pending moves, snapshot and play time of `gameId`. */
  removeGame(gameId: string): void {
    this.#runIfOwner((storage) => this.#removeGameItems(storage, (id) => id === gameId));
  }

  /** Deletes all games except the `MAX_SAVED_GAMES` most recently saved and those with pending moves. */
  pruneGames(): void {
    const games = this.#listKeys('snapshot-')
      .map((key) => ({
        gameId: parseGameId(key),
        savedAt: this.#readItem<SnapshotItemV1>(key)?.savedAt ?? 0,
      }))
      .sort((a, b) => b.savedAt - a.savedAt);
    for (const { gameId } of games.slice(MAX_SAVED_GAMES))
      if (!this.readMoves(gameId).length) this.removeGame(gameId);
  }

  #removeGameItems(storage: Storage, shouldRemove: (gameId: string) => boolean): void {
    for (const key of Object.keys(storage)) {
      if (GAME_KEY_PATTERN.test(key) && shouldRemove(parseGameId(key))) storage.removeItem(key);
    }
  }

  #listKeys(prefix: string): string[] {
    return this.#runIfOwner((storage) => Object.keys(storage).filter((key) => key.startsWith(prefix))) ?? [];
  }

  #readItem<Value>(key: string): Value | undefined {
    return this.#runIfOwner((storage) => JSON.parse(storage.getItem(key) ?? 'null') ?? undefined);
  }

  #writeItem(key: string, value: unknown): void {
    this.#runIfOwner((storage) => storage.setItem(key, JSON.stringify(value)));
  }

  /**
   * Runs `operation` only if this player owns the storage, so that a tab left open by the previous player
   * cannot read or write the current player's games.
   */
  #runIfOwner<Result>(operation: (storage: Storage) => Result): Result | undefined {
    return this.hasPlayerChanged ? undefined : this.#tryWithStorage(operation);
  }

  /**
   * Runs `operation`, and returns undefined if it throws, as when storage is blocked or full. Pending moves
   * then remain in memory until the page closes.
   */
  #tryWithStorage<Result>(operation: (storage: Storage) => Result): Result | undefined {
    try {
      return operation(this.#getStorage());
    } catch {
      return undefined;
    }
  }
}

/** Records the first of `tags` as the owner of `storage`, and restores the moves that were held for any of them. */
function assignStorage(storage: Storage, tags: string[]): void {
  storage.setItem(PLAYER_TAG_KEY, tags[0]);
  for (const tag of tags) renameItems(storage, `${HELD_KEY_PREFIX}${tag}:`, '');
}

/** Replaces `oldPrefix` with `newPrefix` in each key of `storage` that starts with it. */
function renameItems(storage: Storage, oldPrefix: string, newPrefix: string): void {
  for (const [key, value] of Object.entries(storage)) {
    if (!key.startsWith(oldPrefix)) continue;
    storage.removeItem(key);
    storage.setItem(newPrefix + key.slice(oldPrefix.length), value);
  }
}

/** Returns the game id in a localStorage `key`. */
const parseGameId = (key: string) => key.split('-')[1];
