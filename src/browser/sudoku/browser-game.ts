/** Connects `LocalGame` to the browser: the game form, localStorage, the page cache and page visibility. */

import type { Snapshot } from '../../sudoku/game/sync-protocol.ts';
import { runAfterPaint } from '../after-paint.ts';
import { savedGames } from '../sync/current-player.ts';
import { getSudokuGamePath } from '../sync/flush-pending-moves.ts';
import { cachePage, deleteCachedPages } from '../sync/page-cache.ts';
import { addVisibilityListener } from '../sync/page-events.ts';
import { form, getFormField, morphGameForm, postGameForm, updateLocation } from '../sync/postback.ts';
import { setBusyButton, setConnectionWarning, showGameGoneWarning } from '../sync/request-status.ts';
import { LocalGame, type PostResult } from './local-game.ts';

/** The callbacks through which the game updates the play screen. */
interface ScreenCallbacks {
  /** Called when the game changes, and on each new second of play time. */
  onChange(): void;
  /** Adjusts the server-rendered `newForm` just before the game form is morphed into it. */
  prepareForm(newForm: HTMLElement): void;
}

/** How often the play time is polled: often enough that the timer never appears to skip a second. */
const TIMER_POLL_MS = 250;

/** The page's HTML as the server sent it. This module is evaluated before the play screen changes the DOM. */
const INITIAL_HTML = `<!doctype html>${document.documentElement.outerHTML}`;

/** Returns the snapshot that the server embedded in `gameForm`. */
const parseSnapshot = (gameForm: HTMLElement): Snapshot => JSON.parse(gameForm.dataset.snapshot as string);

/** Creates the `LocalGame` for the page's snapshot, and subscribes it to browser events. */
export function createBrowserGame(screen: ScreenCallbacks): LocalGame {
  let retryTimer: ReturnType<typeof setTimeout> | undefined;
  const game = new LocalGame(
    parseSnapshot(form),
    {
      postFields: postAndUpdatePage,
      savedGames,
      now: () => performance.now(),
      scheduleRetry(callback, delayMs) {
        clearTimeout(retryTimer);
        retryTimer = setTimeout(callback, delayMs);
      },
      pageLoadId: Date.now().toString(36) + Math.random().toString(36).slice(2, 6),
      onChange() {
        renderRequestStatus(game);
        screen.onChange();
      },
    },
    !document.hidden,
  );

  /** Posts `fields`, and updates the game form and the page cache from the response. */
  async function postAndUpdatePage(fields: Record<string, string>): Promise<PostResult> {
    const result = await postGameForm(new URLSearchParams(fields));
    if (result.kind === 'gone' && !savedGames.hasPlayerChanged) deleteCachedPages(listCachePaths(game.id));
    // Another tab, or midnight, may have changed which game the page's URL shows.
    if ('url' in result && result.url) updateLocation(result.url);
    if (result.kind !== 'page') return result;

    const snapshot = parseSnapshot(result.newForm);
    const renderedSnapshot = parseSnapshot(form);
    // Skip the update if no button was pressed and the game is unchanged: it would only erase the page's
    // messages.
    if (
      game.pendingPress ||
      snapshot.game !== renderedSnapshot.game ||
      snapshot.version !== renderedSnapshot.version
    ) {
      screen.prepareForm(result.newForm);
      morphGameForm(result);
      cacheGamePage(snapshot.game, result.html);
    }
    return { kind: 'page', snapshot };
  }

  // Listen immediately: these events are not repeated, so one that fired before the first paint would be
  // lost.
  addEventListener('storage', () => document.hidden || game.syncFromStorage());
  addEventListener('pagehide', () => game.flushOnUnload());

  // Defer the remaining setup until the board is painted. By then the caller has also created the play
  // screen.
  runAfterPaint(() => {
    cacheGamePage(game.id, INITIAL_HTML);
    savedGames.pruneGames();
    startTimerUpdates(game, screen);
    trackVisibility(game);
  });
  return game;
}

/** Returns the paths under which a game's page is cached: its permanent path and the current path. */
const listCachePaths = (gameId: string) => [getSudokuGamePath(gameId), location.pathname];

/** Caches `html` as the page of `gameId`, unless the browser's player has changed. */
function cacheGamePage(gameId: string, html: string): void {
  if (!savedGames.hasPlayerChanged) cachePage(listCachePaths(gameId), html);
}

/** Stores the play time and notifies `screen` on each new second of play time. */
function startTimerUpdates(game: LocalGame, screen: ScreenCallbacks): void {
  let renderedSecond = 0;
  setInterval(() => {
    const second = Math.floor(game.playTimeMs / 1000);
    if (second === renderedSecond) return;
    renderedSecond = second;
    game.savePlayTime();
    screen.onChange();
  }, TIMER_POLL_MS);
}

/** Reports the page's visibility to `game`, and syncs with the server whenever the player returns. */
function trackVisibility(game: LocalGame): void {
  addVisibilityListener(() => {
    if (!document.hidden) game.syncFromServer();
    game.setVisible(!document.hidden);
  });
  game.setVisible(!document.hidden);
}

/** Updates the form's `version` field, the busy button and the connection banner from `game`. */
function renderRequestStatus(game: LocalGame): void {
  const { pendingPress, connection, rejectionReason } = game;
  getFormField('version').value = String(game.version);
  const buttons = pendingPress && [...form.querySelectorAll('button')];
  setBusyButton(
    buttons?.find(({ name, value }) => name === pendingPress?.name && value === pendingPress.value),
  );

  if (connection === 'gone') showGameGoneWarning();
  else if (connection === 'offline') setConnectionWarning(formatOfflineMessage(game));
  else setConnectionWarning(rejectionReason && `Not saved. ${rejectionReason}`);
}

/** Returns the connection banner's text for a game whose server is unreachable. */
function formatOfflineMessage({ hasPressFailed, isSolved, pendingMoveCount }: LocalGame): string {
  const unreachableMessage = 'The server cannot be reached.';
  if (hasPressFailed) return `${unreachableMessage} That button needs it.`;
  if (isSolved && pendingMoveCount)
    return 'Solved! Your win is kept here, and will be sent when the server is back.';
  return isSolved
    ? unreachableMessage
    : `${unreachableMessage} Play on: your moves are kept here, and will be sent.`;
}
