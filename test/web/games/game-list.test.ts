import { expect, it } from 'vitest';
import { PAGE_SIZE } from '../../../src/web/games/list-view.ts';
import { enterLines, winBullsGame } from '../../support/bulls.ts';
import { countRowsInTable } from '../../support/database.ts';
import { MINUTE_MS, openSite } from '../../support/site.ts';
import { getPageGivens, openSamplePuzzle, SAMPLE_PUZZLE, winSudoku } from '../../support/sudoku.ts';

const getStatsRow = (page, title) =>
  page
    .queryAll('.figures tr')
    .find((row) => row.firstChild.text === title)
    .childNodes.slice(1)
    .map(({ text }) => text);

it('lists unfinished games with thumbnails in Your games and on the home page, and resumes each', async () => {
  const site = await openSite({ secrets: ['8093'] });
  const sudokuPage = await (await openSamplePuzzle(site)).press('save', { r1c1: '1' });
  await sudokuPage.press('new');
  const bullsPage = await enterLines(sudokuPage.player.get('/bulls'), '1111');
  const listPage = await bullsPage.player.get('/games');
  expect([listPage.queryAll('#unfinished .thumbnail').length, listPage.getText().includes('8093')]).toEqual([
    2,
    false,
  ]);
  expect((await bullsPage.player.get('/')).queryAll('[name=resume]')).toHaveLength(2);

  const resumedPage = await listPage.press(sudokuPage.getValue('game'));
  expect([resumedPage.path, getPageGivens(resumedPage), resumedPage.getValue('r1c1')]).toEqual([
    '/sudoku',
    SAMPLE_PUZZLE,
    '1',
  ]);
  expect((await listPage.press(bullsPage.getValue('game'))).path).toBe('/bulls');
});

it('offers Try again for a Sudoku that was given up, and counts the win as helped', async () => {
  const solutionPage = await (await openSamplePuzzle(await openSite())).press('solution', { r1c1: '1' });
  const listPage = await solutionPage.player.get('/games');
  expect(listPage.getText('#finished [name=resume]')).toBe('Try again');
  const retryPage = await listPage.press(solutionPage.getValue('game'));
  expect([retryPage.getValue('r1c1'), retryPage.getValue('r1c3')]).toEqual(['1', '']);
  await winSudoku(retryPage);
  expect(getStatsRow(await listPage.reload(), 'Easy')).toEqual(['1', '–', '–', '1']);
});

it('records the best and the median time by level, and opens a finished game with its result', async () => {
  const site = await openSite();
  const player = site.createPlayer();
  const rows = [];
  for (const minutes of [9, 2, 4, 5]) {
    const page = await player.post('/sudoku', { difficulty: 'medium' });
    site.time += minutes * MINUTE_MS;
    await winSudoku(page);
    rows.push(getStatsRow(await player.get('/games'), 'Medium').join(' '));
  }
  expect(rows).toEqual(['1 9:00 9:00 0', '2 2:00 5:30 0', '3 2:00 4:00 0', '4 2:00 4:30 0']);
  const link = (await player.get('/games')).queryAll('#finished li a')[0];
  expect((await player.get(link.getAttribute('href'))).getText('.win')).toContain('solved in 5:00');
});

it('charts the guess counts of unhelped wins only', async () => {
  const site = await openSite();
  const player = site.createPlayer();
  for (const guessCount of [2, 2, 12]) {
    const wonPage = await winBullsGame(site, guessCount, player);
    site.secrets.push('4711');
    await wonPage.press('skip');
  }
  await enterLines(player.get('/bulls'), 'help', '4711');
  const page = await player.get('/games');
  expect(page.getTexts('#record .bars text').join(' ')).toBe('0 2 0 0 0 0 0 0 0 1');
  expect(getStatsRow(page, 'Standard')).toEqual(['4', '2', '2', '1']);
});

it('excludes other players’ wins from the statistics', async () => {
  const site = await openSite();
  await winSudoku(await openSamplePuzzle(site));
  const { player } = await openSamplePuzzle(site);
  expect(getStatsRow(await player.get('/games'), 'Easy')).toEqual(['0', '–', '–', '0']);
});

it('paginates a long list without omitting or repeating a game', async () => {
  const player = (await openSite()).createPlayer();
  for (let count = 0; count < PAGE_SIZE + 3; count++) {
    for (const formBody of ['action=hint', 'action=new']) await player.send('post', '/sudoku', formBody);
  }
  const firstPage = await player.get('/games');
  const secondPage = await player.get(firstPage.queryAll('[rel=next]')[0].getAttribute('href').split('#')[0]);
  const gameIdsByPage = [firstPage, secondPage].map((page) =>
    page.queryAll('[name=resume]').map((button) => button.getAttribute('value')),
  );
  expect([
    gameIdsByPage[0].length,
    new Set(gameIdsByPage.flat()).size,
    secondPage.queryAll('[rel=next]').length,
  ]).toEqual([PAGE_SIZE, PAGE_SIZE + 3, 0]);
});

it('states the retention period, and deletes only the requesting player’s data', async () => {
  const site = await openSite();
  const [ownGame, otherPlayerGame] = [
    await winSudoku(await openSamplePuzzle(site)),
    await openSamplePuzzle(site),
  ];
  const listPage = await ownGame.player.get('/games');
  expect(listPage.getText('h1 + p')).toMatch(/belong to this browser.*a year/);
  const afterDeletionPage = await listPage.press('delete');
  expect([afterDeletionPage.queryAll('.cards li').length, getStatsRow(afterDeletionPage, 'Easy')[0]]).toEqual(
    [0, '0'],
  );
  expect([
    await countRowsInTable(site.databaseUrl, 'games'),
    await countRowsInTable(site.databaseUrl, 'sessions'),
  ]).toEqual([1, 1]);
  expect(getPageGivens(await otherPlayerGame.reload())).toBe(SAMPLE_PUZZLE);
});

it('shows the status of today’s daily games on the home page, and creates no session for a visitor', async () => {
  const site = await openSite();
  const player = site.createPlayer();
  await player.get('/games');
  expect((await player.get('/')).getTexts('.cards p')).toEqual(['Not played yet', 'Not played yet']);
  expect([
    await countRowsInTable(site.databaseUrl, 'players'),
    await countRowsInTable(site.databaseUrl, 'sessions'),
  ]).toEqual([0, 0]);
  await winSudoku(await player.get('/sudoku/daily'));
  await enterLines(player.get('/bulls/daily'), '0000');
  expect((await player.get('/')).getTexts('.cards p').slice(0, 2)).toEqual([
    'Solved in 0:00 with no help. Streak: 1',
    'In progress',
  ]);
});
