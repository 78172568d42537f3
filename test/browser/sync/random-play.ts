/** Property tests of move sync: seeded random play over an unreliable network. Each call is one run. */

import { expect } from 'vitest';
import { createSeededRandom, pickRandom } from '../../../src/core/random.ts';
import { createNoteEdit } from '../../../src/sudoku/board/board-state.ts';
import { applyHistoryStep, makeMove } from '../../../src/sudoku/game/history.ts';
import { CELLS, getDigitMask } from '../../../src/sudoku/grid/grid.ts';
import { openSamplePuzzle, SAMPLE_PUZZLE } from '../../support/sudoku.ts';
import { getSnapshot, MemoryStorage, Tab } from './tabs.ts';

const STEP_COUNT = 60;

/** The cells that the tests edit: few enough that moves often affect the same cell or its peers. */
const EMPTY_CELLS = CELLS.filter((cell) => SAMPLE_PUZZLE[cell] === '0').slice(0, 8);

/** Which message of a post is lost. Half of the posts lose none. */
const LOSS_OUTCOMES = [undefined, undefined, 'request', 'response'];

const getHistory = ({ board, undo, redo, moves }) => ({ board, undo, redo, moves });

/**
 * Plays randomly in one tab, which is closed and reopened from the server or the offline cache. Asserts that
 * the tab after each step, and the server at the end, match a model that has no network.
 */
export async function playInOneTab(site, seed) {
  const random = createSeededRandom(seed);
  const [initialPage, storage] = [await openSamplePuzzle(site), new MemoryStorage()];
  let tab = new Tab(site, initialPage, storage);
  let expected = getHistory(getSnapshot(initialPage));
  let [expectedTimeMs, paused, isVisible] = [0, false, true];
  // The posts sent so far. The network may deliver any of them again at any later time.
  const sentPosts = [];

  const applyEdits = (edits) => {
    tab.game.applyEdits(edits);
    if (!paused) expected = makeMove(expected, edits);
  };
  const createHistoryStep = (direction) => () => {
    tab.game.pressButton('action', direction);
    if (!paused) expected = applyHistoryStep(expected, direction) ?? expected;
  };
  const typeRandomEntry = () =>
    applyEdits([{ cell: pickRandom(EMPTY_CELLS, random), entry: pickRandom(['', '1', '2', '3'], random) }]);
  const deliverPost = async () =>
    sentPosts.push(await tab.deliverNextPost(pickRandom(LOSS_OUTCOMES, random)));
  const actions = [
    ...[
      typeRandomEntry,
      typeRandomEntry,
      typeRandomEntry,
      deliverPost,
      deliverPost,
      deliverPost,
      createHistoryStep('undo'),
      createHistoryStep('undo'),
      createHistoryStep('redo'),
    ],
    () =>
      applyEdits(
        EMPTY_CELLS.filter(() => random(2)).map((cell) =>
          createNoteEdit(expected.board, cell, getDigitMask(1 + random(3))),
        ),
      ),
    () => {
      paused = !paused && !random(3);
      tab.game.pressButton('action', paused ? 'pause' : 'resume');
    },
    () => {
      isVisible = random(3) > 0;
      if (isVisible) tab.game.syncFromServer();
      tab.game.setVisible(isVisible);
    },
    () =>
      sentPosts.some(Boolean) &&
      initialPage.player.post('/sudoku', pickRandom(sentPosts.filter(Boolean), random)),
    async () => {
      sentPosts.push(...tab.close());
      site.time += 1000 * random(5000);
      tab = new Tab(site, random(2) ? initialPage : await initialPage.reload(), storage);
      isVisible = true;
    },
  ];

  for (let step = 0; step < STEP_COUNT; step++) {
    const elapsedMs = 1000 * random(900);
    site.time += elapsedMs;
    if (isVisible && !paused) expectedTimeMs += elapsedMs;
    await pickRandom(actions, random)();
    const { board, playTimeMs } = tab.game;
    expect({ board, time: playTimeMs, paused: tab.game.isPaused }, `seed ${seed}, step ${step}`).toEqual({
      board: expected.board,
      time: expectedTimeMs,
      paused,
    });
  }
  tab.game.setVisible(false);
  await tab.deliverAllPosts();
  expect(getSnapshot(await initialPage.reload()), `seed ${seed}`).toMatchObject({
    ...expected,
    time: expectedTimeMs,
    paused,
  });
  expect([tab.game.pendingMoveCount, tab.savedGames.listPendingGameIds()]).toEqual([0, []]);
}

/**
 * Plays randomly in two tabs that edit disjoint cells, and that share storage if `seed` is odd. Asserts that
 * no entry is lost and no move is applied twice.
 */
export async function playInTwoTabs(site, seed) {
  const random = createSeededRandom(seed);
  const [initialPage, sharedStorage] = [await openSamplePuzzle(site), new MemoryStorage()];
  const storages = [sharedStorage, seed % 2 ? sharedStorage : new MemoryStorage()];
  const tabs = storages.map((storage) => new Tab(site, initialPage, storage));
  const expectedEntries = CELLS.map(() => '');
  const sentPosts = [];
  let [moveCount, serverTimeMs] = [0, 0];

  const typeRandomEntry = (tabIndex) => {
    const cell = EMPTY_CELLS[2 * random(EMPTY_CELLS.length / 2) + tabIndex];
    expectedEntries[cell] = String((Number(expectedEntries[cell]) % 9) + 1);
    tabs[tabIndex].typeEntry(cell, expectedEntries[cell]);
    moveCount++;
  };
  const deliverPost = async (tabIndex) =>
    sentPosts.push(await tabs[tabIndex].deliverNextPost(pickRandom(LOSS_OUTCOMES, random)));
  const actions = [
    ...[typeRandomEntry, typeRandomEntry, typeRandomEntry, deliverPost, deliverPost, deliverPost],
    (tabIndex) => tabs[tabIndex].game.syncFromServer(),
    (tabIndex) => tabs[tabIndex].game.syncFromStorage(),
    async () => {
      if (sentPosts.some(Boolean))
        await initialPage.player.post('/sudoku', pickRandom(sentPosts.filter(Boolean), random));
      const { time } = getSnapshot(await initialPage.reload());
      expect(time, `seed ${seed}`).toBeGreaterThanOrEqual(serverTimeMs);
      serverTimeMs = time;
    },
    async (tabIndex) => {
      if (random(3)) return;
      sentPosts.push(...tabs[tabIndex].close());
      tabs[tabIndex] = new Tab(site, await initialPage.reload(), storages[tabIndex]);
    },
  ];

  for (let step = 0; step < STEP_COUNT; step++) {
    site.time += 1000 * random(60);
    await pickRandom(actions, random)(random(2));
  }
  for (const tab of [...tabs, ...tabs]) {
    tab.game.syncFromServer();
    await tab.deliverAllPosts();
  }
  const finalSnapshot = getSnapshot(await initialPage.reload());
  expect([finalSnapshot.board.entries, finalSnapshot.moves], `seed ${seed}`).toEqual([
    expectedEntries,
    moveCount,
  ]);
  expect(tabs.map(({ game }) => game.board)).toEqual([finalSnapshot.board, finalSnapshot.board]);
}
