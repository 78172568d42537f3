/**
 * Closes the page when its player is no longer the browser's player. Another tab's change to localStorage is only a
 * hint: the server decides, since the page of a merged player stays valid.
 */

import { savedGames } from './current-player.ts';
import { PLAYER_TAG_KEY } from './saved-games.ts';
import { fetchText } from './transport.ts';

/** Asks the server whose pages are valid in this browser, and then closes this page or resumes it. */
async function verifyPlayer(): Promise<void> {
  const { body } = document;
  // Unlike `hidden`, this keeps the focus in a page that turns out to be valid.
  if (savedGames.hasPlayerChanged) body.style.opacity = '0';
  const tags: string[] | undefined = await fetchText('/devices/tags.json')
    .then(({ text }) => JSON.parse(text))
    .catch(() => {});
  if (tags?.includes(savedGames.playerTag)) {
    savedGames.shareStorage(tags);
    body.style.opacity = '';
    // Makes the page send its pending moves, which now include those of merged players.
    dispatchEvent(new Event('online'));
  } else if (tags || savedGames.hasPlayerChanged) {
    body.hidden = true;
    location.replace('/devices?changed');
  }
}

/** Starts watching for a change of player. A visitor's page shows nothing of a player, and so is never closed. */
export function watchPlayer(): void {
  if (!savedGames.playerTag) return;
  const verifyIfChanged = () => savedGames.hasPlayerChanged && verifyPlayer();
  window.addEventListener('storage', ({ key }) => key === PLAYER_TAG_KEY && verifyIfChanged());
  // A page in the back-forward cache receives no `storage` event.
  addEventListener('pageshow', verifyIfChanged);
  // `sendRequest` dispatches this event when the server rejects the page's tag.
  addEventListener('playerchange', verifyPlayer);
  if (savedGames.needsMergedTags) void verifyPlayer();
}
