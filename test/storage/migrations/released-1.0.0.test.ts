import { describe, expect, it, vi } from 'vitest';
import { openStorage } from '../../../src/storage/storage.ts';
import { listNamesOnScoreboard } from '../../support/bulls.ts';
import { createEmptyDatabase, executeSql } from '../../support/database.ts';
import { loadReleaseDump, RELEASE_1_0_0, readReleaseDump } from '../../support/release-dumps.ts';
import { openSite } from '../../support/site.ts';
import { getPageCellNotes, getPageCellState, listCellsInState } from '../../support/sudoku.ts';

it('loads every type of game, the scoreboard and the streaks that release 1.0.0 stored', async () => {
  vi.stubEnv('TZ', 'UTC');
  const site = await openSite({
    databaseUrl: await loadReleaseDump(await createEmptyDatabase()),
    time: RELEASE_1_0_0.time,
  });
  const player = site.createPlayer(RELEASE_1_0_0.cookie);

  const sudoku = await player.get('/sudoku');
  expect([
    getPageCellState(sudoku, 'r1c1'),
    getPageCellState(sudoku, 'r2c1'),
    getPageCellNotes(sudoku, 'r1c3'),
  ]).toEqual(['correct', 'wrong', '8']);
  expect(sudoku.getText('.explanation')).toContain('Clear r2c1.');
  expect(getPageCellNotes(await (await sudoku.press('undo')).press('undo'), 'r1c3')).toBe('18');
  expect(listCellsInState(await (await player.get('/sudoku/pattern')).press('back'), 'empty')).toHaveLength(
    49,
  );
  expect((await player.get('/sudoku/daily')).getText('.win')).toContain('solved in 4:00');

  const bulls = await player.get('/bulls');
  expect([
    listNamesOnScoreboard(bulls),
    bulls.getText('[data-mark=out]'),
    bulls.getText('#secret .fine'),
  ]).toEqual([['Зима'], '5', '1 attempt, 1 cheat']);
  expect((await bulls.press('guess', { input: '8093' })).getText('#transcript')).toContain(
    'in 2 attempts and 1 cheat',
  );
  expect((await player.get('/bulls/computer')).getText('#history')).toContain('1 bull and 1 cow');
  expect(
    (await site.createPlayer().post('/bulls/daily', { input: '4711' })).getText('#transcript'),
  ).toContain('in 1 attempt');
  expect((await player.get('/games')).getTexts('.streaks dd')).toEqual(['1 day', '1 day']);
});

describe('the migrated games of release 1.0.0', () => {
  /** Returns the player, with their games replaced by the paragraph `heading` of `released-1.0.0-games.sql`. */
  async function openPlayerWithGames(heading) {
    vi.stubEnv('TZ', 'UTC');
    const databaseUrl = await loadReleaseDump(await createEmptyDatabase());
    const paragraph = readReleaseDump('1.0.0-games')
      .split('\n\n')
      .find((text) => text.startsWith(`-- ${heading}`));
    for (const statement of ['delete from games', ...paragraph.match(/^INSERT.*/gm)])
      await executeSql(databaseUrl, statement);
    return (await openSite({ databaseUrl, time: Date.parse('2027-01-04T16:00:00Z') })).createPlayer(
      RELEASE_1_0_0.cookie,
    );
  }

  const readGameList = async (player, listId) => (await player.get('/games')).getTexts(`#${listId} li`);

  it('lists and resumes only the game that New Puzzle suspended', async () => {
    const player = await openPlayerWithGames('A game in progress');
    expect(await readGameList(player, 'unfinished')).toEqual([expect.stringContaining('48 cells to go')]);
    expect(listCellsInState(await (await player.get('/sudoku')).press('back'), 'empty')).toHaveLength(48);
  });

  it('rejects reopening a daily game that was given up', async () => {
    const player = await openPlayerWithGames('A daily');
    const page = await player.post('/sudoku/daily', { action: 'back' });
    expect([page.getText('#status'), listCellsInState(page, 'empty')]).toEqual([
      expect.stringContaining('one try'),
      [],
    ]);
  });

  it('lists a game that has only scratch marks as unfinished', async () => {
    const player = await openPlayerWithGames('Scratch marks');
    const page = await player.get('/bulls');
    expect([page.getText('button[data-mark=out]'), page.getText('button[data-mark=in]')]).toEqual(['3', '4']);
    expect(await readGameList(player, 'unfinished')).toHaveLength(1);
  });

  it('accepts a scoreboard name for a win that was awaiting one', async () => {
    const page = await (await openPlayerWithGames('A win')).get('/bulls');
    expect(listNamesOnScoreboard(await page.press('name', { name: 'Late' }))).toContain('Late');
  });

  it('lists a game that the computer won as finished', async () => {
    const player = await openPlayerWithGames('The computer');
    expect(await readGameList(player, 'finished')).toEqual([expect.stringContaining('Found in 2 guesses')]);
  });
});

it('migrates each player’s name and `played` flag, even if the session’s JSON contains a NUL character', async () => {
  const url = await loadReleaseDump(await createEmptyDatabase());
  const data = JSON.stringify({ notice: { draft: '\0\ud800"name":"no"' }, name: 'O"Neil \\ 🐄' });
  await executeSql(
    url,
    `insert into sessions values ('a', 'odd', '${data}', 5, 1), ('b', 'plain', '{}', 6, 0)`,
  );
  await (await openStorage(url)).close();
  expect(await executeSql(url, 'select id, name, played from players order by seen_at')).toEqual([
    { id: 'odd', name: 'O"Neil \\ 🐄', played: 1 },
    { id: 'plain', name: null, played: 0 },
    { id: 'ppIvrYmW6ttnVoNP', name: 'Зима', played: 1 },
  ]);
});

it('deletes a migrated player’s games and sessions with the player', async () => {
  const site = await openSite({
    databaseUrl: await loadReleaseDump(await createEmptyDatabase()),
    time: RELEASE_1_0_0.time,
  });
  await site.createPlayer(RELEASE_1_0_0.cookie).post('/games', { action: 'delete' });
  expect(
    await executeSql(site.databaseUrl, 'select id from games union all select id from sessions'),
  ).toEqual([]);
});

it('rolls back every migration when one fails, and migrates once the invalid row is corrected', async () => {
  const databaseUrl = await loadReleaseDump(await createEmptyDatabase());
  await executeSql(databaseUrl, "update games set state = '!' || state where kind = 'computer'");
  const readRows = () =>
    Promise.all(
      ['kysely_migration', 'sessions', 'games'].map((table) =>
        executeSql(databaseUrl, `select * from ${table}`),
      ),
    );
  const before = await readRows();
  await expect(openStorage(databaseUrl)).rejects.toThrow('Cannot open DATABASE_URL');
  expect(await readRows()).toEqual(before);

  await executeSql(databaseUrl, "update games set state = substr(state, 2) where kind = 'computer'");
  const site = await openSite({ databaseUrl, time: RELEASE_1_0_0.time });
  expect((await site.createPlayer(RELEASE_1_0_0.cookie).get('/sudoku')).getValue('game')).toBe(
    '36f15479decd862e7f2e',
  );
});
