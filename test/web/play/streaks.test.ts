import { describe, expect, it } from 'vitest';
import { enterLines } from '../../support/bulls.ts';
import { getCorrectEntries } from '../../support/challenges.ts';
import { fetchPlayerKey, linkDevice } from '../../support/devices.ts';
import { DAY_MS, MINUTE_MS, openSite } from '../../support/site.ts';
import { winSudoku } from '../../support/sudoku.ts';
import { getStreaks } from './game-pages.ts';

const getTime = (date, hour, minute = 0, second = 0) =>
  new Date(2027, 0, date, hour, minute, second).getTime();

describe('a daily streak', () => {
  it.each([
    ['after an outage that lasted past midnight', getTime(7, 18), getTime(8, 0, 20), '2 days'],
    ['when midnight passed before the first move', getTime(7, 23, 59, 30), getTime(8, 0, 0, 20), '2 days'],
    ['at the last moment of the next day', getTime(7, 9), getTime(9, 0) - 1, '2 days'],
  ])('continues with a win %s', async (_, openTime, winTime, expectedStreak) => {
    const site = await openSite();
    const { player } = await winSudoku(await site.createPlayer().get('/sudoku/daily'));
    site.time = openTime;
    const page = await player.get('/sudoku/daily');
    site.time = winTime;
    await winSudoku(page);
    expect((await getStreaks(player))[0]).toBe(expectedStreak);
  });

  it('is not repaired by winning a daily two days late', async () => {
    const site = await openSite({ secrets: ['1111', '2222', '3333'] });
    const player = site.createPlayer();
    const pages = [];
    for (const date of [6, 7, 8]) {
      site.time = getTime(date, 12);
      pages.push(await player.post('/bulls/daily', { mark: '5' }));
    }
    for (const [index, page] of pages.entries())
      expect((await enterLines(page, `${index + 1}`.repeat(4))).queryAll('#win')).toHaveLength(1);
    expect((await getStreaks(player))[1]).toBe('2 days');
  });

  it('continues with a win that had help', async () => {
    const site = await openSite();
    const { player } = await winSudoku(await site.createPlayer().get('/sudoku/daily'));
    site.time += DAY_MS;
    await winSudoku(await (await player.get('/sudoku/daily')).press('hint'));
    expect((await getStreaks(player))[0]).toBe('2 days');
  });
});

describe.each([
  ['phone', (laptop, phone) => [laptop, phone]],
  ['laptop', (laptop, phone) => [phone, laptop]],
])('two attempts at one daily, merged with the %s’s key', (_, orderBrowsers) => {
  /** Makes a move on a laptop, plays with `playOnPhone` a minute later, merges, and returns the daily that counts. */
  async function mergeAttempts(playOnPhone, finishOnLaptop = (page) => page) {
    const site = await openSite();
    const openedPage = await site.createPlayer().get('/sudoku/daily');
    const laptopPage = await openedPage.press('save', getCorrectEntries(openedPage, 1));
    site.time += MINUTE_MS;
    const phonePage = await playOnPhone(await site.createPlayer().get('/sudoku/daily'));
    site.time += MINUTE_MS;
    await finishOnLaptop(laptopPage);
    const [source, target] = orderBrowsers(laptopPage.player, phonePage.player);
    await linkDevice(source, await fetchPlayerKey(target), { games: 'merge' });
    const gameId = (await source.get('/sudoku/daily')).getValue('game');
    const device = { [laptopPage.getValue('game')]: 'laptop', [phonePage.getValue('game')]: 'phone' }[gameId];
    return [device, (await getStreaks(source))[0]];
  }

  it('counts a win over an earlier attempt that has not ended', async () => {
    expect(await mergeAttempts(winSudoku)).toEqual(['phone', '1 day']);
  });

  it('counts an attempt that was given up over a win that ended later', async () => {
    expect(await mergeAttempts((page) => page.press('solution'), winSudoku)).toEqual(['phone', '0 days']);
  });

  it('counts the attempt that began first if neither has ended', async () => {
    expect(await mergeAttempts((page) => page.press('hint'))).toEqual(['laptop', '0 days']);
  });
});
