/** The interface that a game type implements so that it can be played as a challenge. */

import type { GameProgress } from '../../storage/formats/progress.ts';
import type { Challenge } from '../../storage/repositories/challenges.ts';
import type { GameRecord } from '../../storage/repositories/game-record.ts';
import type { Storage } from '../../storage/storage.ts';
import type { Caller, ServiceContext } from '../context.ts';

/** The fields of the new-challenge form that select a setup. Each game type reads its own, and ignores the rest. */
export interface ChallengeSetupOptions {
  /** A Sudoku level, the name of a set of Bulls and Cows rules, or the empty string for the default. */
  level: string;
  rules?: string;
  /** A pasted puzzle. */
  puzzle: string;
  secret: string;
}

/** The setup of a new challenge, with what its owner already knows about that setup. */
export interface ChallengeSource<State = unknown>
  extends Pick<Challenge, 'category' | 'setup' | 'origin' | 'ownerKnowsAnswer'> {
  /** The owner's own game of the setup. If it is a win, participants are invited to beat its result. */
  ownerGame?: GameRecord<State>;
}

/** How the challenges of one game type are created and followed. */
export interface ChallengeScoring<State = unknown, Setup = unknown> {
  /** Returns the progress of `state`, which the results table shows to other participants. */
  getProgress(state: State): GameProgress;
  /** Returns the setup of a game. */
  getSetup(state: State): Setup;

  /** Returns the message that explains why a challenge cannot reuse the setup of `game`, if it cannot. */
  getReuseError?(game: GameRecord<State>): string | undefined;
  /** Lists the player's games that the new-challenge form offers to reuse. */
  listReusableGames?(storage: Storage, playerId: string): Promise<GameRecord[]>;
  /** Lists the player's games of `setup`, outside or inside a challenge. Omitted if setups may repeat by chance. */
  listGamesOfSetup?(storage: Storage, playerId: string, setup: Setup): Promise<GameRecord<State>[]>;
  /** Returns `state` after its answer was shown on another page. Required together with `listGamesOfSetup`. */
  recordAnswerShown?(state: State): State;
  /** Returns the source that `options` or `reusedGame` selects, or a message that explains what is invalid. */
  buildSource(
    context: ServiceContext,
    caller: Caller,
    options: ChallengeSetupOptions,
    reusedGame?: GameRecord<State>,
  ): Promise<ChallengeSource<State> | string>;
}

/** Every player has one attempt at today's daily, and a challenge of the same setup would be a second. */
export const TODAYS_DAILY_ERROR = 'Today’s daily cannot become a challenge.';

/** A challenge of any other secret would reveal it to its owner. */
export const UNFOUND_SECRET_ERROR = 'Only a secret that you have found can become a challenge.';
