/**
 * The format of every localStorage item, declared apart from the domain types. Version 1 is what release
 * 1.1.0 wrote. Every later release must read it, since a browser may hold pending moves across an upgrade.
 * Posts carry moves in the same JSON format.
 *
 * | key                          | value                              |
 * |------------------------------|------------------------------------|
 * | `player`                     | the player tag, as plain text      |
 * | `unsaved-{gameId}-{moveId}`  | `MoveV1` or `MoveV0`, as JSON      |
 * | `held:{tag}:unsaved-…`       | the same, of an earlier player     |
 * | `held-since`                 | a time for each held key, as JSON  |
 * | `valid-players`              | tags, separated by spaces          |
 * | `snapshot-{gameId}`          | `SnapshotItemV1`, as JSON          |
 * | `time-{gameId}`              | the play time in milliseconds      |
 */

import type { SentMove, Snapshot } from '../../sudoku/game/sync-protocol.ts';

interface ChangeV1 {
  cell: number;
  entry?: string;
  add?: number;
  remove?: number;
  was?: string;
}

/** A pending move, as release 1.0.0 stored it: a single change that holds the move id. */
export interface MoveV0 {
  change: ChangeV1 & { id: string };
}

/** A pending move. */
export interface MoveV1 {
  id: string;
  changes: ChangeV1[];
  action?: 'undo' | 'redo' | 'pause' | 'resume';
  time?: number;
}

interface SnapshotV1 {
  game: string;
  version: number;
  status: 'playing' | 'won' | 'given-up';
  board: {
    entries: string[];
    notes: number[];
    struck: number[];
    marks: ('' | 'given' | 'hint' | 'solution' | 'correct' | 'wrong')[];
  };
  undo: string[];
  redo: string[];
  moves: number;
  revealed: string;
  time: number;
  paused: boolean;
  /** Absent from what release 1.1.0 wrote. */
  race?: true;
  removals: Partial<Record<number, number>>;
  receipts: readonly string[];
}

/** A game's last confirmed snapshot, with the time at which it was saved, in milliseconds since the epoch. */
export interface SnapshotItemV1 {
  snapshot: SnapshotV1;
  savedAt: number;
}

/** `Value` with every key required at every depth, so that comparisons also detect a renamed optional key. */
type DeepRequired<Value> = { [Key in keyof Value]-?: DeepRequired<Value[Key]> };

/** The fields of a snapshot that `saved-games.ts` does not convert. */
type SharedFields<Value> = DeepRequired<Omit<Value, 'undo' | 'redo'>>;

/** Compiles only if `Source` is assignable to `Target`. */
type AssertAssignable<Source extends Target, Target> = Source;

/**
 * Fails to compile if a domain type differs from its stored format. To change the domain type, convert it in
 * `saved-games.ts`; do not edit the formats above. The export only prevents an unused-type error.
 */
export type FormatChecks = [
  AssertAssignable<DeepRequired<SentMove>, DeepRequired<MoveV1>>,
  AssertAssignable<DeepRequired<MoveV1>, DeepRequired<SentMove>>,
  AssertAssignable<SharedFields<Snapshot>, SharedFields<SnapshotV1>>,
  AssertAssignable<SharedFields<SnapshotV1>, SharedFields<Snapshot>>,
];
