/** The client script of a challenge's page. It polls for the results table while the page is visible. */

import { Idiomorph } from 'idiomorph';
import { addButtonListeners } from '../buttons.ts';
import { savedGames } from '../sync/current-player.ts';
import { addLeaveListener } from '../sync/leave-browser.ts';
import { fetchText } from '../sync/transport.ts';

const liveResults = document.getElementById('live') as HTMLElement;
const connectionBanner = document.getElementById('connection') as HTMLElement;

/**
 * Shows `text` in the connection banner, or clears the banner. Skips unchanged text, which a screen reader
 * would announce again.
 */
function setConnectionWarning(text = ''): void {
  if (connectionBanner.textContent !== text) connectionBanner.textContent = text;
}

/** Fetches the results table and morphs it into the page. Returns false if the challenge has been deleted. */
async function refreshResults(): Promise<boolean> {
  const { response, text } = await fetchText(liveResults.dataset.source as string);
  if (response.status === 404) {
    setConnectionWarning('This challenge has been deleted.');
    return false;
  }
  const newResults = new DOMParser().parseFromString(text, 'text/html').getElementById('live');
  if (!newResults) throw new Error('The response has no #live element.');
  Idiomorph.morph(liveResults, newResults);
  setConnectionWarning();
  return true;
}

/** Waits for the server's polling interval (`data-refresh`), and then until the page is visible. */
async function waitForNextPoll(): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, Number(liveResults.dataset.refresh)));
  if (!document.hidden) return;
  await new Promise((resolve) => document.addEventListener('visibilitychange', resolve, { once: true }));
}

async function pollResults(): Promise<void> {
  for (let challengeExists = true; challengeExists;) {
    await waitForNextPoll();
    challengeExists = await refreshResults().catch(() => {
      setConnectionWarning('The server cannot be reached, so this table may be out of date.');
      return true;
    });
  }
}

addButtonListeners();
addLeaveListener(savedGames);
void pollResults();
