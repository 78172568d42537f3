/** Checks how migration 0007 fills each fact's column from what release 1.1.0 stored. */
import { hash } from 'node:crypto';
import { expect, it, vi } from 'vitest';
import { GAME_TYPES } from '../../../src/app/game-types.ts';
import { createSeededRandom } from '../../../src/core/random.ts';
import { runToCompletion } from '../../../src/core/task.ts';
import { summarizeGame } from '../../../src/services/games/game-summary.ts';
import { sudokuRules } from '../../../src/services/sudoku/rules.ts';
import { convertFlash } from '../../../src/storage/migrations/0007-flash.ts';
import { mayBeGenerated } from '../../../src/storage/migrations/0007-game-origin.ts';
import { LEVEL_NAMES } from '../../../src/sudoku/generator/levels.ts';
import { formatFlash } from '../../../src/web/rendering/flash-text.ts';
import { fetchResultRows } from '../../support/challenges.ts';
import { createEmptyDatabase, executeSql } from '../../support/database.ts';
import { getReleaseCookie, loadReleaseDump } from '../../support/release-dumps.ts';
import { DAY_MS, MINUTE_MS, openSite } from '../../support/site.ts';
import { getSolutionFields, winSudoku } from '../../support/sudoku.ts';

const RELEASE_TIME = Date.parse('2027-01-06T12:03:10Z');
const PLAYER_ID = 'ZXKYVh6DtmaFOUEg';

/** The ids of games in the dump: the player's won import and daily, and Sam's unfinished game of that import. */
const [WON_GAME_ID, DAILY_ID, RACE_ID] = [
  'b15dcb0b86d99115ba5e',
  '2c7b0b1a03e8c966f52f',
  'aac60c0ea10eabe091f5',
];

/** Runs `statements` on the database of `release`, and opens a site on it, which migrates it. */
async function migrateRelease(statements = [], release = '1.1.0') {
  vi.stubEnv('TZ', 'UTC');
  const databaseUrl = await loadReleaseDump(await createEmptyDatabase(), release);
  for (const statement of statements) await executeSql(databaseUrl, statement);
  const site = await openSite({ databaseUrl, time: RELEASE_TIME });
  return { site, player: site.createPlayer(getReleaseCookie(release)) };
}

/** Returns the statement that marks the Sudoku `gameId` as won at `wonAt`, with a stored result of `seconds`. */
const buildWinSql = (gameId, wonAt, seconds) =>
  `update games set shelf = 'finished', result = ${seconds}, won_at = ${wonAt},
     state = replace(state, '"status":"playing"', '"status":"won"') where id = '${gameId}'`;

it.each(['1.0.0', '1.1.0'])(
  'gives every game of release %s the summary that saving it would',
  async (release) => {
    const { site } = await migrateRelease([], release);
    const rows = await executeSql(site.databaseUrl, 'select player, id from games');
    expect(rows.length).toBeGreaterThan(6);
    for (const { player, id } of rows) {
      const game = await site.storage.games.findById(player, id);
      const gameType = GAME_TYPES.find(({ name }) => name === game.typeName);
      expect(game.summary, id).toEqual(summarizeGame(gameType, game, game.state, RELEASE_TIME).summary);
    }
  },
);

it.each(LEVEL_NAMES)('recognizes every generated %s puzzle, and none with a given added', (category) => {
  const random = createSeededRandom(category);
  for (let count = 0; count < 12; count++) {
    const setup = runToCompletion(sudokuRules.generateSetup({ mode: 'ordinary', category }, random));
    const puzzle = setup.puzzle.replace('.', setup.solution[setup.puzzle.indexOf('.')]);
    expect([mayBeGenerated(setup), mayBeGenerated({ ...setup, puzzle })]).toEqual([true, false]);
  }
});

it('recognizes an import with the counts of a level by its solution, which is none of the stored grids', () => {
  const puzzle = '..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..';
  const solution = Object.values(getSolutionFields(puzzle)).join('');
  // Take the first four cells of each box whose digits have not had four givens, up to Easy's 32.
  const counts = new Map();
  const isGiven = (cell) => {
    const keys = [`box ${Math.floor(cell / 27)} ${Math.floor((cell % 9) / 3)}`, solution[cell]];
    if ((counts.get('total') ?? 0) === 32 || keys.some((key) => counts.get(key) === 4)) return false;
    for (const key of [...keys, 'total']) counts.set(key, (counts.get(key) ?? 0) + 1);
    return true;
  };
  const givens = [...solution].map((digit, cell) => (isGiven(cell) ? digit : '.')).join('');
  expect([counts.get('total'), mayBeGenerated({ puzzle: givens, solution, grade: 'easy' })]).toEqual([
    32,
    false,
  ]);
});

it('keeps the best time of a generated puzzle, and drops that of an import', async () => {
  const { player } = await migrateRelease([buildWinSql(DAILY_ID, RELEASE_TIME, 25)]);
  expect((await player.get('/games')).getText('#record')).toMatch(/Easy1––0 Medium10:25/);
});

it.each([
  ['keeps a stored streak, however late its win', 1, 5, '1 day'],
  ['restores a streak that was lost at midnight', 0, 1, '1 day'],
  ['grants no streak for a win two days late', 0, 2, '0 days'],
])('%s', async (_, onItsDay, daysLate, expectedStreak) => {
  const { player } = await migrateRelease([
    buildWinSql(DAILY_ID, RELEASE_TIME + daysLate * DAY_MS, 25),
    `update games set on_its_day = ${onItsDay} where id = '${DAILY_ID}'`,
  ]);
  expect((await player.get('/games')).getTexts('.streaks dd')[0]).toBe(expectedStreak);
});

it('gives a won race the time of its table everywhere', async () => {
  const wonAt = 1799236920000 + 10 * MINUTE_MS;
  const { site, player } = await migrateRelease([
    buildWinSql(RACE_ID, wonAt, 5),
    `update sessions set player = 'IhyU8B_qYW8AXfhf'`,
  ]);
  site.time = wonAt + MINUTE_MS;
  const page = await player.get(`/sudoku/games/${RACE_ID}`);
  expect([page.getText('#timer'), (await fetchResultRows(await player.get('/c/A8CRPF8N')))[1][2]]).toEqual([
    '10:00',
    '10:00 Review',
  ]);
});

it('times a race in progress from joining', async () => {
  const { player } = await migrateRelease([`update sessions set player = 'IhyU8B_qYW8AXfhf'`]);
  expect((await winSudoku(await player.get(`/sudoku/games/${RACE_ID}`))).getText('#win')).toContain(
    'solved in 1:10',
  );
});

it('keeps both games of one puzzle that were in the two challenge modes', async () => {
  const { site } = await migrateRelease([
    `update games set slot = 'challenge-without-help' where id = '${WON_GAME_ID}'`,
    `update games set player = '${PLAYER_ID}' where id = '${RACE_ID}'`,
  ]);
  const games = await Promise.all(
    [WON_GAME_ID, RACE_ID].map((id) => site.storage.games.findById(PLAYER_ID, id)),
  );
  expect(games.map(({ mode, allowsHelp }) => [mode, allowsHelp])).toEqual([
    ['challenge', false],
    ['challenge', true],
  ]);
});

it('separates the expiry of an unplayed game from its date', async () => {
  const touchedAt = RELEASE_TIME + 366 * DAY_MS;
  const { site } = await migrateRelease([
    `update games set played = 0, shelf = null, touched_at = ${touchedAt} where id = '${DAILY_ID}'`,
  ]);
  const { lastPlayedAt, expiresAt } = await site.storage.games.findById(PLAYER_ID, DAILY_ID);
  expect([lastPlayedAt, expiresAt]).toEqual([1799236940000, touchedAt + 30 * DAY_MS]);
});

it('no longer offers a nickname as a scoreboard name, unless a scoreboard has it', async () => {
  const { site } = await migrateRelease();
  expect([
    await site.storage.players.getNames(PLAYER_ID),
    await site.storage.players.getNames('IhyU8B_qYW8AXfhf'),
  ]).toEqual([
    { name: 'Зима', nickname: 'Зима' },
    { name: null, nickname: 'Sam' },
  ]);
});

it('repeats the response to a form that was applied before the upgrade', async () => {
  const fields = { game: '765b9d491a6a64e00744', version: '0', bulls: '1', cows: '1', action: 'answer' };
  const receipts = JSON.stringify({ form: { key: hash('sha1', JSON.stringify(fields), 'base64url') } });
  const { player } = await migrateRelease([
    `update games set receipts = '${receipts}' where kind = 'computer'`,
  ]);
  const page = await player.post('/bulls/computer', fields);
  expect([page.queryAll('#history li').length, page.getText().includes('out of date')]).toEqual([1, false]);
});

it('shows a flash message that a session held at the upgrade', async () => {
  const flash = {
    text: 'That page was out of date, so your guess was not counted. It is back in the box.',
    draft: '1234',
  };
  const { player } = await migrateRelease([`update sessions set data = '${JSON.stringify({ flash })}'`]);
  const page = await player.get('/bulls');
  expect([page.getText().includes(flash.text), page.getValue('input')]).toEqual([true, '1234']);
});

it.each([
  'That page was out of date, so its button did nothing. This is the game as it stands. What you typed in r1c1 and r9c8 was not saved: it changed elsewhere after that page was drawn.',
  'Patterns are drawn only at Easy, Medium and Hard. Expert puzzles are Classic only.',
  '3 bulls and 1 cow is impossible: with three bulls, the last digit has no other place to be.',
  'The traditional rules need four different digits, and 1 repeats in 1123.',
  'Player #12 is removed, and cannot join again.',
  'This game is one try, so no other is dealt here.',
])('converts the flash message “%s” to a value with the same text', (text) => {
  expect(formatFlash(convertFlash({ text }))).toBe(text);
});
