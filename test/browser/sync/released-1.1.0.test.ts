/**
 * Checks that this release reads what release 1.1.0 left in a browser. The fixture was recorded by running
 * the `LocalGame`, `SavedGames` and server of 1.1.0 on the sample puzzle: four moves were delivered
 * (`deliveredPosts`), eight more were made offline, and the tab was closed. `afterReload` is what 1.1.0 then
 * showed and sent on the cached page. Never edit or regenerate the fixture.
 */

import { readFileSync } from 'node:fs';
import { expect, it, onTestFinished, vi } from 'vitest';
import { cachePage } from '../../../src/browser/sync/page-cache.ts';
import { MINUTE_MS, openSite } from '../../support/site.ts';
import { openSamplePuzzle } from '../../support/sudoku.ts';
import { getPlayerTag, getSnapshot, MemoryStorage, Tab } from './tabs.ts';

const FIXTURE_JSON = readFileSync(new URL('released-1.1.0.json', import.meta.url), 'utf8');

/**
 * Recreates the fixture's game on a new server, and opens the game's initial page with the fixture's
 * localStorage.
 */
async function openReleasedGame() {
  const site = await openSite();
  const page = await openSamplePuzzle(site);
  // The new server assigns its own game id and player tag.
  const recorded = JSON.parse(FIXTURE_JSON);
  const fixture = JSON.parse(
    FIXTURE_JSON.replaceAll(recorded.gameId, page.getValue('game')).replaceAll(
      recorded.localStorage.player,
      getPlayerTag(page),
    ),
  );
  // The server limits the play time to the time that has elapsed on its own clock.
  site.time += MINUTE_MS;
  for (const fields of fixture.deliveredPosts) await page.player.post('/sudoku', fields);
  const storage = Object.assign(new MemoryStorage(), fixture.localStorage);
  return { page, expected: fixture.afterReload, tab: new Tab(site, page, storage) };
}

it('shows the snapshot, pending moves and play time that 1.1.0 stored, before any response', async () => {
  const { tab, expected } = await openReleasedGame();
  expect(tab.game.board).toEqual(expected.board);
  expect([tab.game.pendingMoveCount, tab.game.playTimeMs]).toEqual([8, expected.playTimeMs]);
});

it('sends the pending moves of 1.1.0 in the same post as 1.1.0, and the server applies them', async () => {
  const { page, tab, expected } = await openReleasedGame();
  expect(tab.posts[0].fields).toEqual(expected.firstPost);
  await tab.deliverAllPosts();
  expect(getSnapshot(await page.reload())).toMatchObject({
    board: expected.board,
    time: expected.playTimeMs,
  });
  expect(tab.savedGames.listPendingGameIds()).toEqual([]);
});

it('uses the cache name and the asset list header of 1.1.0', async () => {
  const assetPath = '/assets/abc/sudoku.js';
  const { promise: cachedResponse, resolve } = Promise.withResolvers();
  const cache = { match: () => true, put: (_path, response) => resolve(response), keys: () => [] };
  const open = vi.fn(() => cache);
  vi.stubGlobal('caches', { open });
  onTestFinished(() => void vi.unstubAllGlobals());
  cachePage(['/sudoku'], `<script src="${assetPath}"></script>`);
  expect((await cachedResponse).headers.get('Page-Assets')).toBe(assetPath);
  expect(open).toHaveBeenCalledWith('sudoku');
});
