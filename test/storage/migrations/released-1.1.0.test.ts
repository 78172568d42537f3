/** Checks that everything which release 1.1.0 stored still loads. */
import { expect, it, vi } from 'vitest';
import { getPlayerTag } from '../../browser/sync/tabs.ts';
import { listNamesOnScoreboard } from '../../support/bulls.ts';
import { fetchResultRows, joinChallengeAs } from '../../support/challenges.ts';
import { createEmptyDatabase, executeSql } from '../../support/database.ts';
import { fetchPlayerKey, linkDevice } from '../../support/devices.ts';
import { listCorrectAnswers } from '../../support/practice.ts';
import { getReleaseCookie, loadReleaseDump, readReleaseDump } from '../../support/release-dumps.ts';
import { openSite } from '../../support/site.ts';
import { getPageCellNotes, getPageGivens, listCellsInState, SAMPLE_PUZZLE } from '../../support/sudoku.ts';

const PLAYER_KEY = /key: (\S+)/.exec(readReleaseDump('1.1.0'))[1];

/** Opens a site on the database of release 1.1.0, with the clock at the time of the player's last move. */
async function openReleasedSite() {
  vi.stubEnv('TZ', 'UTC');
  const databaseUrl = await loadReleaseDump(await createEmptyDatabase(), '1.1.0');
  const site = await openSite({ databaseUrl, time: Date.parse('2027-01-06T12:03:10Z') });
  return { site, player: site.createPlayer(getReleaseCookie('1.1.0')) };
}

it('loads a Sudoku with its timer, explanation links, eliminated candidates and previous game', async () => {
  const { player } = await openReleasedSite();
  const page = await player.get('/sudoku');
  expect([page.getText('#timer'), page.queryAll('.overlay .strong').length]).toEqual(['0:20', 2]);
  expect(page.getText('.explanation')).toContain('XY-wing. Remove 3 from r2c3.');
  const applied = await page.press('explain');
  expect([getPageCellNotes(page, 'r2c3'), getPageCellNotes(applied, 'r2c3')]).toEqual(['137', '17']);
  // The next step renders every candidate except the 1, which the stored game records as eliminated.
  expect(getPageCellNotes(await applied.press('explain'), 'r1c4')).toBe('379');
  expect(listCellsInState(await player.post('/sudoku', { action: 'back' }), 'hint')).toHaveLength(1);
});

it('words the open explanation and the report that were stored as text', async () => {
  const { player } = await openReleasedSite();
  const page = await player.get('/sudoku');
  const [, releasedText] = /"why":\{"text":"([^"]+)"/.exec(readReleaseDump('1.1.0'));
  expect(page.getText('.explanation')).toContain(releasedText);
  expect((await page.press('explain')).getText('#status')).toBe('Done: Remove 3 from r2c3.');
  expect((await player.post('/sudoku', { action: 'back' })).getText('#status')).toBe('Hint: r1c3 is 9.');
});

it('loads a paused daily game with its history, and ignores a repeated move id', async () => {
  const { player } = await openReleasedSite();
  const page = await player.get('/sudoku/daily');
  expect([page.queryAll('.paused').length, page.getText('#timer')]).toEqual([1, '0:25']);
  const resumed = await page.press('resume');
  const [name] = listCellsInState(resumed, 'empty');
  const moves = JSON.stringify([
    { id: 'load-0002', changes: [{ cell: getPageGivens(resumed).indexOf('0'), add: 4 }] },
  ]);
  const repeated = await player.post('/sudoku/daily', {
    game: page.getValue('game'),
    player: getPlayerTag(page),
    moves,
  });
  expect([getPageCellNotes(repeated, name), getPageCellNotes(await repeated.press('redo'), name)]).toEqual([
    '12',
    '123',
  ]);
});

it('reviews a win from its move log, and counts the win, but as an import with no best time', async () => {
  const { site, player } = await openReleasedSite();
  const [{ id }] = await executeSql(
    site.databaseUrl,
    "select id from games where kind = 'sudoku' and result is not null",
  );
  expect((await player.get(`/sudoku/games/${id}/review`)).getText('#stalls')).toContain('1:50');
  expect((await player.get('/games')).getText('#record')).toMatch(/Easy\s*1\s*–/);
});

it('loads a Bulls and Cows game, the scoreboard and a game in which the computer guesses', async () => {
  const { player } = await openReleasedSite();
  const page = await player.get('/bulls');
  expect([listNamesOnScoreboard(page), page.getText('button[data-mark=out]')]).toEqual([['Зима'], '5']);
  const won = await page.press('guess', { input: '8093' });
  expect(won.getText('#transcript')).toContain('in 2 attempts and 1 cheat');
  expect((await player.get('/bulls/computer')).getText('#history')).toContain('1 bull and 1 cow');
});

it('loads each challenge with its standings, and accepts a new participant', async () => {
  const { site, player } = await openReleasedSite();
  const codes = await executeSql(site.databaseUrl, 'select id from challenges order by kind');
  const [bulls, sudoku] = await Promise.all(codes.map(({ id }) => player.get(`/c/${id}`)));
  expect(sudoku.getText()).toContain('2:00');
  expect(getPageGivens(await joinChallengeAs(site.createPlayer(), sudoku, 'Kim'))).toBe(SAMPLE_PUZZLE);
  expect((await fetchResultRows(bulls)).join()).toMatch(/^1,Зима.*1 guess/);
  expect((await fetchResultRows(sudoku)).join()).toMatch(
    /^1,The challenger.*2:00.*Sam #1,1 of 51 cells.*Kim #2,0 of 51 cells/,
  );
});

it('loads the stored practice exercise and its statistics', async () => {
  const { player } = await openReleasedSite();
  const page = await player.get('/sudoku/practice/naked-pair');
  await page.press('answer', listCorrectAnswers(page, 'naked-pair')[0]);
  expect((await player.get('/sudoku/lessons')).getTexts('.tried')).toEqual(['Naked pair 2 of 2 right']);
});

it('signs in another browser with the stored player key', async () => {
  const { site, player } = await openReleasedSite();
  const otherBrowser = site.createPlayer();
  await linkDevice(otherBrowser, PLAYER_KEY);
  expect(await fetchPlayerKey(player)).toBe(PLAYER_KEY);
  expect((await otherBrowser.get('/sudoku')).getValue('game')).toBe(
    (await player.get('/sudoku')).getValue('game'),
  );
});
