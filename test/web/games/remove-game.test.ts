import { expect, it } from 'vitest';
import { enterLines } from '../../support/bulls.ts';
import { createChallengeAs, fetchResultRows, joinChallengeAs } from '../../support/challenges.ts';
import { fetchPlayerKey, linkDevice } from '../../support/devices.ts';
import { MINUTE_MS, openSite } from '../../support/site.ts';
import { getPageGivens, openSamplePuzzle, SAMPLE_PUZZLE, winSudoku } from '../../support/sudoku.ts';
import { enterCorrectDigit, getGameId, getStreaks, listGameIds } from '../play/game-pages.ts';

/** Presses "Remove it" for the game on `gamePage` in Your games, and returns the next page. */
async function removeGame(gamePage) {
  const listPage = await gamePage.player.get('/games');
  const [button] = listPage.queryAll(`details [name=remove][value="${getGameId(gamePage)}"]`);
  return gamePage.player.post(button.closest('form').getAttribute('action'), {
    remove: button.getAttribute('value'),
  });
}

it.each([
  ['/sudoku', { action: 'hint' }],
  ['/bulls', { input: '1234' }],
  ['/bulls/computer', { bulls: 0, cows: 1 }],
])('removes the current game of %s from every list, and starts a new game there', async (path, fields) => {
  const page = await (await openSite({ secrets: ['9999'] })).createPlayer().post(path, fields);
  const listPage = await removeGame(page);
  expect(listPage.getText('.notice')).toBe('The game was removed from Your games.');
  for (const nextPath of ['/games', '/', path])
    expect((await page.player.get(nextPath)).html).not.toContain(getGameId(page));
  expect((await page.player.get(path)).queryAll('#back')).toEqual([]);
});

it('does not resume a removed game when its rules are selected again', async () => {
  const page = await enterLines((await openSite({ secrets: ['9999'] })).createPlayer().get('/bulls'), '1234');
  const traditionalPage = await page.press('traditional');
  await removeGame(page);
  expect(getGameId(await traditionalPage.press('standard'))).not.toBe(getGameId(page));
});

it('keeps the record and the streak of a removed daily, and gives no second attempt', async () => {
  const player = (await openSite()).createPlayer();
  const wonPage = await winSudoku(await player.get('/sudoku/daily'));
  const recordText = (await player.get('/games')).getText('#record');
  const listPage = await removeGame(wonPage);
  expect([await listGameIds(player, 'finished'), listPage.getText('#record')]).toEqual([[], recordText]);
  expect((await getStreaks(player))[0]).toContain('1');
  expect((await player.get('/sudoku/daily')).getText('.win')).toContain('solved');
});

it('keeps the row of a removed challenge game, and gives no second attempt', async () => {
  const site = await openSite();
  const challengePage = await createChallengeAs(site.createPlayer(), { kind: 'sudoku', level: 'easy' });
  const page = await enterCorrectDigit(await joinChallengeAs(site.createPlayer(), challengePage));
  const rows = await fetchResultRows(challengePage);
  await removeGame(page);
  expect([await fetchResultRows(challengePage), rows.length]).toEqual([rows, 1]);
  expect(getGameId(await joinChallengeAs(page.player, challengePage))).toBe(getGameId(page));
});

it('keeps a player who has seen the solution of a removed game out of a challenge of its puzzle', async () => {
  const site = await openSite();
  const page = await (await openSamplePuzzle(site)).press('solution');
  await removeGame(page);
  const challengePage = await createChallengeAs(site.createPlayer(), {
    kind: 'sudoku',
    puzzle: SAMPLE_PUZZLE,
  });
  expect((await page.player.get(challengePage.path)).getText()).toContain('You already know this puzzle');
});

it.each([
  ['imported', (player, puzzle) => player.post('/sudoku/import', { puzzle })],
  ['opened from a link', (player, puzzle) => player.get(`/sudoku/shared/${puzzle}`)],
])('restores a removed game with its help when its puzzle is %s and played', async (_, openPuzzle) => {
  const page = await (await openSite()).createPlayer().post('/sudoku', { action: 'hint' });
  await removeGame(page);
  const wonPage = await winSudoku(await openPuzzle(page.player, getPageGivens(page)));
  expect(wonPage.getText('.win')).toContain('with 1 hint');
  expect(await listGameIds(page.player, 'finished')).toEqual([getGameId(page)]);
});

it('does not restore a removed game that is only viewed', async () => {
  const page = await (await openSite()).createPlayer().post('/sudoku', { action: 'hint' });
  await removeGame(page);
  await page.player.post('/sudoku', { game: getGameId(page), moves: '[]', time: 0, reply: 'page' });
  expect(await listGameIds(page.player)).toEqual([]);
});

it('rejects the removal of another player’s game', async () => {
  const site = await openSite();
  const page = await site.createPlayer().post('/sudoku', { action: 'hint' });
  const { player: otherPlayer } = await openSamplePuzzle(site);
  expect((await otherPlayer.post('/games', { remove: getGameId(page) })).status).toBe(404);
  expect(await listGameIds(page.player)).toEqual([getGameId(page)]);
});

it('returns to the same page of the lists', async () => {
  const page = await (await openSite()).createPlayer().post('/sudoku', { action: 'hint' });
  const listPage = await page.player.get('/games?finished=2');
  const action = listPage.queryAll('.cards form')[0].getAttribute('action');
  expect((await page.player.post(action, { remove: getGameId(page) })).path).toBe(
    '/games?unfinished=1&finished=2',
  );
});

it('does not restore a removed game when New Puzzle is pressed in its old tab', async () => {
  const site = await openSite();
  const oldPage = await site.createPlayer().post('/sudoku', { action: 'hint' });
  await removeGame(oldPage);
  site.time += MINUTE_MS;
  const newPage = await oldPage.press('new');
  expect([await listGameIds(oldPage.player), newPage.getTexts('#back')]).toEqual([[], []]);
});

it('leads back to the displaced game when New Puzzle is pressed in a removed game’s old tab', async () => {
  const oldPage = await (await openSite()).createPlayer().post('/sudoku', { action: 'hint' });
  await removeGame(oldPage);
  const displacedPage = await enterCorrectDigit(await oldPage.player.get('/sudoku'));
  expect(getGameId(await (await oldPage.press('new')).press('back'))).toBe(getGameId(displacedPage));
});

it.each([
  ['the key’s owner', 0],
  ['the linked browser', 1],
])('does not restore the removed current game of %s in a merge', async (_, removedIndex) => {
  const site = await openSite();
  const pages = [
    await site.createPlayer().post('/sudoku', { action: 'hint' }),
    await site.createPlayer().get('/sudoku'),
  ];
  const [playedPage] = pages;
  await removeGame(playedPage);
  const [owner, linkedPlayer] = (removedIndex ? pages.toReversed() : pages).map(({ player }) => player);
  await linkDevice(linkedPlayer, await fetchPlayerKey(owner));
  expect(await fetchPlayerKey(linkedPlayer)).toBe(await fetchPlayerKey(owner));
  expect(await listGameIds(owner)).toEqual([]);
});
