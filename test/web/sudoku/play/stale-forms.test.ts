import { expect, it } from 'vitest';
import { MAX_MOVES } from '../../../../src/sudoku/game/game.ts';
import { countRowsInTable } from '../../../support/database.ts';
import { forceRaceCondition, openSite } from '../../../support/site.ts';
import {
  getPageCellNotes,
  getPageGivens,
  listCellsInState,
  openSamplePuzzle,
} from '../../../support/sudoku.ts';

it('reveals one hint for a double click, even when both posts read the game before either saves', async () => {
  const site = await openSite();
  const page = await openSamplePuzzle(site);
  forceRaceCondition([site], 2);
  await Promise.all([page.press('hint'), page.press('hint')]);
  expect(listCellsInState(await page.reload(), 'hint')).toHaveLength(1);
});

it('creates one game for a double click on New Puzzle, and redirects both posts to it', async () => {
  const site = await openSite();
  const page = await openSamplePuzzle(site);
  forceRaceCondition([site], 2);
  const [firstResponse, secondResponse] = await Promise.all([
    page.press('new', { r1c1: '1' }),
    page.press('new', { r1c1: '1' }),
  ]);
  expect(getPageGivens(secondResponse)).toBe(getPageGivens(firstResponse));
  expect(getPageGivens(firstResponse)).not.toBe(getPageGivens(page));
  expect(await countRowsInTable(site.databaseUrl, 'games')).toBe(2);
});

it('applies a stale form’s entries, except in cells that have changed since, and ignores its button', async () => {
  const stalePage = await (await openSamplePuzzle(await openSite())).press('save', { r2c1: '3' });
  await stalePage.press('save', { r1c1: '1', r2c1: '6', r2c2: '9' });
  const page = await stalePage.press('solution', { r1c1: '2', r1c3: '8' });

  expect(['r1c1', 'r1c3', 'r2c1', 'r2c2'].map((cellName) => page.getValue(cellName))).toEqual([
    '1',
    '8',
    '6',
    '9',
  ]);
  expect(listCellsInState(page, 'solution')).toEqual([]);
  expect(page.getText('#status')).toMatch(/out of date.*What you typed in r1c1 was not saved/);
  expect((await page.reload()).getText('#status')).toBe('');
});

it('reports a stale form’s entry as not saved when the game is over', async () => {
  const stalePage = await openSamplePuzzle(await openSite());
  await stalePage.press('solution');
  expect((await stalePage.press('save', { r1c1: '2' })).getText('#status')).toContain(
    'What you typed in r1c1 was not saved',
  );
});

it('does not treat the digits of a stale Solution page as entries', async () => {
  const solutionPage = await (await openSamplePuzzle(await openSite())).press('solution');
  await solutionPage.press('back');
  expect(listCellsInState(await solutionPage.press('back'), 'empty')).toHaveLength(51);
});

it('redirects a post for a suspended game to that game’s permanent path', async () => {
  const stalePage = await openSamplePuzzle(await openSite());
  const currentPage = await stalePage.press('new');
  const page = await stalePage.press('save', { r1c1: '1' });
  expect([page.path, page.getValue('r1c1')]).toEqual([`/sudoku/games/${stalePage.getValue('game')}`, '1']);
  expect(getPageGivens(await currentPage.reload())).toBe(getPageGivens(currentPage));
});

it('applies a post without a game id or version to the current game, and leaves omitted cells unchanged', async () => {
  const player = (await openSite()).createPlayer();
  const firstResponse = await player.post('/sudoku', { action: 'hint' });
  const [firstCellName, secondCellName] = listCellsInState(firstResponse, 'empty');
  await player.post('/sudoku', { [firstCellName]: '5' });
  const page = await player.post('/sudoku', { [secondCellName]: '6' });
  expect([
    listCellsInState(page, 'hint').length,
    page.getValue(firstCellName),
    page.getValue(secondCellName),
  ]).toEqual([1, '5', '6']);
});

it('saves all twenty cells that are posted concurrently to two servers', async () => {
  const sites = [await openSite()];
  sites.push(await openSite({ databaseUrl: sites[0].databaseUrl }));
  const page = await openSamplePuzzle(sites[0]);
  const cellNames = listCellsInState(page, 'empty').slice(0, 20);
  forceRaceCondition(sites, 20);
  await Promise.all(
    cellNames.map((cellName, index) =>
      sites[index % 2]
        .createPlayer(page.player.cookie)
        .post(...page.buildFormPost('save', { [cellName]: '1' })),
    ),
  );
  expect(listCellsInState(await page.reload(), 'entry')).toEqual(cellNames);
});

it('applies each move from the client script once when it is sent again', async () => {
  const page = await openSamplePuzzle(await openSite());
  const sentMoves = [
    { id: 'visit-a', changes: [{ cell: 2, was: '', add: 1, remove: 0 }] },
    { id: 'visit-b', changes: [{ cell: 0, was: '', entry: '1' }] },
    { id: 'visit-c', changes: [{ cell: 9, was: '', entry: '3' }] },
  ];
  const postMoves = (moves) =>
    page.player.post('/sudoku', {
      game: page.getValue('game'),
      version: '0',
      reply: 'quiet',
      moves: JSON.stringify(moves),
    });
  const firstResponse = await postMoves(sentMoves.slice(0, 2));
  expect([firstResponse.status, firstResponse.headers['game-version']]).toEqual([204, '1']);

  const resentResponse = await postMoves(sentMoves);
  expect([
    resentResponse.getValue('r1c1'),
    resentResponse.getValue('r2c1'),
    getPageCellNotes(resentResponse, 'r1c3'),
    resentResponse.getText('#status'),
  ]).toEqual(['1', '3', '', '']);
});

it('rejects moves beyond the per-game limit, and still allows New Puzzle', async () => {
  const site = await openSite();
  const page = await openSamplePuzzle(site);
  const moves = JSON.stringify(
    Array.from({ length: 200 }, (_, index) => ({
      id: '',
      changes: [{ cell: 0, entry: `${1 + (index % 2)}` }],
    })),
  );
  for (let moveCount = 0; moveCount < MAX_MOVES; moveCount += 200) {
    expect((await page.player.post('/sudoku', { moves, reply: 'quiet' })).status).toBe(204);
  }
  const pageAtLimit = await page.reload();
  const errorPage = await pageAtLimit.press('save', { r1c1: '9' });
  expect([errorPage.status, errorPage.getText()]).toEqual([
    422,
    expect.stringContaining('at most 20000 moves'),
  ]);
  expect(getPageGivens(await pageAtLimit.press('new'))).not.toBe(getPageGivens(page));
});

it('keeps the notes after a double click on Save as notes', async () => {
  const page = await openSamplePuzzle(await openSite());
  await page.press('notes', { r1c1: '124' });
  expect(getPageCellNotes(await page.press('notes', { r1c1: '124' }), 'r1c1')).toBe('124');
});

it('does not restore a wrong entry after a double click on Back to the last correct position', async () => {
  const page = await openSamplePuzzle(await openSite());
  await page.press('rewind', { r1c1: '2' });
  expect((await page.press('rewind', { r1c1: '2' })).getValue('r1c1')).toBe('');
});

it('ignores a delayed post whose moves a later post has already applied', async () => {
  const page = await openSamplePuzzle(await openSite());
  const sentMoves = [
    { id: 'visit-a', changes: [{ cell: 0, was: '', entry: '2' }] },
    { id: 'visit-b', changes: [{ cell: 0, was: '2', entry: '' }] },
  ];
  const postMoves = (moves) =>
    page.player.post('/sudoku', { game: page.getValue('game'), version: '0', moves: JSON.stringify(moves) });
  await postMoves(sentMoves);
  expect((await postMoves(sentMoves.slice(0, 1))).getValue('r1c1')).toBe('');
});

it('shows no stale-form message for a double click, and never removes notes for a stale form', async () => {
  const stalePage = await openSamplePuzzle(await openSite());
  await stalePage.press('check');
  const page = await stalePage.press('check');
  expect(page.getText('#status')).toBe('Checked: 0 wrong, 51 empty.');
  await page.press('notes', { r1c1: '12' });
  expect(getPageCellNotes(await stalePage.press('notes', { r1c1: '24' }), 'r1c1')).toBe('124');
});

it('responds to the client script of release 1.0.0 with a status after which it keeps its pending moves', async () => {
  const page = await openSamplePuzzle(await openSite());
  const changes = JSON.stringify([{ id: 'visit-a', cell: 0, was: '', entry: '1' }]);
  const response = await page.player.post('/sudoku', { changes, reply: 'quiet' });
  expect([response.status, response.getText('#reason')]).toEqual([503, expect.stringContaining('Reload')]);
});
