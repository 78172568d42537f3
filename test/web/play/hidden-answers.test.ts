/** Two games that differ only in their solution or secret must produce identical responses on every route. */
import { expect, it } from 'vitest';
import { executeSql } from '../../support/database.ts';
import { openSite } from '../../support/site.ts';
import { getDifferentDigit, listCellsInState } from '../../support/sudoku.ts';

/** Returns the response of every route that shows the game on `page`, without the `Date` header. */
async function collectResponses(page) {
  const { player, path } = page;
  const gamePath = `/${path.split('/')[1]}/games/${page.getValue('game')}`;
  const staleFormBody = `game=${page.getValue('game')}&version=999&reply=page`;
  // Whether a page is compressed depends on the server's load.
  const headers = { 'Accept-Encoding': 'identity' };
  const responses = [await player.send('post', path, staleFormBody, headers)];
  for (const requestPath of [path, gamePath, `${gamePath}/review`, '/', '/games', '/devices/data.json']) {
    responses.push(await player.send('get', requestPath, undefined, headers));
  }
  return responses.map(({ status, text, headers: { date, ...headers } }) => ({ status, text, headers }));
}

/** Applies `mutateState` to the stored state of the only game in the database. */
async function updateStoredState(site, mutateState) {
  const [row] = await executeSql(site.databaseUrl, 'select state from games');
  const state = JSON.parse(row.state);
  mutateState(state);
  expect(JSON.stringify(state)).not.toBe(row.state);
  await executeSql(
    site.databaseUrl,
    `update games set state = '${JSON.stringify(state).replaceAll("'", "''")}'`,
  );
}

it.each(['/sudoku', '/sudoku/pattern', '/sudoku/daily'])(
  'sends responses that do not depend on the solution for %s',
  async (path) => {
    const site = await openSite();
    let page = await site.createPlayer().post(path, { action: 'hint' });
    const [entryCell, noteCell] = listCellsInState(page, 'empty');
    page = await (await page.press('save', { [entryCell]: '5' })).press('notes', { [noteCell]: '123' });
    const isReadOnlyByCell = page.queryAll('.board input').map((input) => input.hasAttribute('readonly'));

    const expected = await collectResponses(page);
    for (let iteration = 0; iteration < 8; iteration++) {
      await updateStoredState(site, (game) => {
        game.solution = [...game.solution]
          .map((digit, cell) => (isReadOnlyByCell[cell] ? digit : getDifferentDigit(digit)))
          .join('');
      });
      expect(await collectResponses(page)).toEqual(expected);
    }
  },
);

it.each(['/bulls', '/bulls/daily'])(
  'sends responses that do not depend on the secret for %s',
  async (path) => {
    const site = await openSite({ secrets: ['8093'], reveals: [1] });
    const player = site.createPlayer();
    await player.post(path, { input: '1111' });
    const page = await player.post(path, { input: 'help' });

    const expected = await collectResponses(page);
    await updateStoredState(site, ({ game }) => {
      game.secret = '5067';
    });
    expect(await collectResponses(page)).toEqual(expected);
  },
);
