/** Tests a challenge that is made from its owner's own game. */
import { describe, expect, it } from 'vitest';
import { enterLines, winAndSubmitName, winBullsGame } from '../../support/bulls.ts';
import { createChallengeAs, fetchResultRows, joinChallengeAs } from '../../support/challenges.ts';
import { MINUTE_MS, openSite } from '../../support/site.ts';
import { openSamplePuzzle, SAMPLE_PUZZLE, winSudoku } from '../../support/sudoku.ts';

/** Follows "Challenge a friend" on `wonPage`, and returns the form's page. */
const openChallengeForm = ({ player, root }) =>
  player.get(root.querySelector('a[href^="/challenges/new?game="]').getAttribute('href'));

/** Wins Bulls and Cows in three guesses, and makes a challenge of that win as Kim. */
async function openChallengeOfWin() {
  const site = await openSite();
  const wonPage = await (await winBullsGame(site, 3)).press('skip');
  const formPage = await openChallengeForm(wonPage);
  return { site, wonPage, formPage, page: await formPage.press('create', { name: 'Kim' }) };
}

describe('a challenge that is made from a win', () => {
  it.each([
    [5, 'Kim wins: 3 guesses with no help.', ['1 Kim', '2 Sam']],
    [3, 'It is a tie: Kim also needed 3 guesses with no help.', ['1 Kim', '1 Sam']],
    [2, 'You win! Kim needed 3 guesses with no help.', ['1 Sam', '2 Kim']],
  ])(
    'ranks the challenger, and says who won when the friend needs %i guesses',
    async (guessCount, verdict, expectedRanks) => {
      const { site, page } = await openChallengeOfWin();
      const guesses = [...Array(guessCount - 1).fill('0000'), '4711'];
      const wonPage = await enterLines(joinChallengeAs(site.createPlayer(), page), ...guesses);
      expect(wonPage.getText('#win').replace(/\p{Cf}/gu, '')).toContain(verdict);
      expect((await fetchResultRows(page)).map(([rank, name]) => `${rank} ${name.slice(0, 3)}`)).toEqual(
        expectedRanks,
      );
      const csv = (await page.player.get(`${page.path}/results.csv`)).html;
      expect([...csv.matchAll(/^"(\w{3})",\d?,(\d)/gm)].map(([, name, rank]) => `${rank} ${name}`)).toEqual(
        expectedRanks,
      );
    },
  );

  it('marks the challenger’s row as the owner’s own, and offers no Remove for it', async () => {
    const { page } = await openChallengeOfWin();
    expect(await fetchResultRows(page)).toEqual([['1', 'Kim set the mark, you', '3 guesses', 'None', '']]);
  });

  it('shows the help that ranks the challenger second, although the challenge allows none', async () => {
    const site = await openSite({ secrets: ['4711'] });
    const wonPage = await enterLines(site.createPlayer().get('/bulls'), 'help', '4711');
    const page = await (await openChallengeForm(wonPage)).press('create', { name: 'Kim', help: 'off' });
    await enterLines(joinChallengeAs(site.createPlayer(), page), '0000', '4711');
    expect((await page.reload()).getText('#results thead')).toContain('Help');
    expect((await fetchResultRows(page)).map(([rank, , , helpText]) => [rank, helpText])).toEqual([
      ['1', 'None'],
      ['2', '1 cheat'],
    ]);
  });

  it('is made only once, and the won game then links to it', async () => {
    const { wonPage, formPage, page } = await openChallengeOfWin();
    expect((await (await formPage.reload()).press('create', { help: 'off' })).path).toBe(page.path);
    const linkingPage = await wonPage.reload();
    expect(linkingPage.getText(`#win a[href="${page.path}"]`)).toBe('Your challenge');
    expect(linkingPage.getText('#win')).not.toContain('Challenge a friend');
  });

  it('gives no best to a friend who races the secret again after the challenge is remade', async () => {
    const { site, formPage, page } = await openChallengeOfWin();
    const friend = site.createPlayer();
    await enterLines(joinChallengeAs(friend, page), '0000', '4711');
    await page.press('delete');
    await enterLines(joinChallengeAs(friend, await (await formPage.reload()).press('create')), '4711');
    expect((await friend.get('/games')).getText('#record')).toMatch(/Standard\s*2\s*–/);
  });

  it('keeps the form and the typed nickname if that is invalid', async () => {
    const site = await openSite();
    const formPage = await openChallengeForm(await winSudoku(await openSamplePuzzle(site)));
    const page = await formPage.press('create', { name: 'x'.repeat(31) });
    expect([page.status, page.getText('h1'), page.getValue('name')]).toEqual([
      422,
      'Challenge a friend',
      'x'.repeat(31),
    ]);
  });

  it('ranks a paused Sudoku by its time from start to finish, as the friend cannot pause', async () => {
    const site = await openSite();
    const gamePage = await openSamplePuzzle(site);
    site.time += MINUTE_MS;
    const pausedPage = await gamePage.press('pause');
    site.time += 10 * MINUTE_MS;
    const formPage = await openChallengeForm(await winSudoku(await pausedPage.press('resume')));
    expect(formPage.getText('form.new-challenge')).toContain('11:00 with no help (1:00 without pauses)');
    const page = await formPage.press('create');
    const friendPage = await joinChallengeAs(site.createPlayer(), page);
    site.time += 2 * MINUTE_MS;
    await winSudoku(friendPage);
    expect((await fetchResultRows(page)).map((row) => row.slice(0, 3))).toEqual([
      ['1', 'Sam #1', '2:00 beats the mark Review'],
      ['2', 'The challenger set the mark, you', '11:00 1:00 without pauses'],
    ]);
  });
});

it('shows the reviews to an owner who has not finished the puzzle only after closing, and counts that as help', async () => {
  const site = await openSite();
  const gamePage = await (await openSamplePuzzle(site)).press('save', { r1c1: '1' });
  const page = await createChallengeAs(gamePage.player, { game: gamePage.getValue('game') });
  await winSudoku(await joinChallengeAs(site.createPlayer(), page));
  const fetchReview = () => page.player.get(`${page.path}/players/1`);
  expect((await fetchReview()).status).toBe(403);
  await page.press('close');
  expect((await fetchReview()).status).toBe(200);
  expect((await winSudoku(gamePage)).getText('#win')).toContain('with 1 look at the solution');
});

describe('a player who has joined a challenge and made no move', () => {
  it('can join the same puzzle once that challenge is deleted, and not before', async () => {
    const site = await openSite();
    const [owner, pupil] = [site.createPlayer(), site.createPlayer()];
    const firstPage = await createChallengeAs(owner, { puzzle: SAMPLE_PUZZLE });
    const secondPage = await createChallengeAs(owner, { puzzle: SAMPLE_PUZZLE });
    await joinChallengeAs(pupil, firstPage);
    expect((await joinChallengeAs(pupil, secondPage)).status).toBe(403);
    await firstPage.press('delete');
    await winSudoku(await joinChallengeAs(pupil, secondPage));
    expect((await fetchResultRows(secondPage))[0].slice(0, 2)).toEqual(['1', 'Sam #1']);
  });

  it('keeps the scoreboard name and the nickname apart', async () => {
    const site = await openSite({ secrets: ['4711'] });
    const { player } = await winAndSubmitName(site, 'Champion', 2);
    const createPage = () => createChallengeAs(site.createPlayer(), { puzzle: '' });
    await joinChallengeAs(player, await createPage(), 'Sam');
    const secret = '4711';
    await player.post('/bulls', { input: 'exit' });
    site.secrets.splice(0, site.secrets.length, secret);
    await player.post('/bulls', { input: 'restart' });
    expect((await player.post('/bulls', { input: secret })).getValue('name')).toBe('Champion');
    expect((await player.get((await createPage()).path)).getValue('name')).toBe('Sam');
  });
});
