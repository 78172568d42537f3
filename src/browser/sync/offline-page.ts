/** The script of the service worker's offline page, on which the browser's player can leave. */

import { addLeaveListener } from './leave-browser.ts';
import { PLAYER_TAG_KEY, SavedGames } from './saved-games.ts';

const playerTag = localStorage.getItem(PLAYER_TAG_KEY);
if (playerTag) {
  addLeaveListener(new SavedGames(playerTag, () => localStorage));
  (document.querySelector('form') as HTMLElement).hidden = false;
}
