/** The interface through which routes parse the forms and render the pages of one game type. */

import type { Request } from 'express';
import type { GamePolicy } from '../../core/game-modes.ts';
import type { Task } from '../../core/task.ts';
import type { ServiceContext } from '../../services/context.ts';
import type { GameType } from '../../services/games/game-type.ts';
import type { Flash } from '../../storage/formats/flash.ts';
import type { GameProgress } from '../../storage/formats/progress.ts';
import type { GameRecord } from '../../storage/repositories/game-record.ts';
import type { Link } from '../rendering/controls.ts';
import type { Page } from '../rendering/page.ts';

/** A game type with its presenter, as `app/game-types.ts` registers it. */
export interface WebGameType<State = unknown, Form = unknown> extends GameType<State, Form> {
  presenter: GamePresenter<State, Form>;
}

/** The inputs for rendering a game's page. */
export interface RenderContext<State> {
  context: ServiceContext;
  request: Request;
  gameType: WebGameType<State>;
  game: GameRecord<State>;
  policy: GamePolicy;
  /** The path of the page of the game's mode. The form posts to it, and the navigation marks it as current. */
  modePath: string;
  /** Whether the game is being shown at its permanent path instead of at `modePath`. */
  isAtGamePath: boolean;
  flash: Flash;
}

/** What a card in a list of games shows of one game. */
export interface CardContent {
  title: string;
  detail: string;
  /** A Sudoku's card has a thumbnail, and a Bulls and Cows card has four digits instead. */
  thumbnail: Thumbnail | null;
  digits: string[];
}

/** A miniature Sudoku board, as two SVG paths on a 9×9 grid. */
export interface Thumbnail {
  givens: string;
  entries: string;
}

/** Parses the forms and renders the pages of one game type. */
export interface GamePresenter<State = unknown, Form = unknown> {
  /** Validates the body of a post. Throws an `HttpError` if it is invalid. */
  parseForm(body: Record<string, unknown>): Form;
  renderPage(renderContext: RenderContext<State>): Page | Promise<Page>;
  /** Returns the content of a game's card at the timestamp `now`. */
  describeCard(state: State, now: number): CardContent;
  /** Required if the game type has a `ChallengeScoring`. */
  challenge?: ChallengePresenter<State>;
}

/** The frame of the page that shows one participant's finished game to the others. */
export interface FinishedGameOptions {
  title: string;
  backLink: Link;
  /** The id of the viewer's own game in the challenge, if the viewer has joined. */
  viewerGameId?: string;
}

/** Words the challenges of one game type. */
export interface ChallengePresenter<State = unknown> {
  /** The game type's name, as players read it. */
  title: string;
  /** The noun for the setup that all participants share: `puzzle` or `secret`. */
  setupNoun: string;
  /** A sentence that says how winners are ranked. */
  rankingText: string;
  /** The CSV headers of the result column and the progress column. */
  csvHeaders: { result: string; progress: string };
  /** Returns the value of the CSV's progress column, or null to leave it empty. */
  getCsvProgress(progress: GameProgress): number | null;
  formatCategory(category: string): string;
  formatResult(result: number): string;
  formatProgress(progress: GameProgress): string;
  /** Returns text such as `2 hints`, or the empty string if no help was used. */
  formatHelp(helpCounts: GameProgress['helpCounts']): string;
  renderFinishedGame(state: State, options: FinishedGameOptions): Task<Page>;
}
