/**
 * Expires the pending moves that are held for a player who does not return. Game pages do not import this module, to
 * keep their bundles small.
 */

import { HELD_KEY_PREFIX } from './saved-games.ts';

/** Long enough to find a key after a holiday. A shared computer must not accumulate its earlier users' moves. */
const HELD_MOVE_LIFETIME_MS = 30 * 24 * 60 * 60 * 1000;

/** The key of the item that maps the key of each held move to the time at which `deleteExpiredHeldMoves` first saw it. */
const HELD_SINCE_KEY = 'held-since';

/** Deletes the moves that have been held for `HELD_MOVE_LIFETIME_MS`, and records the time for newly held ones. */
export function deleteExpiredHeldMoves(): void {
  try {
    const oldTimes: Record<string, number> = JSON.parse(localStorage.getItem(HELD_SINCE_KEY) ?? '{}');
    const newTimes: Record<string, number> = {};
    for (const key of Object.keys(localStorage).filter((key) => key.startsWith(HELD_KEY_PREFIX))) {
      const heldSince = oldTimes[key] ?? Date.now();
      if (Date.now() - heldSince < HELD_MOVE_LIFETIME_MS) newTimes[key] = heldSince;
      else localStorage.removeItem(key);
    }
    if (Object.keys(newTimes).length) localStorage.setItem(HELD_SINCE_KEY, JSON.stringify(newTimes));
    else localStorage.removeItem(HELD_SINCE_KEY);
  } catch {
    // localStorage is blocked or full. The next page load tries again.
  }
}
