/**
 * The client-side Sudoku game, independent of the DOM. A move is applied immediately and sent when possible.
 * Posts are sent in order, one at a time, and each carries the moves made while the previous post was in
 * flight.
 */

import { type BoardState, createFillNotesEdits, type Edit } from '../../sudoku/board/board-state.ts';
import { applyHistoryStep, makeMove } from '../../sudoku/game/history.ts';
import { diffBoards, LOCAL_ACTIONS, type Move } from '../../sudoku/game/moves.ts';
import { isPartialRemoval, type NoteRemovals } from '../../sudoku/game/note-removals.ts';
import type { SentMove, Snapshot } from '../../sudoku/game/sync-protocol.ts';
import type { SavedGames } from '../sync/saved-games.ts';
import { Replica } from './replica.ts';

/** The result of a post. For a `page` result, the form has already been updated from the response. */
export type PostResult =
  | { kind: 'saved'; version: string }
  | { kind: 'page'; snapshot: Snapshot }
  | { kind: 'gone' }
  | { kind: 'failed'; reason: string; isRetryable: boolean };

/** The browser services that `LocalGame` depends on. Tests supply their own. */
interface GameEnvironment {
  /** Posts `fields` to the game's URL. */
  postFields(fields: Record<string, string>): Promise<PostResult>;
  savedGames: SavedGames;
  /** Returns the time of a monotonic clock, in milliseconds. */
  now(): number;
  /** Calls `callback` after `delayMs`, and cancels any callback that is still scheduled. */
  scheduleRetry(callback: () => void, delayMs: number): void;
  /** A unique id of this page load. It must not contain a dash, which separates the parts of a move id. */
  pageLoadId: string;
  /** Called whenever a public property of the game changes, except for the running play time. */
  onChange(): void;
}

/** The form field of a pressed button that the server must handle. */
export interface ButtonPress {
  name: string;
  value: string;
}

/** The bounds of the retry delay, which doubles after each consecutive failure. */
const MIN_RETRY_DELAY_MS = 500;
const MAX_RETRY_DELAY_MS = 4000;

/** The game that a page plays. After New Puzzle, the same instance holds the new game. */
export class LocalGame {
  /**
   * `offline` if the last post failed and will be retried. `gone` if the game was deleted or does not belong
   * to the browser's current player.
   */
  connection: 'online' | 'offline' | 'gone' = 'online';
  /**
   * Whether the server-rendered feedback (a check result or an explanation) still applies to the board. Any
   * board change makes it false, except a partial removal of `noteRemovals`.
   */
  isFeedbackCurrent = true;
  /** The notes that the open explanation asks the player to remove. */
  noteRemovals: NoteRemovals;
  /** Whether the last button press was discarded because the server was unreachable. */
  hasPressFailed = false;
  /** The server's error message, if it rejected the last post with a non-retryable error. */
  rejectionReason: string | undefined;

  readonly #environment: GameEnvironment;
  #replica: Replica;
  /** The button press that awaits a response, with the pending moves that must be sent before it. */
  #pendingPress: (ButtonPress & { precedingMoves: readonly SentMove[] }) | undefined;
  /**
   * The `reply` field of a post that is due even without moves: `quiet` only reports the play time, and
   * `page` also requests the current page.
   */
  #requestedReply: 'quiet' | 'page' | undefined;
  #isVisible = false;
  #isSending = false;
  #failureCount = 0;
  #moveCount = 0;

  /** Creates the game from the page's `snapshot`. If `isVisible`, starts the stopwatch. Sends no request. */
  constructor(snapshot: Snapshot, environment: GameEnvironment, isVisible = false) {
    this.#environment = environment;
    this.#replica = new Replica(snapshot, environment.savedGames, environment.now);
    this.isFeedbackCurrent = this.board === snapshot.board;
    this.noteRemovals = snapshot.removals;
    this.#isVisible = isVisible;
    this.#updateStopwatch();
    // A newer snapshot was in storage, so the page came from the offline cache and must be refreshed.
    if (this.version !== snapshot.version) this.#requestedReply = 'page';
  }

  /** The game's id. */
  get id(): string {
    return this.#replica.current.game;
  }

  /** The version that the server last confirmed. */
  get version(): number {
    return this.#replica.version;
  }

  /** The game's status, as last reported by the server. */
  get status(): Snapshot['status'] {
    return this.#replica.current.status;
  }

  /** The board with all moves applied, including pending moves. Each change produces a new object. */
  get board(): BoardState {
    return this.#replica.current.board;
  }

  /** The play time. For a finished game, this is the server's value, which the player's records use. */
  get playTimeMs(): number {
    return this.status === 'playing' ? this.#replica.stopwatch.elapsedMs : this.#replica.current.time;
  }

  /** Whether the player has paused the game. */
  get isPaused(): boolean {
    return this.#replica.current.paused;
  }

  /** Whether the grid is complete and correct. It is computed locally, before the server confirms the win. */
  get isSolved(): boolean {
    return this.#replica.isSolved;
  }

  /**
   * Whether the board accepts moves. It does not while a button that switches to another puzzle is pending,
   * because the move would belong to neither board.
   */
  get isEditable(): boolean {
    const press = this.#pendingPress;
    const isSwitchingGame = press?.name === 'difficulty' || press?.value === 'new' || press?.value === 'back';
    return this.#isInProgress && !this.isPaused && !isSwitchingGame;
  }

  /** Whether Undo would change the board. */
  get canUndo(): boolean {
    return this.isEditable && applyHistoryStep(this.#replica.current, 'undo') !== undefined;
  }

  /** Whether Redo would change the board. */
  get canRedo(): boolean {
    return this.isEditable && applyHistoryStep(this.#replica.current, 'redo') !== undefined;
  }

  /** The button press that awaits the server's response, if any. */
  get pendingPress(): ButtonPress | undefined {
    return this.#pendingPress;
  }

  /** The number of moves that the server has not confirmed. */
  get pendingMoveCount(): number {
    return this.#replica.queue.moves.length;
  }

  get #isInProgress(): boolean {
    return this.status === 'playing' && !this.isSolved && this.connection !== 'gone';
  }

  /** Applies `edits` as one move. Does nothing if the board is not editable or no cell would change. */
  applyEdits(edits: readonly Edit[]): void {
    const { current } = this.#replica;
    if (!this.isEditable || makeMove(current, edits) === current) return;
    this.#playMove({ changes: edits.map((edit) => ({ ...edit, was: current.board.entries[edit.cell] })) });
  }

  /** Performs Fill all notes as an ordinary undoable move. */
  fill(): void {
    this.applyEdits(createFillNotesEdits(this.board, this.#replica.digits));
  }

  /** Undoes the last move, if there is one. */
  undo(): void {
    this.#playHistoryStep('undo');
  }

  /** Redoes the last undone move, if there is one. */
  redo(): void {
    this.#playHistoryStep('redo');
  }

  /** Pauses a game that is in progress. */
  pause(): void {
    if (this.#isInProgress && !this.isPaused) this.#playMove({ changes: [], action: 'pause' });
  }

  /** Resumes a paused game. */
  resume(): void {
    if (this.#isInProgress && this.isPaused) this.#playMove({ changes: [], action: 'resume' });
  }

  /**
   * Handles a press of the button with `name` and `value`. A local action calls the method of the same name.
   * Any other press is sent to the server once, and further such presses are ignored until the response
   * arrives.
   */
  pressButton(name: string, value: string): void {
    const localAction =
      name === 'action' && [...LOCAL_ACTIONS, 'fill' as const].find((action) => action === value);
    if (localAction) return void this[localAction]();
    if (this.#pendingPress || this.connection === 'gone') return;
    this.#pendingPress = { name, value, precedingMoves: [...this.#replica.queue.moves] };
    this.hasPressFailed = false;
    this.#notifyAndSend();
  }

  /**
   * Records whether the page is visible, and reports the play time to the server. Play time counts only while
   * the page is visible.
   */
  setVisible(isVisible: boolean): void {
    this.#isVisible = isVisible;
    this.#requestedReply ??= 'quiet';
    this.#notifyAndSend();
  }

  /**
   * Applies the moves and pauses that other tabs have stored. Sends no request: each tab sends its own moves.
   */
  syncFromStorage(): void {
    if (this.connection === 'gone') return;
    const { version, pendingMoveCount } = this;
    this.#replica.loadStoredState();
    this.isFeedbackCurrent &&= this.version === version && this.pendingMoveCount === pendingMoveCount;
    this.#notifyChange();
  }

  /** Loads other tabs' moves from storage, then requests the page to get the moves made on other devices. */
  syncFromServer(): void {
    this.syncFromStorage();
    this.#requestedReply = 'page';
    this.#notifyAndSend();
  }

  /** Stores the play time in localStorage, for other tabs and in case this tab crashes. */
  savePlayTime(): void {
    if (this.connection !== 'gone') this.#environment.savedGames.savePlayTime(this.id, this.playTimeMs);
  }

  /**
   * Sends the pending moves and the play time as the page closes, without waiting for a post in flight. The
   * server ignores moves that it has already applied.
   */
  flushOnUnload(): void {
    const { moves, fields } = this.#replica.queue.buildNextBatch(this.playTimeMs);
    if (this.#isSending && moves.length) void this.#environment.postFields({ ...fields, reply: 'quiet' });
    this.setVisible(false);
  }

  /** Makes an Undo or Redo move, which lists its effect on the board as its `changes`. */
  #playHistoryStep(action: 'undo' | 'redo'): void {
    const nextState = this.isEditable && applyHistoryStep(this.#replica.current, action);
    if (nextState) this.#playMove({ changes: diffBoards(this.board, nextState.board), action });
  }

  /** Assigns `move` an id and a play time, applies it, and queues it for sending. */
  #playMove(move: Move): void {
    const { board } = this;
    const id = `${this.#environment.pageLoadId}-${String(++this.#moveCount).padStart(6, '0')}`;
    this.#replica.playMove({ ...move, id, time: this.playTimeMs });
    this.isFeedbackCurrent &&= this.board === board || isPartialRemoval(this.noteRemovals, board, this.board);
    this.hasPressFailed = false;
    this.rejectionReason = undefined;
    this.#notifyAndSend();
  }

  #updateStopwatch(): void {
    const { stopwatch, current } = this.#replica;
    stopwatch.setRunning((this.#isVisible || !!current.race) && this.#isInProgress && !this.isPaused);
  }

  /** Marks the game as gone, and deletes it from localStorage. */
  #discardGame(): void {
    this.connection = 'gone';
    this.#pendingPress = undefined;
    this.#environment.savedGames.removeGame(this.id);
  }

  /** Starts or stops the stopwatch, and calls `onChange`. */
  #notifyChange(): void {
    this.#updateStopwatch();
    this.#environment.onChange();
  }

  /** Notifies the page of a change, stores the play time, and sends the next post if one is due. */
  #notifyAndSend(): void {
    this.#notifyChange();
    this.savePlayTime();
    void this.#sendNextPost();
  }

  /** Sends the next post, if one is due and no post is in flight. */
  async #sendNextPost(): Promise<void> {
    if (
      this.#isSending ||
      this.connection === 'gone' ||
      !(this.pendingMoveCount || this.#pendingPress || this.#requestedReply)
    )
      return;
    const { moves, fields } = this.#replica.queue.buildNextBatch(
      this.playTimeMs,
      this.#pendingPress?.precedingMoves,
    );
    // A button press is posted without moves. If an earlier response to those moves was lost, the post's
    // version is out of date, and the server would ignore the button as part of a stale form.
    const press = moves.length ? undefined : this.#pendingPress;
    const replyType = press ? 'page' : (this.#requestedReply ?? 'quiet');
    this.#requestedReply = undefined;
    this.#isSending = true;
    const result = await this.#environment.postFields({
      ...fields,
      ...(press && { [press.name]: press.value }),
      version: String(this.version),
      reply: replyType,
    });
    this.#isSending = false;

    if (result.kind === 'failed' && result.isRetryable) return this.#scheduleRetry(replyType);
    if (press) this.#pendingPress = undefined;
    this.#handleResult(result, moves);
    this.#notifyAndSend();
  }

  /**
   * Schedules a retry of the pending moves, with exponential backoff. Discards a pending button press, which
   * would surprise the player by taking effect minutes later.
   */
  #scheduleRetry(replyType: 'quiet' | 'page'): void {
    this.connection = 'offline';
    this.hasPressFailed ||= this.#pendingPress !== undefined;
    this.#pendingPress = undefined;
    if (this.#requestedReply !== 'page') this.#requestedReply = replyType;
    this.#environment.scheduleRetry(
      () => this.#sendNextPost(),
      Math.min(MIN_RETRY_DELAY_MS * 2 ** this.#failureCount++, MAX_RETRY_DELAY_MS),
    );
    this.#environment.onChange();
  }

  /** Updates the game from the final `result` of the post that carried `moves`. */
  #handleResult(result: PostResult, moves: readonly SentMove[]): void {
    if (result.kind === 'gone') return void this.#discardGame();
    this.connection = 'online';
    this.#failureCount = 0;
    if (result.kind === 'saved') return void this.#replica.confirmMoves(moves, Number(result.version));

    this.#replica.queue.removeMoves(moves);
    this.rejectionReason = result.kind === 'failed' ? result.reason : undefined;
    if (result.kind === 'failed') return void this.#replica.loadStoredState();

    const { snapshot } = result;
    // If the moves ended the game, discard a button pressed after the last digit, so that the player sees the
    // win and is not charged for help.
    if (snapshot.status !== this.status) this.#pendingPress = undefined;
    if (snapshot.game !== this.id)
      this.#replica = new Replica(snapshot, this.#environment.savedGames, this.#environment.now);
    this.#replica.rebaseOnSnapshot(snapshot);
    this.isFeedbackCurrent = this.board === snapshot.board;
    this.noteRemovals = snapshot.removals;
  }
}
