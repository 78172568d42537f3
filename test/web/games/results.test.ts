/** Checks that a game has one result, and that only an unhelped win of a generated setup sets a best. */
import { describe, expect, it } from 'vitest';
import { enterLines } from '../../support/bulls.ts';
import {
  createChallengeAs,
  fetchResultRows,
  getCorrectEntries,
  joinChallengeAs,
} from '../../support/challenges.ts';
import { DAY_MS, MINUTE_MS, NOON, openSite } from '../../support/site.ts';
import {
  getPageGivens,
  getSolutionFields,
  listCellsInState,
  openSamplePuzzle,
  SAMPLE_PUZZLE,
  winSudoku,
} from '../../support/sudoku.ts';

/** Returns the Won, Best, Median and With help cells of the row `title` in the record of `player`. */
async function fetchRecordRow(player, title) {
  const rows = (await player.get('/games')).queryAll('#record tbody tr');
  return rows
    .find((row) => row.querySelector('th').text === title)
    .querySelectorAll('td')
    .map(({ text }) => text);
}

describe('the record', () => {
  it('counts a win after one Explain, marked as helped and with no best', async () => {
    const page = await (await openSite()).createPlayer().post('/sudoku', { action: 'explain' });
    await winSudoku(page);
    expect(await fetchRecordRow(page.player, 'Easy')).toEqual(['1', '–', '–', '1']);
  });

  it('takes no best or median from an imported or a shared puzzle', async () => {
    const site = await openSite();
    const page = await site.createPlayer().get('/sudoku');
    const { player } = page;
    site.time += 5 * MINUTE_MS;
    await winSudoku(page);
    const friendGivens = getPageGivens(await site.createPlayer().get('/sudoku'));
    const wonPages = [
      await winSudoku(await player.post('/sudoku/import', { puzzle: SAMPLE_PUZZLE })),
      await winSudoku(await player.get(`/sudoku/shared/${friendGivens}`)),
    ];
    for (const wonPage of wonPages)
      expect(wonPage.getText('#win p')).toBe(
        'Easy, solved in 0:00 with no help. Imported and shared games set no best.',
      );
    expect(await fetchRecordRow(player, 'Easy')).toEqual(['3', '5:00', '5:00', '0']);
  });

  it('takes no best from a grid that is imported with one empty cell', async () => {
    const player = (await openSite()).createPlayer();
    const puzzle = `0${Object.values(getSolutionFields(SAMPLE_PUZZLE)).join('').slice(1)}`;
    expect((await winSudoku(await player.post('/sudoku/import', { puzzle }))).getText('#win')).toContain(
      'no best',
    );
    expect((await player.get('/games')).getText('#record')).not.toContain('0:00');
  });

  it.each([
    ['a secret that the site generated', {}, '1'],
    ['a secret that the owner typed', { secret: '4711' }, '–'],
  ])(
    'takes a best from a challenge only if the site generated its secret: %s',
    async (_, fields, expectedBest) => {
      const site = await openSite({ secrets: ['4711'] });
      const page = await createChallengeAs(site.createPlayer(), { kind: 'bulls', ...fields });
      const { player } = await enterLines(joinChallengeAs(site.createPlayer(), page), '4711');
      expect((await fetchRecordRow(player, 'Standard')).slice(0, 2)).toEqual(['1', expectedBest]);
    },
  );
});

it.each([
  ['without scripts', { action: 'pause' }, {}],
  [
    'by the client script',
    { moves: '[{"id":"a-1","changes":[],"action":"pause","time":0}]', time: '0' },
    { time: '5000' },
  ],
])(
  'shows one time for a race everywhere, although Pause was posted %s',
  async (_, pauseFields, winFields) => {
    const site = await openSite();
    const page = await createChallengeAs(site.createPlayer(), { level: 'easy' });
    const gamePage = await joinChallengeAs(site.createPlayer(), page);
    const { player } = gamePage;
    await player.post(gamePage.path, pauseFields);
    site.time += 15 * MINUTE_MS;
    expect((await gamePage.reload()).getText('#timer')).toBe('15:00');
    expect((await player.get('/games')).getText('#unfinished')).toContain('15:00 so far');
    site.time += 5000;
    const wonPage = await player.post(gamePage.path, { ...getCorrectEntries(gamePage, 81), ...winFields });
    site.time += MINUTE_MS;

    const texts = [
      wonPage.getText('#win p'),
      wonPage.getText('#win textarea'),
      (await wonPage.reload()).getText('#timer'),
      (await player.get(`${gamePage.path}/review`)).getText(),
      (await player.get('/games')).getText('#finished'),
      (await fetchRecordRow(player, 'Easy'))[1],
      (await fetchResultRows(page))[0][2],
    ];
    for (const text of texts) expect(text).toContain('15:05');
    expect((await page.player.get(`${page.path}/results.csv`)).html).toContain('"finished",905,');
  },
);

describe('a game with no move', () => {
  it('is kept and listed if it was imported, after another import and New Puzzle', async () => {
    const site = await openSite();
    const page = await openSamplePuzzle(site);
    const otherPuzzle = getPageGivens(await site.createPlayer().get('/sudoku'));
    await (await page.player.post('/sudoku/import', { puzzle: otherPuzzle })).press('new');
    site.time += 100 * DAY_MS;
    await site.storage.deleteExpiredRows();
    const listPage = await page.player.get('/games');
    expect(listPage.queryAll('#unfinished li')).toHaveLength(2);
    expect(getPageGivens(await listPage.press(page.getValue('game')))).toBe(SAMPLE_PUZZLE);
  });

  it.each([5, 29])('accepts the digits that are saved without scripts %i days later', async (dayCount) => {
    const site = await openSite();
    const page = await site.createPlayer().get('/sudoku');
    site.time += dayCount * DAY_MS;
    await site.storage.deleteExpiredRows();
    expect(listCellsInState(await page.press('save', getCorrectEntries(page, 20)), 'entry')).toHaveLength(20);
  });

  it('is downloaded with the date on which it was opened, also if the client script has a copy', async () => {
    const site = await openSite();
    const { player } = await site.createPlayer().get('/sudoku');
    site.time += MINUTE_MS;
    await player.post('/sudoku', { moves: '[]', time: '0', reply: 'quiet' }, { 'X-Requested-With': 'fetch' });
    const { games } = JSON.parse((await player.get('/devices/data.json')).html);
    expect(games.map(({ lastPlayed }) => lastPlayed)).toEqual([new Date(NOON).toISOString()]);
  });
});
