/** The client script of the devices page, on which a player links a device with a key, or leaves the browser. */

import { addButtonListeners } from '../buttons.ts';
import { showScriptControls } from '../script-visibility.ts';
import { eraseSecretsOnPageHide } from '../secret-fields.ts';
import { savedGames } from '../sync/current-player.ts';
import { deleteExpiredHeldMoves } from '../sync/held-moves.ts';
import { addLeaveListener } from '../sync/leave-browser.ts';

/** Matches a key or a link code, unlike the id of an element, such as the skip link's target. */
const SECRET_PATTERN = /^(\w{4}-?){3}\w{2}(\w{2}-?\w{4})?$/;

/** A second submission within this time is a double click, which would find the link code already used. */
const DOUBLE_SUBMIT_MS = 2000;

const keyInput = document.getElementById('typed-key') as HTMLInputElement;
let lastSubmitTime = Number.NEGATIVE_INFINITY;

showScriptControls(document);
addButtonListeners();
addLeaveListener(savedGames);
eraseSecretsOnPageHide();
deleteExpiredHeldMoves();
fillKeyFromFragment();
// If the page is the response to a post, its history entry holds the posted key. This replaces it with a GET.
history.replaceState(null, '', location.href);
addEventListener('hashchange', fillKeyFromFragment);
keyInput.form?.addEventListener('submit', (event) => {
  if (event.timeStamp - lastSubmitTime < DOUBLE_SUBMIT_MS) event.preventDefault();
  else lastSubmitTime = event.timeStamp;
});

/** Copies a key or a link code from the URL fragment into the form. The player still has to submit the form. */
function fillKeyFromFragment(): void {
  const secret = location.hash.slice(1);
  if (!SECRET_PATTERN.test(secret)) return;
  keyInput.value = secret;
  for (const element of document.querySelectorAll<HTMLElement>('[data-if-linking], [data-unless-linking]')) {
    element.hidden = 'unlessLinking' in element.dataset;
  }
  // Remove the secret from the history, so that Back cannot reveal it on a shared computer.
  history.replaceState(null, '', location.pathname);
}
