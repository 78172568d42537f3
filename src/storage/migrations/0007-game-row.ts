/** Converts one row of `games` from the format of release 1.1.0. */

import { DAY_MS, getDayStartTime, getLocalDay } from '../../core/dates.ts';
import { convertFlash } from './0007-flash.ts';
import { mayBeGenerated } from './0007-game-origin.ts';
import { convertSudokuState } from './0007-sudoku-state.ts';

/** A game's columns under their old names, with two columns of its participant row and its challenge, if any. */
export interface OldGameRow {
  id: string;
  kind: string;
  slot: string;
  shelf: string | null;
  day: number | null;
  played: number;
  result: number | null;
  opened_at: number;
  begun_at: number | null;
  touched_at: number;
  won_at: number | null;
  on_its_day: number;
  receipts: string;
  state: string;
  joined_at: number | null;
  challenge_origin: string | null;
}

/** The new values of a game's columns. `state` is null if it is unchanged. */
export type NewGameRow = ReturnType<typeof convertGameRow>;

/** A game's state as JSON, in the format of its game type. */
type ParsedState = ReturnType<typeof JSON.parse>;

const UNPLAYED_LIFETIME_MS = 30 * DAY_MS;
const FORM_KEY_LENGTH = 8;

/** Returns the new values of the columns of `row`. */
export function convertGameRow(row: OldGameRow) {
  const oldState = JSON.parse(row.state);
  const isSudoku = row.kind === 'sudoku';
  const isChallenge = row.slot.startsWith('challenge');
  const status = readStatus(row, oldState);
  const origin = inferOrigin(row, oldState);
  // Release 1.1.0 marked a challenge game as played on joining.
  const isPlayed = isChallenge ? hasPlayerActed(oldState) : row.played === 1;
  const isListed = row.shelf !== null || origin === 'imported';
  const createdAt = inferCreatedAt(row, oldState);
  const endedAt = status === 'playing' ? null : (row.won_at ?? row.touched_at);
  const raceTimeMs = endedAt === null ? null : Math.max(endedAt - createdAt, 0);

  let state = isSudoku ? packSudokuArrays(convertSudokuState(oldState)) : oldState;
  if (isSudoku && isChallenge) {
    // The results table timed the game from joining, and its own timer is now that clock.
    const timer = { elapsed: raceTimeMs ?? 0, since: endedAt === null ? createdAt : null };
    state = { ...state, timer: { ...timer, race: true, began: createdAt } };
  }
  const playTimeMs: number | null = isSudoku && endedAt !== null ? Math.floor(state.timer.elapsed) : null;
  const result = row.result === null || playTimeMs === null ? row.result : Math.floor(playTimeMs / 1000);
  const isInTime = row.day !== null && endedAt !== null && getLocalDay(endedAt) <= row.day + 1;

  return {
    id: row.id,
    mode: isChallenge ? 'challenge' : row.slot,
    origin,
    allows_help: Number(row.slot !== 'challenge-without-help' && row.slot !== 'duplicate'),
    status,
    played: Number(isPlayed),
    listed: Number(isListed),
    created_at: createdAt,
    begun_at: isPlayed ? (row.begun_at ?? createdAt) : null,
    // An unplayed game's `touched_at` was the time from which its expiry counted, which may be in the future.
    last_played_at: row.played ? row.touched_at : createdAt,
    ended_at: endedAt,
    expires_at: isPlayed || isListed ? null : row.touched_at + UNPLAYED_LIFETIME_MS,
    play_time_ms: playTimeMs,
    race_time_ms: raceTimeMs,
    result,
    // A streak that is already stored stands, and one that the old rule broke at midnight is restored.
    counts_for_streak: Number(result !== null && (row.on_its_day === 1 || isInTime)),
    idempotency: convertReceipts(row.receipts),
    state: state === oldState ? null : JSON.stringify(state),
  };
}

/** Returns a Sudoku's `state` with each array of strings stored as one string. */
function packSudokuArrays(state: ParsedState) {
  const { board, undo, redo } = state;
  const marks = board.marks.map((mark: string) => mark[0] ?? '.').join('');
  return {
    ...state,
    board: { ...board, entries: board.entries.join(' '), marks },
    undo: [...undo, ''].join('  '),
    redo: [...redo, ''].join('  '),
  };
}

function readStatus({ kind, shelf }: OldGameRow, state: ParsedState): string {
  if (kind === 'sudoku') return state.status;
  if (kind === 'computer') return shelf === 'finished' ? 'won' : 'playing';
  if (state.game.status === 'playing') return 'playing';
  return ['won', 'naming'].includes(state.game.status) ? 'won' : 'given-up';
}

/** Returns whether the `state` of a Sudoku or of Bulls and Cows has a move, help or a pad mark. */
const hasPlayerActed = (state: ParsedState): boolean =>
  state.exchanges
    ? state.exchanges.length > 0 || state.pad.some((mark: string) => mark !== 'open')
    : state.moves > 0 || Object.keys(state.help).length > 0;

/** Returns `generated`, unless the game's challenge or its puzzle shows otherwise. */
function inferOrigin({ kind, slot, challenge_origin }: OldGameRow, state: ParsedState): string {
  if (challenge_origin) return challenge_origin;
  const mayBeImported = kind === 'sudoku' && slot !== 'daily' && slot !== 'pattern';
  return mayBeImported && !mayBeGenerated(state) ? 'imported' : 'generated';
}

/** Returns the best available evidence of when a game was first opened. A daily was always opened on its day. */
function inferCreatedAt({ day, joined_at, opened_at, begun_at }: OldGameRow, state: ParsedState): number {
  const createdAt = joined_at ?? Math.floor(state.timer?.began ?? Math.min(opened_at, begun_at ?? opened_at));
  return day === null || getLocalDay(createdAt) === day ? createdAt : getDayStartTime(day);
}

/** Converts the record of a game's one last form to a list of forms. */
function convertReceipts(receipts: string): string {
  const { form, edits } = JSON.parse(receipts);
  const key = form?.key.slice(0, FORM_KEY_LENGTH);
  const response = form && { key, redirectPath: form.leadsTo, flash: form.flash && convertFlash(form.flash) };
  return JSON.stringify({ keys: key, responses: form && [response], moveIds: edits });
}
