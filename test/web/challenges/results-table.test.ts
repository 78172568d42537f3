import { describe, expect, it } from 'vitest';
import { enterLines } from '../../support/bulls.ts';
import { fetchResultRows } from '../../support/challenges.ts';
import { DAY_MS, MINUTE_MS, openSite } from '../../support/site.ts';
import { getSolutionFields, SAMPLE_PUZZLE, winSudoku } from '../../support/sudoku.ts';
import { BULLS_FIELDS, openChallenge } from './challenge-fixture.ts';

describe('the results table', () => {
  it('ranks unhelped wins first, by server time since joining, which cannot be paused', async () => {
    const { site, joinAs, visitorPage } = await openChallenge();
    const joinedGame = await joinAs('Paused');
    const pausedGame = await joinedGame.player.post(joinedGame.path, { action: 'pause' });
    expect(pausedGame.queryAll('#pause, .paused')).toEqual([]);
    site.time += 30 * MINUTE_MS;
    const [helpedGame, quickGame, unfinishedGame] = [
      await joinAs('Helped'),
      await joinAs('Quick'),
      await joinAs('Playing'),
    ];
    site.time += MINUTE_MS;
    await winSudoku(await (await helpedGame.press('hint')).press('hint'));
    await unfinishedGame.press('save', { r1c1: '2', r1c3: '9' });
    site.time += MINUTE_MS;
    const wonPage = await winSudoku(pausedGame);
    await winSudoku(quickGame);
    site.time += DAY_MS;
    await wonPage.player.post('/sudoku', { game: wonPage.getValue('game'), action: 'save' });

    expect(wonPage.getText('#win')).toContain('32:00 with no help. That is the time since you joined.');
    expect(wonPage.getText('#timer')).toBe('32:00');
    expect(await fetchResultRows(visitorPage)).toEqual([
      ['1', 'Quick #3', '2:00', 'None'],
      ['2', 'Paused #1', '32:00', 'None'],
      ['3', 'Helped #2', '1:00', '2 hints'],
      ['', 'Playing #4', '2 of 51 cells', 'None'],
    ]);
  });

  it('ranks Bulls and Cows by guess count with equal ranks for ties, on any server', async () => {
    const { site, page, joinAs } = await openChallenge(BULLS_FIELDS);
    const slowGame = await enterLines(joinAs('Slow'), '1234');
    site.time += MINUTE_MS;
    await enterLines(joinAs('Cheat'), 'help', '4711');
    await enterLines(joinAs('Quick'), '1234', '4711');
    await enterLines(slowGame, '4711');
    const unfinishedGame = await enterLines(joinAs('Playing'), '1234');
    const secondSite = await openSite({ databaseUrl: site.databaseUrl });
    expect(
      await fetchResultRows(await secondSite.createPlayer(unfinishedGame.player.cookie).get(page.path)),
    ).toEqual([
      ['1', 'Quick #3', '2 guesses', 'None'],
      ['1', 'Slow #1', '2 guesses', 'None'],
      ['3', 'Cheat #2', '1 guess', '1 cheat'],
      ['', 'Playing #4, you', '1 guess so far', 'None'],
    ]);
  });

  it('renders the same HTML for a correct and a wrong digit, and for any guess', async () => {
    const playAndGetTableHtml = async (fields, playGame) => {
      const { joinAs, visitorPage } = await openChallenge(fields);
      await playGame(await joinAs('Ana'));
      return (await visitorPage.reload()).queryAll('#results')[0].outerHTML;
    };
    const typeAndGetTableHtml = (r1c1) =>
      playAndGetTableHtml({ puzzle: SAMPLE_PUZZLE }, (game) => game.press('save', { r1c1 }));
    const guessAndGetTableHtml = (guess) =>
      playAndGetTableHtml(BULLS_FIELDS, (game) => enterLines(game, guess));
    expect(await typeAndGetTableHtml('1')).toBe(await typeAndGetTableHtml('2'));
    expect(await guessAndGetTableHtml('4712')).toBe(await guessAndGetTableHtml('0000'));
  });

  it('distinguishes similar nicknames by number, and escapes them in HTML and CSV', async () => {
    const { page, joinAs, visitorPage } = await openChallenge(BULLS_FIELDS);
    const names = ['Sam', 'Sаm', 'Sam #1', '<b>x</b>', '=1+1', '@a;=2', '-3', '007', 'a,"b"', 'שרה'];
    for (const name of names) await joinAs(name);
    expect((await fetchResultRows(visitorPage)).map((row) => row[1])).toEqual(
      names.map((name, index) => `${name} #${index + 1}`),
    );
    expect((await visitorPage.reload()).queryAll('#results b')).toEqual([]);

    const { html, headers } = await page.player.get(`${page.path}/results.csv`);
    expect(headers['content-type']).toBe('text/csv; charset=utf-8');
    expect(html.split('\r\n').map((line) => /^\ufeff?"(.*?)",(\d+|"Number"),/.exec(line)?.[1])).toEqual([
      'Name',
      'Sam',
      'Sаm',
      'Sam #1',
      '<b>x</b>',
      "'=1+1",
      "'@a;=2",
      "'-3",
      "'007",
      'a,""b""',
      'שרה',
      undefined,
    ]);
  });

  it('shows finished games only to finished participants and to an owner who chose the secret', async () => {
    const { page, joinAs, visitorPage } = await openChallenge(BULLS_FIELDS);
    const ana = await enterLines(joinAs('Ana'), '9865', '4711');
    const ben = await enterLines(joinAs('Ben'), '2301');
    const getReviewPage = ({ player }, number) => player.get(`${page.path}/players/${number}`);
    for (const unauthorizedPage of [ben, visitorPage]) {
      expect((await getReviewPage(unauthorizedPage, 1)).status).toBe(403);
      expect((await unauthorizedPage.player.get(page.path)).queryAll('#results a')).toEqual([]);
    }
    expect((await getReviewPage(ana, 2)).status).toBe(404);
    expect((await getReviewPage(page, 1)).getText('#review')).toContain('9865');

    await enterLines(ben, 'exit');
    expect((await getReviewPage(ana, 2)).getText('#review')).toContain('2301');
    expect((await getReviewPage(ben, 1)).getText('#review')).toContain('9865');
  });

  it('shows Sudoku reviews to an owner who could still join only after the challenge is closed', async () => {
    const { page, joinAs } = await openChallenge();
    await (await joinAs('Ana')).press('save', getSolutionFields(SAMPLE_PUZZLE));
    const getReviewPage = () => page.player.get(`${page.path}/players/1`);
    expect((await getReviewPage()).status).toBe(403);
    await page.press('close');
    expect((await getReviewPage()).getText('h1')).toBe('The game of #1, Ana');
  });
});
