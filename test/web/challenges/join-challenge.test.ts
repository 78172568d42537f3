import { describe, expect, it } from 'vitest';
import { enterLines } from '../../support/bulls.ts';
import {
  createChallengeAs,
  fetchResultRows,
  getCorrectEntries,
  joinChallengeAs,
} from '../../support/challenges.ts';
import { countRowsInTable } from '../../support/database.ts';
import { DAY_MS, forceRaceCondition, openSite } from '../../support/site.ts';
import { getPageGivens, openSamplePuzzle, SAMPLE_PUZZLE, winSudoku } from '../../support/sudoku.ts';
import { BULLS_FIELDS, openChallenge, PUZZLE_WITH_EXTRA_GIVEN } from './challenge-fixture.ts';

describe('joining a challenge', () => {
  it('opens a game on the ordinary play page that is listed in Your games, suspends no other game and outlasts expiry', async () => {
    const { site, page } = await openChallenge();
    const ordinaryGame = await site.createPlayer().get('/sudoku');
    const game = await (await ordinaryGame.player.get(page.path)).press('join', { name: 'Ana' });
    expect(game.path).toBe(`/sudoku/games/${game.getValue('game')}`);
    expect(game.queryAll(`a[href="${page.path}"]`)).not.toEqual([]);
    expect(game.getText('[data-share] textarea')).toContain(site.baseUrl + page.path);
    expect((await ordinaryGame.reload()).getValue('game')).toBe(ordinaryGame.getValue('game'));

    site.time += 10 * DAY_MS;
    await site.storage.deleteExpiredRows();
    expect((await game.player.get('/games')).getText('#unfinished')).toContain('Challenge: Sudoku');
    expect(await fetchResultRows(page)).toHaveLength(1);
  });

  it('rejects an invalid nickname, and prefills the last nickname used', async () => {
    const { site, page, joinAs } = await openChallenge(BULLS_FIELDS);
    for (const name of ['', '  ', 'a\u0007b', '\u202eevil', 'x'.repeat(31)]) {
      const rejectedPage = await joinAs(name);
      expect([rejectedPage.status, rejectedPage.getValue('name')]).toEqual([422, name]);
    }
    expect(await countRowsInTable(site.databaseUrl, 'entries')).toBe(0);
    const { player } = await joinAs(' Zoë ');
    expect((await player.get((await createChallengeAs(page.player)).path)).getValue('name')).toBe('Zoë');
  });

  it('creates one game for concurrent joins on two servers, and allows no second attempt', async () => {
    const { site, page } = await openChallenge(BULLS_FIELDS);
    const secondSite = await openSite({ databaseUrl: site.databaseUrl });
    const { player } = await site.createPlayer().get('/bulls');
    forceRaceCondition([site, secondSite], 2);
    const [firstPage, secondPage] = await Promise.all([
      joinChallengeAs(player, page),
      joinChallengeAs(secondSite.createPlayer(player.cookie), page),
    ]);
    expect(secondPage.path).toBe(firstPage.path);

    await enterLines(firstPage, '0000', 'restart', 'exit');
    await player.post(firstPage.path, { input: 'restart' });
    expect((await joinChallengeAs(player, page, 'Again')).path).toBe(firstPage.path);
    expect((await fetchResultRows(page)).map((row) => row.slice(1, 3))).toEqual([
      ['Sam #1', 'Gave up Review'],
    ]);
  });

  it('names the current participant on a shared computer, and offers to sign out', async () => {
    const { page, joinAs, visitorPage } = await openChallenge(BULLS_FIELDS);
    const { player } = await joinAs('Ana');
    const nextUserPage = await player.get(page.path);
    expect(nextUserPage.getText('#joined-as')).toContain('You joined as Ana #1');
    await nextUserPage.press('leave');
    await joinChallengeAs(player, page, 'Ben');
    expect((await fetchResultRows(visitorPage)).map((row) => row[1])).toEqual(['Ana #1', 'Ben #2']);
  });

  it('rejects an owner who chose the secret, and admits the owner of a random secret or a pasted puzzle', async () => {
    const { site, page } = await openChallenge(BULLS_FIELDS);
    expect(page.queryAll('[name=name]')).toEqual([]);
    expect((await joinChallengeAs(page.player, page)).getText('#barred')).toContain(
      'already know this secret',
    );
    for (const fields of [{ kind: 'bulls' }, { puzzle: SAMPLE_PUZZLE }]) {
      const ownerPage = await createChallengeAs(site.createPlayer(), fields);
      expect((await joinChallengeAs(ownerPage.player, ownerPage)).path).toContain('/games/');
    }
  });

  it.each([
    ['solved', winSudoku],
    ['given up', (game) => game.press('solution')],
    ['partly filled', (game) => game.press('save', getCorrectEntries(game, 20))],
  ])('rejects a player who has %s the puzzle, even with an extra given', async (_, playGame) => {
    const { site, page } = await openChallenge();
    const { player } = await playGame(
      await site.createPlayer().post('/sudoku/import', { puzzle: PUZZLE_WITH_EXTRA_GIVEN }),
    );
    const rejectedPage = await joinChallengeAs(player, page);
    expect([rejectedPage.status, rejectedPage.getText('#barred')]).toEqual([
      403,
      expect.stringContaining('cannot race'),
    ]);
    expect(await countRowsInTable(site.databaseUrl, 'entries')).toBe(0);
  });

  it('deletes the player’s unplayed copy of the puzzle, so that its Solution button fails', async () => {
    const { site, page } = await openChallenge();
    const unplayedCopy = await openSamplePuzzle(site);
    expect(getPageGivens(await joinChallengeAs(unplayedCopy.player, page))).toBe(SAMPLE_PUZZLE);
    expect((await unplayedCopy.press('solution')).status).toBe(404);
  });
});
