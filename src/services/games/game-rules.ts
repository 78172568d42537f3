/**
 * The interface through which the services generate and change the games of one type. Loading, detecting stale and
 * repeated forms, saving and switching between games are implemented once, in the other files of this directory.
 */

import type { Day } from '../../core/dates.ts';
import type { GameMode, GamePolicy, ModePolicy } from '../../core/game-modes.ts';
import type { Random } from '../../core/random.ts';
import type { Task } from '../../core/task.ts';
import type { Flash } from '../../storage/formats/flash.ts';
import type { GameRecord, GameSummary } from '../../storage/repositories/game-record.ts';
import type { Caller, ServiceContext } from '../context.ts';
import type { ScoreboardEntry } from './scoreboard-entry.ts';

/** Selects what to generate. Without `category`, the game type uses its default, or the category of `day`. */
export interface GenerationOptions {
  mode: GameMode;
  category?: string;
  day?: Day;
}

/** What a game's state shows of the game. `summarizeGame` adds what depends on its mode, origin and dates. */
export interface StateSummary extends Pick<GameSummary, 'status' | 'isPlayed' | 'category' | 'isHelped'> {
  /** Whether the state holds anything that is worth resuming or reviewing. */
  hasProgress: boolean;
  /** The time on the game's own timer. Omitted if the game type has no timer. */
  playTimeMs?: number;
  /** The number of the player's guesses. Omitted if the game type has none. */
  guessCount?: number;
}

/** A parsed form, with the game that it was posted to. */
export interface ActionContext<State, Form> {
  context: ServiceContext;
  caller: Caller;
  game: GameRecord<State>;
  policy: GamePolicy;
  form: Form;
}

/**
 * The game that a form asks to switch to: a new one of `category`, the previous one or, with `latest`, the
 * unfinished game of `category` if there is one and otherwise a new one.
 */
export type NextGame = { target: 'new' | 'latest'; category: string } | { target: 'previous' };

/** The effects of a form, as data. `submitForm` saves all of them or none. */
export interface ActionOutcome<State> {
  /** The new state, if the form changed it. */
  state?: State;
  /** Set for a change that is not a move, such as a timer update, so that open forms do not become stale. */
  keepsVersion?: boolean;
  /** The new value of `IdempotencyRecords.lastMoveIds`, if it changed. */
  lastMoveIds?: string[];
  flash?: Flash;
  /** Set if the client script has already rendered the whole change, and so needs no page in response. */
  isRenderedByClient?: boolean;
  nextGame?: NextGame;
  scoreboardEntry?: ScoreboardEntry;
}

/**
 * The rules of one game type. No method writes to storage. `Setup` is what is generated (a puzzle or a secret), and
 * is shared by all who play one daily or challenge. `State` is one player's game of a setup.
 */
export interface GameRules<State = unknown, Form = unknown, Setup = unknown> {
  generateSetup(options: GenerationOptions, random: Random): Task<Setup>;
  /** Returns the state of a game of `setup` before its first move. */
  createState(setup: Setup, now: number, policy: ModePolicy): State;
  /** Returns a string that is equal for two setups of the same puzzle. Omitted if setups may repeat by chance. */
  getIdentity?(setup: Setup): string;
  summarize(state: State): StateSummary;
  /** Returns whether the player can continue the game. */
  canResume(state: State, policy: ModePolicy): boolean;
  /** Returns whether the game has ended in a way that starts the next game automatically. */
  shouldStartNextGame?(state: State, policy: ModePolicy): boolean;

  /** Returns the state after another game has become the current one. */
  suspend?(state: State): State;
  /** Returns the state after the game has become current again. `isByResumeButton` is set if the player asked to. */
  resume?(state: State, isByResumeButton: boolean): State;
  /** Returns the state after a page view. Returning `state` itself avoids a write. */
  recordView?(state: State, now: number): State;

  /**
   * Returns the category of a new game to which `form` can be applied, if the unplayed game that it was rendered from
   * has expired. Omitted if an unplayed game's page shows its setup, so that no other game can take its place.
   */
  getReplacementCategory?(form: Form): string | undefined;
  /** Applies a form that was rendered from the game's current version. */
  applyForm(action: ActionContext<State, Form>): ActionOutcome<State> | Promise<ActionOutcome<State>>;
  /**
   * Keeps what the player typed in a form that was rendered from an older version. Ignores its button, unless
   * idempotent.
   */
  applyStaleForm?(action: ActionContext<State, Form>): ActionOutcome<State> | Promise<ActionOutcome<State>>;

  /** Returns the part of `state` that its player may download, which omits the answer while the game is in progress. */
  exportState(state: State, context: ServiceContext): object | Promise<object>;
}
