/** The random steps in which a person plays, and in which time passes. */

import { expect } from 'vitest';
import { getDayStartTime, getLocalDay } from '../../../src/core/dates.ts';
import { pickRandom } from '../../../src/core/random.ts';
import { createChallengeAs, joinChallengeAs } from '../../support/challenges.ts';
import { DAY_MS, MINUTE_MS } from '../../support/site.ts';
import { getPageSolution, listCellsInState, SAMPLE_PUZZLE } from '../../support/sudoku.ts';
import { hasEnabledButton, isGameOver } from './model.ts';
import { BUTTON_VALUES, MOVE_PLANNERS } from './move-planners.ts';
import { verifyResults } from './results.ts';

const GAME_PATHS = [
  '/sudoku',
  '/sudoku/pattern',
  '/sudoku/daily',
  '/bulls',
  '/bulls/daily',
  '/bulls/computer',
];

/** The number of game pages that each browser keeps open. Posts from the older pages may be stale. */
const MAX_TAB_COUNT = 3;

/** Records `page` in the model and, if it shows a game, opens it as the newest tab of `browser`. Returns the game. */
export function openTab({ site, model }, browser, page) {
  const game = model.observePage(browser, page);
  if (game && page.path.endsWith('/daily'))
    model.recordAttempt(`${game.typeName} of day ${getLocalDay(site.time)}`, game);
  if (game) browser.tabs = [page, ...browser.tabs].slice(0, MAX_TAB_COUNT);
  return game;
}

/** The steps of play. Each returns a description for the failure log, or undefined if the step is not possible now. */
export const PLAY_STEPS = {
  async openGame(simulation, browser) {
    const path = pickRandom(GAME_PATHS, simulation.random);
    openTab(simulation, browser, await browser.player.get(path));
    return path;
  },

  async pressButton(simulation, browser) {
    const { model, random } = simulation;
    const tab = random(3) ? browser.tabs[0] : pickRandom(browser.tabs, random);
    const game = model.games.get(tab.getValue('game'));
    const buttons = game
      ? BUTTON_VALUES[game.typeName].filter((button) => hasEnabledButton(tab, button))
      : [];
    const currentPage =
      buttons.length && game.person === browser.person && (await model.verifyGame(browser, game));
    if (!currentPage) return undefined;

    const button = pickRandom(buttons, random);
    const isFresh = tab.getValue('version') === currentPage.getValue('version');
    const typedFields = await MOVE_PLANNERS[game.typeName](
      simulation,
      game,
      tab,
      button,
      currentPage,
      isFresh,
    );
    const postForm = () => tab.press(button, typedFields);
    const clickPattern = pickRandom(['once', 'once', 'twice', 'twice concurrently'], random);
    const pages =
      clickPattern === 'twice concurrently'
        ? await Promise.all([postForm(), postForm()])
        : [await postForm()];
    if (clickPattern === 'twice') pages.push(await postForm());

    expect(
      new Set(pages.map((page) => page.getValue('game'))).size,
      'distinct games that the posts lead to',
    ).toBe(1);
    if (
      typedFields.input &&
      !isFresh &&
      !isGameOver(currentPage) &&
      game.guesses.at(-1) !== typedFields.input
    ) {
      expect(
        pages.map((page) => page.getValue('input')),
        'input field after a stale guess was ignored',
      ).toContain(typedFields.input);
    }
    openTab(simulation, browser, pages.at(-1));
    const savedPage = await model.verifyGame(browser, game);
    if (isFresh && savedPage?.getValue('version') !== tab.getValue('version'))
      browser.appliedPosts.push({ game, postForm });
    return `${button} ${clickPattern} on ${isFresh ? 'fresh' : 'stale'} ${game.typeName} ${game.id} ${JSON.stringify(typedFields)}`;
  },

  async retryOldPost(simulation, browser) {
    const posts = browser.appliedPosts.filter(({ game }) => game.person === browser.person);
    if (!posts.length) return undefined;
    const { game, postForm } = pickRandom(posts, simulation.random);
    if (!(await simulation.model.verifyGame(browser, game))) return undefined;
    const page = await postForm();
    expect(page.getText(), 'response to a late retry').not.toContain('out of date');
    openTab(simulation, browser, page);
    await simulation.model.verifyGame(browser, game);
    return game.id;
  },

  async winSudoku(simulation, browser) {
    const { model, random } = simulation;
    const games = model.listGames(browser.person).filter(({ givens, wasOver }) => givens && !wasOver);
    const game = games.length && pickRandom(games.slice(-3), random);
    const page = game && (await model.verifyGame(browser, game));
    if (!page || hasEnabledButton(page, 'resume')) return undefined;
    const solution = getPageSolution(page);
    for (const cell of ['empty', 'entry'].flatMap((state) => listCellsInState(page, state)))
      game.entries.set(cell, solution[cell]);
    model.recordMove(game);
    const wonPage = await page.press('save', solution);
    expect([openTab(simulation, browser, wonPage), wonPage.queryAll('#win').length]).toEqual([game, 1]);
    await verifyResults(simulation, browser);
    return game.id;
  },

  async resumeGame(simulation, browser) {
    const listPage = await browser.player.get(pickRandom(['/', '/games'], simulation.random));
    const gameIds = listPage.queryAll('[name=resume]').map((button) => button.getAttribute('value'));
    if (!gameIds.length) return undefined;
    const id = pickRandom(gameIds, simulation.random);
    expect(openTab(simulation, browser, await listPage.press(id)).id).toBe(id);
    return id;
  },

  async openSharedPuzzle(simulation, browser) {
    const { site, model, random } = simulation;
    const sudokuGames = [...model.games.values()].filter(({ givens }) => givens);
    const puzzle = pickRandom([SAMPLE_PUZZLE, ...sudokuGames.slice(-4).map(({ givens }) => givens)], random);
    const page = await (random(2)
      ? browser.player.get(`/sudoku/shared/${puzzle}`)
      : browser.player.post('/sudoku/import', { puzzle }));
    const isNew = !model.games.has(page.getValue('game'));
    const game = openTab(simulation, browser, page);
    expect(game.givens).toBe(puzzle);
    if (isNew && !game.isSingleAttempt) game.isImported = true;
    // A shared puzzle counts as this person's attempt if it is today's daily or a challenge that they have joined.
    for (const [puzzleKey, gameIdsByPerson] of model.attempts) {
      const countsAsAttempt =
        puzzleKey === `sudoku of day ${getLocalDay(site.time)}` || gameIdsByPerson.has(browser.person);
      if (
        countsAsAttempt &&
        [...gameIdsByPerson.values()].some((id) => model.games.get(id).givens === puzzle)
      )
        model.recordAttempt(puzzleKey, game);
    }
    return puzzle;
  },

  async createChallenge({ challenges, model, random }, browser) {
    const fields = {
      kind: pickRandom(['sudoku', 'bulls'], random),
      level: 'easy',
      help: pickRandom(['allowed', 'off'], random),
    };
    const page = await createChallengeAs(browser.player, fields);
    model.observePage(browser, page);
    challenges.push({ page, ownerPerson: browser.person });
    return page.path;
  },

  async joinChallenge(simulation, browser) {
    const { challenges, model, random } = simulation;
    if (!challenges.length) return undefined;
    const challenge = pickRandom(challenges.slice(-2), random);
    const { page } = challenge;
    const pages = await Promise.all(
      Array.from({ length: 1 + random(2) }, () => joinChallengeAs(browser.player, page)),
    );
    for (const game of pages.map((gamePage) => openTab(simulation, browser, gamePage)).filter(Boolean)) {
      game.challenge = challenge;
      model.recordAttempt(page.path, game);
      model.recordMove(game);
      // Joining may delete an unplayed game that has the same puzzle as the challenge.
      for (const otherGame of model.games.values())
        otherGame.mayBeDeleted ||= game.givens && otherGame.givens === game.givens;
    }
    return `${page.path} with status ${pages[0].status}`;
  },

  async endChallenge({ challenges, model, random }, browser) {
    const index = challenges.findIndex(({ ownerPerson }) => ownerPerson === browser.person);
    if (index < 0) return undefined;
    const [{ page }] = challenges.splice(index, 1);
    const action = pickRandom(['close', 'delete'], random);
    model.observePage(browser, await browser.player.post(page.path, { action }));
    return `${action} ${page.path}`;
  },

  advanceClock({ site, random }) {
    site.time += pickRandom([1000, MINUTE_MS, 30 * MINUTE_MS], random);
    return new Date(site.time).toISOString();
  },

  advanceToNextDay({ site }) {
    site.time = getDayStartTime(getLocalDay(site.time) + 1) + MINUTE_MS;
    return new Date(site.time).toISOString();
  },

  async expireRows({ site, model }) {
    site.time += 31 * DAY_MS;
    for (const game of model.games.values()) game.mayBeDeleted = true;
    return `${await site.storage.deleteExpiredRows()} rows`;
  },
};
