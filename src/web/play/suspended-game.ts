import type { Day } from '../../core/dates.ts';
import { findPreviousGame } from '../../services/games/find-game.ts';
import { getGamePath } from '../../services/games/game-paths.ts';
import { isInProgress } from '../../services/games/switch-game.ts';
import type { RenderContext } from './game-presenter.ts';

/** Returns the path and the day of the game in progress that the page's game displaced, for a link back to it. */
export async function findSuspendedGame<State>({
  context,
  gameType,
  game,
}: RenderContext<State>): Promise<{ href: string; day: Day | null } | undefined> {
  const previousGame = await findPreviousGame(context, game);
  if (!previousGame || !isInProgress(gameType, previousGame)) return undefined;
  return { href: getGamePath(gameType, previousGame.id), day: previousGame.day };
}
