import { describe, expect, it } from 'vitest';
import { DAY_MS, MINUTE_MS, openSite } from '../../../support/site.ts';
import { listCellsInState, openSamplePuzzle, SAMPLE_PUZZLE, winSudoku } from '../../../support/sudoku.ts';

it('sums the intervals between requests, including GETs, with each capped at ten minutes', async () => {
  const site = await openSite();
  let page = await openSamplePuzzle(site);
  const readTimerAfterDelay = async (delayMs, sendRequest) => {
    site.time += delayMs;
    page = await sendRequest();
    return page.getText('#timer');
  };
  expect(await readTimerAfterDelay(5000, () => page.reload())).toBe('0:05');
  expect(await readTimerAfterDelay(8 * MINUTE_MS, () => page.reload())).toBe('8:05');
  expect(await readTimerAfterDelay(8 * MINUTE_MS, () => page.press('save', { r1c1: '1' }))).toBe('16:05');
  expect(await readTimerAfterDelay(2 * DAY_MS, () => page.reload())).toBe('26:05');
  expect(await readTimerAfterDelay(MINUTE_MS, () => page.press('save'))).toBe('27:05');
});

it('stops between Pause and Resume, without making open forms stale', async () => {
  const site = await openSite();
  const initialPage = await openSamplePuzzle(site);
  site.time += MINUTE_MS;
  const paused = await initialPage.press('pause');
  site.time += 5 * MINUTE_MS;
  expect((await paused.reload()).getText('#timer')).toBe('1:00');
  await paused.press('resume');
  site.time += MINUTE_MS;
  await initialPage.press('pause');
  site.time += MINUTE_MS;
  await paused.press('resume');
  const checked = await initialPage.press('check');
  expect([checked.getText('#timer'), checked.getText('#status')]).toEqual([
    '2:00',
    'Checked: 0 wrong, 51 empty.',
  ]);
});

it('stops permanently when the game is won', async () => {
  const site = await openSite();
  const initialPage = await openSamplePuzzle(site);
  site.time += 7 * MINUTE_MS;
  const won = await winSudoku(initialPage);
  for (const action of ['resume', 'save', 'back', 'undo']) {
    site.time += DAY_MS;
    const page = await won.player.post('/sudoku', { action });
    expect([page.getText('#timer'), page.getText('.win')]).toEqual([
      '7:00',
      expect.stringContaining('solved in 7:00'),
    ]);
  }
});

it('does not run while the game is suspended', async () => {
  const site = await openSite();
  const otherGame = await (await openSamplePuzzle(site)).press('new', { r1c1: '1' });
  site.time += 5 * MINUTE_MS;
  expect((await otherGame.press('back')).getText('#timer')).toBe('0:00');
});

it('does not run while the solution is shown', async () => {
  const site = await openSite();
  const solutionPage = await (await openSamplePuzzle(site)).press('solution');
  site.time += 5 * MINUTE_MS;
  expect((await solutionPage.press('back')).getText('#timer')).toBe('0:00');
});

it('pauses when Pause is posted from a stale form', async () => {
  const stalePage = await openSamplePuzzle(await openSite());
  await stalePage.press('save', { r1c1: '1' });
  const page = await stalePage.press('pause');
  expect([page.queryAll('.paused').length, page.getText('#status')]).toEqual([1, '']);
});

it('does not decrease when the server’s clock moves backward', async () => {
  const site = await openSite();
  const initialPage = await openSamplePuzzle(site);
  site.time += 3 * MINUTE_MS;
  const page = await initialPage.press('save');
  site.time -= 2 * MINUTE_MS;
  expect((await page.press('save')).getText('#timer')).toBe('3:00');
});

it('includes hours when the play time exceeds one hour', async () => {
  const site = await openSite();
  let page = await openSamplePuzzle(site);
  for (let reloadCount = 0; reloadCount < 7; reloadCount++) {
    site.time += 9 * MINUTE_MS;
    page = await page.reload();
  }
  expect(page.getText('#timer')).toBe('1:03:00');
});

it('stops when an import suspends the game', async () => {
  const site = await openSite();
  const firstGame = await site.createPlayer().post('/sudoku', { action: 'hint' });
  const otherGame = await openSamplePuzzle({ createPlayer: () => firstGame.player });
  site.time += 5 * MINUTE_MS;
  expect((await otherGame.press('back')).getText('#timer')).toBe('0:00');
});

it('stays paused across the game list, board buttons, a stale form’s entry, Back and a repeated import', async () => {
  const site = await openSite();
  const initialPage = await (await openSamplePuzzle(site)).press('save', { r1c1: '1' });
  let page = await initialPage.press('pause');
  for (const performStep of [
    () => page.player.get('/games').then(() => page.player.get('/sudoku')),
    () => page.press('undo'),
    () => page.press('hint'),
    () => initialPage.press('save', { r1c3: '8' }),
    async () => (await page.press('new')).press('back'),
    () => openSamplePuzzle({ createPlayer: () => page.player }),
  ]) {
    site.time += MINUTE_MS;
    page = await performStep();
    expect([page.getText('#timer'), page.queryAll('.paused').length, page.getValue('r1c1')]).toEqual([
      '0:00',
      1,
      '1',
    ]);
  }
  expect([page.getValue('r1c3'), listCellsInState(page, 'hint')]).toEqual(['8', []]);
});

it.each([
  ['running', (page) => page.reload()],
  ['paused', (page) => page.press('pause')],
])('resumes a game that was left %s from the play time on its card', async (_, leaveGame) => {
  const site = await openSite();
  const page = await (await openSamplePuzzle(site)).press('save', { r1c1: '1' });
  site.time += 3000;
  await leaveGame(page);
  site.time += DAY_MS;
  const gameList = await page.player.get('/games');
  expect(gameList.getText()).toContain('0:03 so far');
  expect((await gameList.press(page.getValue('game'))).getText('#timer')).toBe('0:03');
  site.time += 2000;
  expect((await page.reload()).getText('#timer')).toBe('0:05');
});

describe('with the client script', () => {
  const reportPlayTime = (page, timeMs) =>
    page.player.post('/sudoku', { moves: '[]', time: timeMs, reply: 'page' });

  it('accepts a reported play time above the ten-minute cap, and adds nothing while the tab is closed', async () => {
    const site = await openSite();
    const page = await openSamplePuzzle(site);
    site.time += 25 * MINUTE_MS;
    await reportPlayTime(page, 25 * MINUTE_MS);
    site.time += DAY_MS;
    expect((await page.reload()).getText('#timer')).toBe('25:00');
  });

  it('replaces the server’s estimate when the reported play time arrives late', async () => {
    const site = await openSite();
    const page = await openSamplePuzzle(site);
    site.time += DAY_MS;
    await page.reload();
    expect((await reportPlayTime(page, 5000)).getText('#timer')).toBe('0:05');
  });

  it.each([
    [
      'resumed from Your games',
      async (page) => (await page.player.get('/games')).press(page.getValue('game')),
    ],
    [
      'suspended by an import',
      (page) => page.player.post('/sudoku/import', { puzzle: `1${SAMPLE_PUZZLE.slice(1)}` }),
    ],
  ])(
    'replaces the estimate of two page views whose posts failed, after the game is %s',
    async (_, stopTimer) => {
      const site = await openSite();
      const page = await (await openSamplePuzzle(site)).press('save', { r1c1: '1' });
      site.time += 60 * MINUTE_MS;
      await page.reload();
      await stopTimer(page);
      const fields = { game: page.getValue('game'), moves: '[]', time: 5000, reply: 'page' };
      expect((await page.player.post('/sudoku', fields)).getText('#timer')).toBe('0:05');
    },
  );

  it('never decreases, and caps the reported play time at the elapsed time', async () => {
    const site = await openSite();
    const page = await openSamplePuzzle(site);
    site.time += 2 * MINUTE_MS;
    const timerTexts = [];
    for (const timeMs of [MINUTE_MS, 1000, DAY_MS])
      timerTexts.push((await reportPlayTime(page, timeMs)).getText('#timer'));
    expect(timerTexts).toEqual(['1:00', '1:00', '2:00']);
  });

  it('keeps running after the server’s clock moves to before the start of the game', async () => {
    const site = await openSite();
    const page = await openSamplePuzzle(site);
    site.time -= DAY_MS;
    await reportPlayTime(page, 0);
    site.time += MINUTE_MS;
    expect((await reportPlayTime(page, MINUTE_MS)).getText('#timer')).toBe('1:00');
  });

  it('keeps the open explanation and the game’s version when only the time is reported', async () => {
    const page = await (await openSamplePuzzle(await openSite())).press('explain');
    const pageAfterReport = await reportPlayTime(page, 0);
    expect([pageAfterReport.getValue('version'), pageAfterReport.queryAll('.explanation').length]).toEqual([
      page.getValue('version'),
      1,
    ]);
  });
});
