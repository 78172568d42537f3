/** Handles the action `leave`: sends the pending moves, clears the browser's data, and signs out, also offline. */

import { LEAVE_COOKIE_PREFIX } from '../../core/leave-cookie.ts';
import { flushPendingMoves } from './flush-pending-moves.ts';
import { clearPageCache } from './page-cache.ts';
import { SavedGames } from './saved-games.ts';
import { fetchText, postFields } from './transport.ts';

/** As long as a session can last. */
const LEAVE_COOKIE_SECONDS = 366 * 24 * 60 * 60;

/** The interval between attempts to tell the server. */
const RETRY_INTERVAL_MS = 4000;

/** Handles every form's `leave` button for the player of `savedGames`. */
export function addLeaveListener(savedGames: SavedGames): void {
  document.addEventListener('submit', async (event) => {
    const button = event.submitter as HTMLButtonElement | null;
    if (button?.value !== 'leave') return;
    event.preventDefault();
    if (button.hasAttribute('aria-busy')) return;
    button.setAttribute('aria-busy', 'true');
    if (!('discardsMoves' in button.dataset)) {
      await flushPendingMoves(savedGames, (path, fields) => postFields(path, new URLSearchParams(fields)));
      const moveCount = savedGames.listPendingGameIds().flatMap((id) => savedGames.readMoves(id)).length;
      if (moveCount) return confirmLoss(button, moveCount);
    }
    // A button named "action" shadows the form's `action` property.
    leaveBrowser(savedGames.playerTag, button.form?.getAttribute('action') as string);
  });
}

/** Changes the question of `button` to say that leaving discards `moveCount` moves. */
function confirmLoss(button: HTMLButtonElement, moveCount: number): void {
  const question = document.getElementById('question-leave') as HTMLElement;
  question.setAttribute('role', 'alert');
  question.textContent = `The server cannot be reached. Moves that are not saved yet, and will be lost if you leave now: ${moveCount}.`;
  // A new button ignores pointer events for a moment, so the second click of a double click does not confirm.
  const newButton = button.cloneNode() as HTMLButtonElement;
  newButton.removeAttribute('aria-busy');
  newButton.dataset.discardsMoves = '';
  newButton.textContent = 'Leave anyway';
  button.replaceWith(newButton);
  newButton.focus();
}

/** Clears the data and the pages of `playerTag`, posts `leave` to `path` until it arrives, and then loads `path`. */
function leaveBrowser(playerTag: string, path: string): void {
  const setLeaveCookie = (maxAgeSeconds: number) => {
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS, and Safari 16 lacks it.
    document.cookie = `${LEAVE_COOKIE_PREFIX}${playerTag}=1; path=/; samesite=lax; max-age=${maxAgeSeconds}`;
  };
  // The cookie comes first, because the change to localStorage makes the other tabs ask the server for the player.
  setLeaveCookie(LEAVE_COOKIE_SECONDS);
  new SavedGames('', () => localStorage).claimStorage({ holdsPendingMoves: false });
  clearPageCache();
  const main = document.querySelector('main') as HTMLElement;
  main.innerHTML = '<h1>You have left this browser</h1><p role="status"></p>';

  const sendLeave = async () => {
    const body = new URLSearchParams({ action: 'leave', player: playerTag });
    const response = (await fetchText(path, { method: 'POST', body }).catch(() => {}))?.response;
    // `Player-Changed` means that the session has ended, even in an error response, as for a deleted challenge.
    if (response?.headers.has('Player-Changed') || (response?.ok && response.redirected)) {
      setLeaveCookie(0);
      return location.replace(`${path}?left`);
    }
    (main.lastChild as HTMLElement).textContent =
      'Your games can no longer be opened here. The server cannot be reached, and will be told as soon as it can. You may close this page.';
    setTimeout(sendLeave, RETRY_INTERVAL_MS);
  };
  void sendLeave();
}
