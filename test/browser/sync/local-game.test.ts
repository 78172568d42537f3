import { describe, expect, it } from 'vitest';
import { flushPendingMoves } from '../../../src/browser/sync/flush-pending-moves.ts';
import { MAX_SAVED_GAMES, SavedGames } from '../../../src/browser/sync/saved-games.ts';
import { parseMoveLog } from '../../../src/sudoku/game/move-log.ts';
import { CELLS } from '../../../src/sudoku/grid/grid.ts';
import { DAY_MS, MINUTE_MS, openSite } from '../../support/site.ts';
import {
  getPageCellNotes,
  getSolutionFields,
  listCellsInState,
  openSamplePuzzle,
  SAMPLE_PUZZLE,
} from '../../support/sudoku.ts';
import { playInOneTab, playInTwoTabs } from './random-play.ts';
import { getPlayerTag, getSnapshot, MemoryStorage, Tab, toPostResult } from './tabs.ts';

const SOLUTION = Object.values(getSolutionFields(SAMPLE_PUZZLE));
const EMPTY_CELLS = CELLS.filter((cell) => SAMPLE_PUZZLE[cell] === '0');

/** Opens the sample puzzle on a new server, in a tab that uses `storage`. */
async function openSampleTab(storage = new MemoryStorage()) {
  const site = await openSite();
  const page = await openSamplePuzzle(site);
  return { site, page, storage, tab: new Tab(site, page, storage) };
}

/** Flushes the pending moves in the storage of `tab`, for every game except `excludedGameId`. */
const flushTabStorage = (tab, excludedGameId) =>
  flushPendingMoves(
    tab.savedGames,
    async (path, fields) => toPostResult(await tab.player.post(path, fields)),
    excludedGameId,
  );

it.each([
  ['one tab', playInOneTab],
  ['two tabs', playInTwoTabs],
])(
  'applies every move exactly once in random games over an unreliable network, in %s',
  async (_, playRandomGame) => {
    const site = await openSite();
    for (let seed = 1; seed <= 4; seed++) await playRandomGame(site, seed);
  },
);

describe('local moves', () => {
  it('undoes a multi-cell edit as one move, without a server response', async () => {
    const { tab } = await openSampleTab();
    tab.game.applyEdits([0, 2, 4].map((cell) => ({ cell, add: 1 })));
    expect(tab.game.board.notes.slice(0, 5)).toEqual([1, 0, 1, 0, 1]);
    tab.game.undo();
    expect([tab.game.board.notes.some(Boolean), tab.game.canUndo, tab.game.canRedo]).toEqual([
      false,
      false,
      true,
    ]);
  });

  it('fills all notes locally, with the same result as the server', async () => {
    const { site, page, tab } = await openSampleTab();
    const serverFilledPage = await (await openSamplePuzzle(site)).press('fill', { r1c1: '1', r1c3: '12' });
    tab.typeEntry(0, '1');
    tab.typeEntry(2, '12');
    tab.game.pressButton('action', 'fill');
    expect([tab.game.pendingPress, tab.game.board.notes.some(Boolean)]).toEqual([undefined, true]);
    expect(tab.game.board).toEqual(getSnapshot(serverFilledPage).board);
    await tab.deliverAllPosts();
    expect(getSnapshot(await page.reload()).board).toEqual(tab.game.board);
  });

  it('keeps a later move from another device when an offline Undo is delivered', async () => {
    const { page, tab } = await openSampleTab();
    tab.typeEntry(0, '1');
    await tab.deliverAllPosts();
    tab.game.undo();
    await (await page.reload()).press('save', { r1c3: '8' });
    await tab.deliverAllPosts();
    expect(tab.game.board.entries.slice(0, 3)).toEqual(['', '', '8']);
  });

  it('keeps another device’s entry and reports the conflict when both edited the same cell', async () => {
    const { page, tab } = await openSampleTab();
    await tab.deliverAllPosts();
    tab.typeEntry(0, '2');
    await page.press('save', { r1c1: '1' });
    const response = await page.player.post('/sudoku', tab.posts[0].fields);
    expect([response.getValue('r1c1'), response.getText('#status')]).toEqual([
      '1',
      expect.stringContaining('r1c1 was not saved'),
    ]);
  });

  it('preserves an entry that contains HTML and JSON special characters', async () => {
    const { page, site } = await openSampleTab();
    const savedPage = await page.press('save', { r1c1: `'"<&>\\` });
    expect(new Tab(site, savedPage).game.board.entries[0]).toBe(`'"<&>\\`);
  });

  it('reverts a move and exposes the reason when the server rejects it as non-retryable', async () => {
    const { tab } = await openSampleTab();
    await tab.deliverAllPosts();
    tab.typeEntry(0, '1'.repeat(31));
    await tab.deliverAllPosts();
    expect([tab.game.board.entries[0], tab.game.pendingMoveCount, tab.game.rejectionReason]).toEqual([
      '',
      0,
      expect.stringContaining('moves'),
    ]);
  });
});

describe('buttons that the server handles', () => {
  it('sends only the first of several presses, in order with the surrounding moves', async () => {
    const { page, tab } = await openSampleTab();
    tab.typeEntry(0, '2');
    for (const value of ['check', 'check', 'hint']) tab.game.pressButton('action', value);
    tab.typeEntry(2, '8');
    expect(tab.game.pendingPress.value).toBe('check');
    await tab.deliverAllPosts();
    const reloadedPage = await page.reload();
    expect([
      tab.game.pendingPress,
      listCellsInState(reloadedPage, 'wrong'),
      listCellsInState(reloadedPage, 'entry'),
      listCellsInState(reloadedPage, 'hint'),
    ]).toEqual([undefined, ['r1c1'], ['r1c3'], []]);
  });

  it.each([
    ['request', 0],
    ['response', 1],
  ])('does not retry a press when its %s is lost', async (lostMessage, expectedHintCount) => {
    const { tab } = await openSampleTab();
    await tab.deliverAllPosts();
    tab.game.pressButton('action', 'hint');
    await tab.deliverNextPost(lostMessage);
    expect(tab.game).toMatchObject({ pendingPress: undefined, connection: 'offline', hasPressFailed: true });
    await tab.deliverAllPosts();
    expect([tab.game.connection, tab.game.board.marks.filter((mark) => mark === 'hint').length]).toEqual([
      'online',
      expectedHintCount,
    ]);
  });

  it('applies a press that follows a move whose response was lost', async () => {
    const { tab } = await openSampleTab();
    await tab.deliverAllPosts();
    tab.typeEntry(0, '2');
    await tab.deliverNextPost('response');
    tab.game.pressButton('action', 'check');
    await tab.deliverAllPosts();
    expect(tab.game.board.marks[0]).toBe('wrong');
  });

  it('ignores input while New Puzzle is pending, and starts the new game at 0:00', async () => {
    const { site, tab } = await openSampleTab();
    const { id } = tab.game;
    site.time += MINUTE_MS;
    tab.game.pressButton('action', 'new');
    tab.typeEntry(0, '1');
    await tab.deliverAllPosts();
    expect([tab.game.id === id, tab.game.playTimeMs, tab.savedGames.listPendingGameIds()]).toEqual([
      false,
      0,
      [],
    ]);
  });
});

describe('offline play', () => {
  it('records the actual play time of a win that is sent a day later in several posts', async () => {
    const { site, page, storage, tab } = await openSampleTab();
    for (const cell of EMPTY_CELLS) {
      for (const add of [1, 2, 4, 8]) tab.game.applyEdits([{ cell, add }]);
      site.time += MINUTE_MS;
      tab.typeEntry(cell, SOLUTION[cell]);
    }
    site.time += 5 * MINUTE_MS;
    expect(tab.game).toMatchObject({ isSolved: true, isEditable: false, playTimeMs: 51 * MINUTE_MS });
    tab.close();

    site.time += DAY_MS;
    const reopenedTab = new Tab(site, await page.reload(), storage);
    reopenedTab.game.pressButton('action', 'check');
    expect(await reopenedTab.deliverAllPosts()).toBe(2);
    expect((await page.reload()).getText('#game')).toMatch(/51:00.*no help/i);
    const { playerId } = await site.storage.sessions.findById(getSessionId(page));
    const { state } = await site.storage.games.findById(playerId, tab.game.id);
    expect(parseMoveLog(state.moveLog).map(({ timeMs }) => timeMs / MINUTE_MS)).toEqual(
      EMPTY_CELLS.map((_, index) => index + 1),
    );
  });

  it('sends pending moves from the page of another game', async () => {
    const { site, page, storage, tab } = await openSampleTab();
    site.time += MINUTE_MS;
    tab.typeEntry(0, '1');
    tab.close();
    const otherTab = new Tab(site, await page.player.get('/sudoku/daily'), storage);
    await flushTabStorage(otherTab, otherTab.game.id);
    const reloadedPage = await page.reload();
    expect([
      reloadedPage.getValue('r1c1'),
      reloadedPage.getText('#timer'),
      otherTab.savedGames.listPendingGameIds(),
    ]).toEqual(['1', '1:00', []]);
  });

  it('keeps pending moves when a flush fails with a retryable error', async () => {
    const { page, tab } = await openSampleTab();
    tab.typeEntry(0, '1');
    tab.close();
    await flushPendingMoves(tab.savedGames, async () => ({ kind: 'failed', isRetryable: true }));
    await flushTabStorage(tab);
    expect((await page.reload()).getValue('r1c1')).toBe('1');
  });

  it('shows and sends pending moves that release 1.0.0 stored', async () => {
    const site = await openSite();
    const [page, storage] = [await openSamplePuzzle(site), new MemoryStorage()];
    for (const change of [
      { cell: 0, entry: '2', was: '', id: 'old-000001' },
      { cell: 0, entry: '1', was: '2', id: 'old-000002' },
      { cell: 2, add: 8, remove: 0, was: '', id: 'old-000003' },
    ].reverse()) {
      storage.setItem(
        `unsaved-${page.getValue('game')}-${change.id}`,
        JSON.stringify({ change, visit: 'old', version: '0' }),
      );
    }
    const tab = new Tab(site, page, storage);
    expect(tab.game.board.entries[0]).toBe('1');
    await tab.deliverAllPosts();
    const reloadedPage = await page.reload();
    expect([
      reloadedPage.getValue('r1c1'),
      getPageCellNotes(reloadedPage, 'r1c3'),
      tab.savedGames.listPendingGameIds(),
    ]).toEqual(['1', '4', []]);
  });

  it('sends moves when the browser blocks localStorage', async () => {
    const blockedStorage = new Proxy({}, { get: () => expect.unreachable('localStorage is blocked.') });
    const { page, tab } = await openSampleTab(blockedStorage);
    tab.typeEntry(0, '1');
    await tab.deliverAllPosts();
    expect((await page.reload()).getValue('r1c1')).toBe('1');
  });
});

describe('games in localStorage', () => {
  it('holds only the pending moves when the player changes, and ignores writes from the previous player’s tab', async () => {
    const { site, storage, tab } = await openSampleTab();
    tab.typeEntry(0, '1');
    const nextPlayerTag = getPlayerTag(await openSamplePuzzle(site));
    expect(new SavedGames(nextPlayerTag, () => storage).claimStorage()).toBe(false);
    tab.typeEntry(2, '8');
    expect([Object.keys(storage).sort(), storage.player]).toEqual([
      [expect.stringMatching(`^held:${tab.savedGames.playerTag}:unsaved-`), 'player'],
      nextPlayerTag,
    ]);
    expect(new SavedGames(nextPlayerTag, () => storage).listPendingGameIds()).toEqual([]);
    tab.savedGames.claimStorage();
    expect(tab.savedGames.readMoves(tab.game.id)).toHaveLength(1);
  });

  it('keeps pending moves when the same player opens another page', async () => {
    const { page, storage, tab } = await openSampleTab();
    tab.typeEntry(0, '1');
    expect(new SavedGames(getPlayerTag(await page.player.get('/games')), () => storage).claimStorage()).toBe(
      true,
    );
    expect(tab.savedGames.listPendingGameIds()).toEqual([tab.game.id]);
  });

  it('rejects a post with another player’s tag, even if the session’s player owns the game', async () => {
    const { site, page, tab } = await openSampleTab();
    await tab.deliverAllPosts();
    tab.typeEntry(0, '1');
    const response = await page.player.post('/sudoku', {
      ...tab.posts[0].fields,
      player: getPlayerTag(await openSamplePuzzle(site)),
    });
    expect([response.status, (await page.reload()).getValue('r1c1')]).toEqual([404, '']);
  });

  it('removes a deleted game from storage and stops accepting moves', async () => {
    const { page, storage, tab } = await openSampleTab();
    await (await page.player.get('/games')).press('delete');
    tab.typeEntry(0, '1');
    await tab.deliverAllPosts();
    expect(tab.game).toMatchObject({ connection: 'gone', isEditable: false });
    expect(Object.keys(storage)).toEqual(['player']);
  });

  it('prunes to the most recent games, but keeps games with pending moves', async () => {
    const { page, tab } = await openSampleTab();
    tab.typeEntry(0, '1');
    for (let index = 0; index < 2 * MAX_SAVED_GAMES; index++)
      tab.savedGames.saveSnapshot({ ...getSnapshot(page), game: `g${index}` });
    tab.savedGames.pruneGames();
    const retainedSnapshots = Array.from({ length: 2 * MAX_SAVED_GAMES }, (_, index) =>
      tab.savedGames.readSnapshot(`g${index}`),
    ).filter(Boolean);
    expect(retainedSnapshots.length).toBeLessThanOrEqual(MAX_SAVED_GAMES);
    expect(tab.savedGames.listPendingGameIds()).toEqual([tab.game.id]);
  });

  it('replaces a newer stored snapshot when the server was restored from a backup', async () => {
    const { site, page, storage, tab } = await openSampleTab();
    tab.savedGames.saveSnapshot({ ...getSnapshot(page), version: 9, paused: true });
    const reopenedTab = new Tab(site, page, storage);
    await reopenedTab.deliverAllPosts();
    expect(reopenedTab.game).toMatchObject({ version: 0, isPaused: false });
  });
});

/** Returns the session id in the signed cookie of a page's player. */
const getSessionId = ({ player }) => /s:([^.]+)/.exec(decodeURIComponent(player.cookie))[1];
