import { expect, it, vi } from 'vitest';
import { enterLines, getTranscriptLines } from '../../support/bulls.ts';
import { countRowsInTable } from '../../support/database.ts';
import { DAY_MS, MINUTE_MS, openSite } from '../../support/site.ts';
import {
  getPageGivens,
  listCellsInState,
  openSamplePuzzle,
  SAMPLE_PUZZLE,
  winSudoku,
} from '../../support/sudoku.ts';
import { getStreaks } from './game-pages.ts';

const giveUpAndGetSecret = async (player) =>
  /was (\d{4})/.exec((await player.post('/bulls/daily', { action: 'exit' })).getText('#status'))[1];

it('serves the same daily games to all players, on two concurrent servers and after a restart', async () => {
  const firstSite = await openSite({ seed: 1 });
  const secondSite = await openSite({ databaseUrl: firstSite.databaseUrl, seed: 2 });
  const fetchDailySetups = async (site) => [
    getPageGivens(await site.createPlayer().get('/sudoku/daily')),
    await giveUpAndGetSecret(site.createPlayer()),
  ];
  const [firstSetups, secondSetups] = await Promise.all([
    fetchDailySetups(firstSite),
    fetchDailySetups(secondSite),
  ]);
  await firstSite.close();
  expect([
    secondSetups,
    await fetchDailySetups(await openSite({ databaseUrl: firstSite.databaseUrl, seed: 3 })),
  ]).toEqual([firstSetups, firstSetups]);
  // A site with another database has a different secret, so the secret cannot be derived from the date and
  // the source code.
  expect((await fetchDailySetups(await openSite({ seed: 4 })))[1]).not.toBe(firstSetups[1]);
});

it('increases the level from Easy on Monday to Hard on Sunday', async () => {
  const site = await openSite({ time: new Date(2027, 0, 4, 12).getTime() });
  const player = site.createPlayer();
  const givenCounts = [];
  for (let day = 0; day < 7; day++, site.time += DAY_MS)
    givenCounts.push(listCellsInState(await player.get('/sudoku/daily'), 'given').length);
  expect(givenCounts).toEqual([32, 32, 30, 30, 30, 28, 28]);
});

it('allows one attempt at the daily Sudoku, keeps the ordinary game, and offers a share text', async () => {
  const site = await openSite();
  const { player } = await openSamplePuzzle(site);
  const daily = await player.get('/sudoku/daily');
  expect(daily.queryAll('[value=new], [name=difficulty], #win')).toHaveLength(0);
  for (const fields of [{ action: 'new' }, { difficulty: 'easy' }]) {
    expect(getPageGivens(await player.post('/sudoku/daily', fields))).toBe(getPageGivens(daily));
  }
  site.time += 3 * MINUTE_MS;
  const wonPage = await winSudoku(await daily.reload());
  expect(wonPage.getText('[data-share] textarea')).toContain('Medium, solved in 3:00 with no help');
  expect(getPageGivens(await player.get('/sudoku'))).toBe(SAMPLE_PUZZLE);
});

it('allows one attempt at the daily Bulls and Cows, with no restart and no scoreboard', async () => {
  const site = await openSite({ secrets: ['4711'] });
  const page = await enterLines(site.createPlayer().get('/bulls/daily'), '1234', 'restart');
  expect(getTranscriptLines(page).at(-1)).toContain('cannot be restarted');
  await page.player.post('/bulls/daily', { rules: 'traditional' });
  await enterLines(page, '4711');
  const wonPage = await page.player.post('/bulls/daily', { action: 'restart' });
  expect(wonPage.getText('[data-share] textarea')).toContain(
    'Ninefour daily Bulls and Cows, 6 January 2027: won in 2 guesses with no help',
  );
  expect([
    wonPage.queryAll('#name, #input').length,
    await countRowsInTable(site.databaseUrl, 'scores'),
    await countRowsInTable(site.databaseUrl, 'games'),
  ]).toEqual([0, 0, 1]);
});

it.each([
  ['Europe/London', '2027-03-27T23:50:00Z', 'Saturday 27 March', 'Sunday 28 March', 23],
  ['Europe/London', '2027-10-30T22:50:00Z', 'Saturday 30 October', 'Sunday 31 October', 25],
  // In Santiago, daylight saving time changes at midnight: one day has no 00:00, and another has 23:00 twice.
  ['America/Santiago', '2027-09-05T03:50:00Z', 'Saturday 4 September', 'Sunday 5 September', 23],
  ['America/Santiago', '2027-04-03T02:50:00Z', 'Friday 2 April', 'Saturday 3 April', 25],
])(
  'counts a game for the day on which it began, in %s from %s',
  async (timeZone, startTime, startDate, nextDate, nextDayHours) => {
    vi.stubEnv('TZ', timeZone);
    const site = await openSite({ time: Date.parse(startTime), secrets: ['1111', '2222', '3333'] });
    const player = site.createPlayer();
    const [sudokuPage, bullsPage] = [
      await player.get('/sudoku/daily'),
      await enterLines(player.get('/bulls/daily'), '0000'),
    ];
    expect(bullsPage.getText('#daily')).toMatch(new RegExp(`${startDate}.*begins in 10 minutes`));

    site.time += 10 * MINUTE_MS;
    for (const wonPage of [await winSudoku(sudokuPage), await enterLines(bullsPage, '1111')]) {
      expect([wonPage.path, wonPage.getText('#daily')]).toEqual([
        expect.stringContaining('/games/'),
        expect.stringContaining(startDate),
      ]);
    }
    const nextDayPage = await player.get('/bulls/daily');
    expect(nextDayPage.getText('#daily')).toMatch(
      new RegExp(`${nextDate}.*begins in ${nextDayHours} hours 0 minutes`),
    );

    site.time += nextDayHours * 60 * MINUTE_MS - 1;
    expect((await nextDayPage.reload()).getValue('game')).toBe(nextDayPage.getValue('game'));
    await enterLines(nextDayPage, '2222');
    site.time += 1;
    await enterLines(player.get('/bulls/daily'), '3333');
    expect(await getStreaks(player)).toEqual(['0 days', '3 days']);
  },
);

it('keeps a streak until a whole day is missed', async () => {
  const site = await openSite();
  const player = site.createPlayer();
  const actualStreaks = [];
  for (const winsDaily of [true, true, false, false, true]) {
    if (winsDaily) await winSudoku(await player.get('/sudoku/daily'));
    actualStreaks.push((await getStreaks(player))[0]);
    site.time += DAY_MS;
  }
  expect(actualStreaks).toEqual(['1 day', '2 days', '2 days', '0 days', '1 day']);
});

it('counts only wins toward a streak', async () => {
  const site = await openSite();
  const { player } = await site.createPlayer().post('/sudoku/daily', { action: 'solution' });
  site.time += DAY_MS;
  await winSudoku(await player.get('/sudoku/daily'));
  await player.post('/bulls/daily', { action: 'exit' });
  expect(await getStreaks(player)).toEqual(['1 day', '0 days']);
});

it('links to yesterday’s unfinished Sudoku from today’s page', async () => {
  const site = await openSite();
  const yesterdayPage = await site.createPlayer().post('/sudoku/daily', { action: 'hint' });
  site.time += DAY_MS;
  const fetchDailySetups = await yesterdayPage.reload();
  expect((await fetchDailySetups.press('back')).getValue('game')).toBe(yesterdayPage.getValue('game'));
  expect((await fetchDailySetups.reload()).getValue('game')).toBe(fetchDailySetups.getValue('game'));
});
