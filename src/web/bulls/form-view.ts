import { getGamePath } from '../../services/games/game-paths.ts';
import type { RenderContext } from '../play/game-presenter.ts';

/** The attributes and hidden fields of the form on both Bulls and Cows pages. */
export interface FormView {
  action: string;
  /** The game's permanent path, from which the client script fetches the latest version of the page. */
  gamePath: string;
  gameId: string;
  version: number;
  /** The name of the game's rules, under which a new game starts if this one expires unplayed. */
  rules: string;
}

/** Builds the view of the form that posts the moves of `game` to `modePath`. */
export const buildFormView = <State>({ gameType, game, modePath }: RenderContext<State>): FormView => ({
  action: modePath,
  gamePath: getGamePath(gameType, game.id),
  gameId: game.id,
  version: game.version,
  rules: game.summary.category,
});
