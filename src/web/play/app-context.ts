import type { RegistryContext } from '../../services/games/game-type.ts';
import type { WebGameType } from './game-presenter.ts';

/** The dependencies of every route: those of the services, and the registry of game types with their presenters. */
export type AppContext = RegistryContext<WebGameType>;
