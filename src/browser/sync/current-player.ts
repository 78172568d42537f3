/**
 * Assigns localStorage and the page cache to the player for whom the page was rendered. Another player's data
 * is cleared, whatever caused the change of player, but their pending moves are held for their return.
 */

import { clearPageCache } from './page-cache.ts';
import { SavedGames } from './saved-games.ts';

/** The saved games of the player for whom the page was rendered. */
export const savedGames = new SavedGames(document.documentElement.dataset.player ?? '', () => localStorage);

// A player who has deleted their data cannot return.
const holdsPendingMoves = location.search !== '?deleted';

// `data-player` is absent if the server could not identify the player, as when its database is down. In that
// case nothing is cleared.
if ('player' in document.documentElement.dataset && !savedGames.claimStorage({ holdsPendingMoves }))
  clearPageCache();
