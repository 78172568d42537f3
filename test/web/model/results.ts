/** Checks that the win screen, the record, the results table and the CSV agree on every result. */

import { expect } from 'vitest';
import { parseSeconds } from './model.ts';

/** For each game type that has results, the index of its table in the record and the pattern of its win screen. */
const RESULT_FORMATS = {
  sudoku: { tableIndex: 0, winPattern: /solved in ([\d:]+) with (no help)?/ },
  bulls: { tableIndex: 1, winPattern: /Found in (\d+) guess(es)?!/ },
};

/** Asserts that the record of the person at `browser`, and their challenges' tables, match their win screens. */
export async function verifyResults({ model, browsers }, browser) {
  const recordTables = (await browser.player.get('/games')).queryAll('#record table');
  for (const [typeName, { tableIndex, winPattern }] of Object.entries(RESULT_FORMATS)) {
    const wins = [];
    for (const game of model.listGames(browser.person)) {
      const page = game.typeName === typeName && game.wasOver && (await model.verifyGame(browser, game));
      const match = page && !game.isDuplicate && winPattern.exec(page.getTexts('#win').join());
      if (!match) continue;
      // The random steps never ask for help in Bulls and Cows.
      const isRanked = !game.isImported && (typeName === 'bulls' || match[2] !== undefined);
      wins.push({ result: parseSeconds(match[1]), isRanked });
      if (game.challenge) await verifyChallengeResult(browsers, browser, game.challenge, wins.at(-1).result);
    }

    const rows = recordTables[tableIndex]
      .querySelectorAll('tbody tr')
      .map((row) => row.querySelectorAll('td').map(({ text }) => text));
    expect(
      rows.reduce((sum, [winCount]) => sum + Number(winCount), 0),
      `${typeName} wins in the record`,
    ).toBe(wins.length);
    expect(
      Math.min(...rows.flatMap(([, best]) => (best === '–' ? [] : parseSeconds(best)))),
      `best ${typeName} result in the record`,
    ).toBe(Math.min(...wins.flatMap(({ result, isRanked }) => (isRanked ? result : []))));
  }
}

/** Asserts that the table of `challenge`, if it still exists, and its CSV give `expectedResult` for `browser`. */
async function verifyChallengeResult(browsers, browser, { page: { path }, ownerPerson }, expectedResult) {
  const page = await browser.player.get(path);
  if (page.status === 404) return;
  const [, name, result] = page.getTexts('#results [aria-current] > *');
  expect(parseSeconds(/[\d:]+/.exec(result)[0]), `result in the table of ${path}`).toBe(expectedResult);

  const ownerBrowser = browsers.find(({ person }) => person === ownerPerson);
  if (!ownerBrowser) return;
  const csv = (await ownerBrowser.player.get(`${path}/results.csv`)).html;
  expect(csv).toMatch(new RegExp(`^"Sam",${/#(\d+)/.exec(name)[1]},\\d+,"finished",${expectedResult},`, 'm'));
}
