/**
 * A model of the players' actions, against which the site is checked after every step: no input may be lost or applied
 * twice, and every page must offer a next action. The model uses none of the site's code. It records only the submitted
 * forms, and compares them with the page at each game's permanent URL.
 */
import { expect } from 'vitest';
import { getPageGivens, listCellsInState } from '../../support/sudoku.ts';

const GAME_TYPE_PATHS = { sudoku: '/sudoku', bulls: '/bulls', computer: '/bulls/computer' };

/** Returns the type name of the game on `page`, or undefined if the page shows no game. */
function getGameTypeName(page) {
  if (!page.queryAll('#game [name=game]').length) return undefined;
  if (page.queryAll('table.board').length) return 'sudoku';
  return page.queryAll('#transcript').length ? 'bulls' : 'computer';
}

/** Returns whether the game on `page` has an enabled button with `buttonValue`. */
export const hasEnabledButton = (page, buttonValue) =>
  page.queryAll(`#game button[value="${buttonValue}"]`).some((button) => !button.hasAttribute('disabled'));

/** Returns whether the game on `page` accepts no more moves. */
export const isGameOver = (page) =>
  ({
    sudoku: () => page.queryAll('.board input[readonly]').length === 81,
    bulls: () => !page.queryAll('[name=input]').length,
    computer: () => !page.queryAll('#guess').length,
  })[getGameTypeName(page)]();

/** Parses a time such as `4:07`, or a plain number. */
export const parseSeconds = (text) =>
  text.split(':').reduce((seconds, part) => seconds * 60 + Number(part), 0);

/** Returns whether the model's `game` has any entry, hint, guess or answer. */
const hasProgress = (game) =>
  Boolean(game.entries.size || game.hintCount || game.guesses.length || game.answerCount);

/** The expected state of every game. A `person` names a player, who may use several browsers after a merge. */
export class Model {
  /** Each game's owner and expected content, by game id. */
  games = new Map();
  /** The id of the only game that counts as a person's attempt, by daily or challenge and then by person. */
  attempts = new Map();
  /** Numbers each game's first move and its end, as `startOrder` and `endOrder`, which decide between two attempts. */
  eventCount = 0;
  /** The person into whom each merged person was merged. */
  mergeTargets = new Map();

  /** Lists the games of `person`, oldest first. */
  listGames(person) {
    return [...this.games.values()].filter((game) => game.person === person);
  }

  /** Returns the person who now has the games of `person`. */
  resolvePerson(person) {
    return this.mergeTargets.has(person) ? this.resolvePerson(this.mergeTargets.get(person)) : person;
  }

  /**
   * Records the game on a `page` that `browser` received, and asserts the invariants of every page. Returns the
   * model's game, or undefined if the page shows no game.
   */
  observePage(browser, page) {
    expect(page.status, page.getText()).toBeLessThan(500);
    const controls = page.queryAll('main a[href], main button[name]:not([disabled]):not([hidden])');
    expect(controls.length, `links and enabled buttons on ${page.path}`).toBeGreaterThan(0);

    const typeName = getGameTypeName(page);
    if (!typeName) return undefined;
    const id = page.getValue('game');
    const game = this.games.getOrInsert(id, {
      id,
      typeName,
      person: browser.person,
      entries: new Map(),
      hintCount: 0,
      guesses: [],
      answerCount: 0,
      timerSeconds: 0,
    });
    expect(game.person, 'owner of the game shown').toBe(browser.person);

    if (game.isSingleAttempt && game.wasOver)
      expect(isGameOver(page), 'a finished single-attempt game stays finished').toBe(true);
    game.wasOver = isGameOver(page);
    if (game.wasOver) game.endOrder ??= ++this.eventCount;
    if (typeName === 'sudoku') {
      game.givens = getPageGivens(page);
      expect(parseSeconds(page.getText('#timer')), 'timer seconds').toBeGreaterThanOrEqual(game.timerSeconds);
      game.timerSeconds = parseSeconds(page.getText('#timer'));
    }
    return game;
  }

  /**
   * Records `game` as its owner's attempt at the daily or challenge `puzzleKey`, and asserts that there is no other.
   */
  recordAttempt(puzzleKey, game) {
    game.isSingleAttempt = true;
    const gameIdsByPerson = this.attempts.getOrInsert(puzzleKey, new Map());
    const recordedGame = this.games.get(gameIdsByPerson.get(game.person));
    // A merge may keep either of two games that have no moves.
    if (recordedGame && !(recordedGame.mayBeDeleted && !recordedGame.startOrder))
      expect(game.id, `the only attempt at ${puzzleKey}`).toBe(recordedGame.id);
    gameIdsByPerson.set(game.person, game.id);
  }

  /** Records that `game` has had a move. */
  recordMove(game) {
    game.startOrder ??= ++this.eventCount;
  }

  /**
   * Moves the games of `sourcePerson` to `targetPerson`. If both attempted a puzzle, the attempt that ended first
   * counts, or else the one that began first.
   */
  mergePersons(sourcePerson, targetPerson) {
    this.mergeTargets.set(sourcePerson, targetPerson);
    const compareBy = (key, a, b) => (a[key] ?? Infinity) - (b[key] ?? Infinity) || 0;
    for (const game of this.games.values()) {
      if (game.person === sourcePerson || game.person === targetPerson) game.mayBeDeleted = true;
      if (game.person === sourcePerson) game.person = targetPerson;
    }
    for (const gameIdsByPerson of this.attempts.values()) {
      const [earlierGame, laterGame] = [targetPerson, sourcePerson]
        .flatMap((person) => this.games.get(gameIdsByPerson.get(person)) ?? [])
        .sort((a, b) => compareBy('endOrder', a, b) || compareBy('startOrder', a, b));
      gameIdsByPerson.delete(sourcePerson);
      if (laterGame) laterGame.isDuplicate = true;
      if (earlierGame) gameIdsByPerson.set(targetPerson, earlierGame.id);
    }
  }

  /**
   * Requests the permanent URL of `game` in `browser`, and asserts that the page shows exactly the recorded input.
   * Returns the page, or undefined if the site has deleted a game that it was allowed to delete.
   */
  async verifyGame(browser, game) {
    const page = await browser.player.get(`${GAME_TYPE_PATHS[game.typeName]}/games/${game.id}`);
    const shownGame = this.observePage(browser, page);
    if (shownGame !== game && game.mayBeDeleted && !game.startOrder) {
      // After a merge, the URL shows the other player's game of the same puzzle.
      if (shownGame) expect([shownGame.typeName, shownGame.givens]).toEqual([game.typeName, game.givens]);
      else expect(page.status).toBe(404);
      return undefined;
    }
    expect(shownGame, `game ${game.id}`).toBe(game);

    if (game.typeName === 'sudoku') {
      const revealedCells = [...listCellsInState(page, 'hint'), ...listCellsInState(page, 'solution')];
      const expectedEntries = [...game.entries].filter(([cell]) => !revealedCells.includes(cell));
      const entryCells = ['entry', 'correct', 'wrong'].flatMap((state) => listCellsInState(page, state));
      expect(Object.fromEntries(entryCells.map((cell) => [cell, page.getValue(cell)])), 'entries').toEqual(
        Object.fromEntries(expectedEntries),
      );
      expect(listCellsInState(page, 'hint'), 'hints').toHaveLength(game.hintCount);
    } else if (game.typeName === 'bulls') {
      const guessMatches = page.getText('#transcript').matchAll(/(\d{4}) (?:Wrong number|Congratulations)!/g);
      expect(
        [...guessMatches].map(([, guess]) => guess),
        'guesses',
      ).toEqual(game.guesses);
    } else {
      expect(page.queryAll('#history li'), 'answers').toHaveLength(game.answerCount);
    }
    return page;
  }

  /** Verifies every game of the person who uses `browser`, and asserts that `/games` lists those with progress. */
  async verifyAllGames(browser) {
    let gameListHtml = '';
    for (let pageNumber = 1, hasNextPage = true; hasNextPage; pageNumber++) {
      const page = await browser.player.get(`/games?unfinished=${pageNumber}&finished=${pageNumber}`);
      gameListHtml += page.html;
      hasNextPage = page.queryAll('[rel=next]').length > 0;
    }
    for (const game of this.listGames(browser.person)) {
      await this.verifyGame(browser, game);
      if (hasProgress(game)) expect(gameListHtml, 'HTML of /games').toContain(`/games/${game.id}"`);
    }
  }
}
