/** Sets up offline play on every page. The build injects this module at the start of each page's bundle. */

import { runAfterPaint } from '../after-paint.ts';
import { savedGames } from './current-player.ts';
import { flushPendingMoves } from './flush-pending-moves.ts';
import { installServiceWorker } from './page-cache.ts';
import { watchPlayer } from './player-change.ts';
import { postFields } from './transport.ts';

/** Sends the pending moves of every game except the page's own, whose moves `LocalGame` sends. */
function flushOtherGames(): void {
  const currentGameId = document.querySelector<HTMLInputElement>('#game [name=game]')?.value;
  void flushPendingMoves(
    savedGames,
    (path, fields) => postFields(path, new URLSearchParams(fields)),
    currentGameId,
  );
}

watchPlayer();
flushOtherGames();
addEventListener('online', flushOtherGames);
addEventListener('load', () => runAfterPaint(installServiceWorker));
