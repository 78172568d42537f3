import { describe, expect, it } from 'vitest';
import { enterLines, winAndSubmitName } from '../../support/bulls.ts';
import { createChallengeAs, fetchResultRows, joinChallengeAs } from '../../support/challenges.ts';
import { countRowsInTable } from '../../support/database.ts';
import { DAY_MS, forceRaceCondition, MINUTE_MS, openSite } from '../../support/site.ts';
import {
  getPageGivens,
  getPageSolution,
  getSolutionFields,
  openSamplePuzzle,
  SAMPLE_PUZZLE,
  winSudoku,
} from '../../support/sudoku.ts';

const findChallengeLink = (page) => page.queryAll('a').find(({ text }) => text === 'Challenge a friend');

describe('creating a challenge', () => {
  it('generates one puzzle of the chosen level for all participants, and shows a code, a link and a QR code', async () => {
    const site = await openSite();
    const form = await site.createPlayer().get('/challenges/new');
    const page = await form.press('create', { level: 'medium' });
    const code = page.path.slice(3);
    expect(page.path).toMatch(/^\/c\/[0-9A-Z]{8}$/);
    expect(page.getText('h1')).toBe('Sudoku, Medium');
    expect(page.getText('#code')).toBe(`${code.slice(0, 4)}-${code.slice(4)}`);
    expect(page.getText('#link')).toBe(site.baseUrl + page.path);
    expect(page.queryAll('svg.qr-code')).toHaveLength(1);

    const [firstGame, secondGame] = [
      await joinChallengeAs(site.createPlayer(), page),
      await joinChallengeAs(form.player, page),
    ];
    expect(getPageGivens(firstGame).replaceAll('0', '')).toHaveLength(30);
    expect(getPageGivens(secondGame)).toBe(getPageGivens(firstGame));
    expect((await form.reload()).getText('#made')).toContain(page.getText('#code'));
  });

  it('accepts a pasted puzzle or one of the owner’s games, including an unplayed import', async () => {
    const site = await openSite();
    const pastedPuzzlePage = await createChallengeAs(site.createPlayer(), {
      puzzle: ` ${SAMPLE_PUZZLE.replace(/.{9}/g, '$&\r\n')}`,
    });
    const { player } = await openSamplePuzzle(site);
    const [, option] = (await player.get('/challenges/new')).queryAll('[name=game] option');
    const ownGamePage = await createChallengeAs(player, { game: option.getAttribute('value') });
    for (const page of [pastedPuzzlePage, ownGamePage])
      expect(getPageGivens(await joinChallengeAs(site.createPlayer(), page))).toBe(SAMPLE_PUZZLE);
  });

  it.each([' 0472 ', '0 4 7 2', '04-72', '０４７２', '٠٤٧٢'])(
    'accepts the secret %j, and omits it from the page',
    async (secret) => {
      const site = await openSite();
      const page = await createChallengeAs(site.createPlayer(), {
        kind: 'bulls',
        rules: 'traditional',
        secret,
      });
      expect(page.getText('h1')).toBe('Bulls and Cows, Traditional rules');
      expect(page.html).not.toMatch(/\b0472\b/);
      expect(
        (await enterLines(joinChallengeAs(site.createPlayer(), page), '0472')).getText('#win'),
      ).toContain('Found in 1 guess');
    },
  );

  it('reports an invalid puzzle or secret, preserves the input, and stores nothing', async () => {
    const site = await openSite();
    for (const [fields, expectedError] of [
      [{ puzzle: SAMPLE_PUZZLE.slice(1) }, /80/],
      [{ puzzle: `55${SAMPLE_PUZZLE.slice(2)}` }, /clash/],
      [{ puzzle: '0'.repeat(81) }, /more than one solution/],
      [{ puzzle: `${SAMPLE_PUZZLE}\n${SAMPLE_PUZZLE}\n` }, /one puzzle, and that text has 2/],
      [{ puzzle: 'x'.repeat(4001) }, /limit is 4000/],
      [{ kind: 'bulls', secret: '472' }, /has 3 digits/],
      [{ kind: 'bulls', secret: '47<b' }, /no letters/],
      [{ kind: 'bulls', secret: '4772', level: 'traditional' }, /7 repeats/],
    ]) {
      const page = await createChallengeAs(site.createPlayer(), fields);
      expect([page.status, page.getText('.problem')]).toEqual([422, expect.stringMatching(expectedError)]);
      expect(page.getValue('secret') || page.getText('#puzzle')).toBe(
        fields.secret ?? fields.puzzle.trim().replace('\n', ' '),
      );
    }
    expect((await createChallengeAs(site.createPlayer(), { help: 'maybe' })).getText()).toContain(
      'allowed, off',
    );
    expect([
      await countRowsInTable(site.databaseUrl, 'challenges'),
      await countRowsInTable(site.databaseUrl, 'players'),
    ]).toEqual([0, 0]);
  });

  it('creates one challenge for a double click, and another after the form is rendered again', async () => {
    const site = await openSite();
    const form = await (await openSamplePuzzle(site)).player.get('/challenges/new');
    forceRaceCondition([site], 2);
    const [firstPage, secondPage] = await Promise.all([form.press('create'), form.press('create')]);
    expect(secondPage.path).toBe(firstPage.path);
    expect((await (await form.reload()).press('create')).path).not.toBe(firstPage.path);
  });

  it('rejects today’s daily puzzle, even with an extra given, and accepts yesterday’s', async () => {
    const site = await openSite();
    const daily = await site.createPlayer().get('/sudoku/daily');
    const givens = getPageGivens(daily);
    const givensWithExtraDigit = givens.replace(
      '0',
      Object.values(getPageSolution(daily))[givens.indexOf('0')],
    );
    const bullsDaily = await daily.player.get('/bulls/daily');
    expect(findChallengeLink(await winSudoku(daily))).toBeUndefined();
    for (const page of [
      await createChallengeAs(site.createPlayer(), { puzzle: givens }),
      await createChallengeAs(site.createPlayer(), { puzzle: givensWithExtraDigit }),
      await createChallengeAs(daily.player, { game: daily.getValue('game') }),
      await createChallengeAs(daily.player, { kind: 'bulls', game: bullsDaily.getValue('game') }),
      await daily.player.get(`/challenges/new?game=${daily.getValue('game')}`),
    ]) {
      expect(page.getText('.problem')).toBe('Today’s daily cannot become a challenge.');
    }
    site.time += DAY_MS;
    expect((await createChallengeAs(daily.player, { game: daily.getValue('game') })).path).toMatch(/^\/c\//);
  });

  it('rejects the secret of a game in progress, and another player’s game', async () => {
    const site = await openSite();
    const unfinishedGame = await enterLines(site.createPlayer().get('/bulls'), '0123');
    const fields = { kind: 'bulls', game: unfinishedGame.getValue('game') };
    expect((await createChallengeAs(unfinishedGame.player, fields)).getText('.problem')).toContain(
      'Only a secret that you have found',
    );
    expect((await createChallengeAs((await openSamplePuzzle(site)).player, fields)).status).toBe(404);
  });
});

describe('Challenge a friend', () => {
  it('sets a Sudoku’s time as the result to beat, and blocks the owner from joining', async () => {
    const site = await openSite();
    const game = await openSamplePuzzle(site);
    site.time += 4 * MINUTE_MS;
    const form = await game.player.get(findChallengeLink(await winSudoku(game)).getAttribute('href'));
    const page = await form.press('create');
    expect(page.getText('#mark')).toBe('The mark to beat is 4:00 with no help.');
    expect((await joinChallengeAs(game.player, page)).getText('#barred')).toContain(
      'already know this puzzle',
    );

    const [fasterGame, slowerGame] = [
      await joinChallengeAs(site.createPlayer(), page, 'Ana'),
      await joinChallengeAs(site.createPlayer(), page, 'Ben'),
    ];
    for (const friendGame of [fasterGame, slowerGame]) {
      site.time += 2 * MINUTE_MS;
      await friendGame.press('save', getSolutionFields(SAMPLE_PUZZLE));
    }
    expect((await fetchResultRows(page)).map((row) => row[2])).toEqual([
      '2:00 beats the mark Review',
      '4:00',
      '4:00 Review',
    ]);
  });

  it('reuses the secret of a won game, with its guess count as the result to beat', async () => {
    const site = await openSite();
    const wonPage = await winAndSubmitName(site, 'Ana', 3);
    const page = await (await wonPage.player.get(findChallengeLink(wonPage).getAttribute('href'))).press(
      'create',
    );
    expect(page.getText('#mark')).toBe('The mark to beat is 3 guesses with no help.');
    expect((await joinChallengeAs(wonPage.player, page)).status).toBe(403);
    await enterLines(joinChallengeAs(site.createPlayer(), page), '0000', '4711');
    expect((await fetchResultRows(page))[0][2]).toBe('2 guesses beats the mark Review');
  });
});
