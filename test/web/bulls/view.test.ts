import { describe, expect, it } from 'vitest';
import { createBullsGame } from '../../../src/bulls/game/game.ts';
import { enterLine } from '../../../src/bulls/game/interpreter.ts';
import { MODE_POLICIES } from '../../../src/core/game-modes.ts';
import { buildCommandButtons } from '../../../src/web/bulls/command-buttons.ts';
import { enterLines, winAndSubmitName } from '../../support/bulls.ts';
import { DAY_MS, MINUTE_MS, NOON, openSite } from '../../support/site.ts';

const listConfirmedActions = (page) =>
  page.queryAll('details.confirm button').map(({ attributes }) => attributes.value);

it('asks for confirmation only for commands that would forfeit a game or a scoreboard entry', async () => {
  const player = (await openSite({ secrets: ['1234', '5678'] })).createPlayer();
  const newGamePage = await player.get('/bulls');
  expect(listConfirmedActions(newGamePage)).toEqual(['help']);
  expect(listConfirmedActions(await enterLines(newGamePage, '0000'))).toEqual(['help', 'restart', 'exit']);
  expect(listConfirmedActions(await player.get('/bulls/daily'))).toEqual(['help', 'exit']);
});

it('omits the help button and rejects the help command when the policy allows no help', () => {
  const [game, policy] = [createBullsGame('standard', '1234'), { ...MODE_POLICIES.daily, allowsHelp: false }];
  expect(buildCommandButtons(game, policy).map(({ value }) => value)).toEqual(['exit']);
  expect(enterLine(game, 'help', { policy })).toEqual({ game, reply: [{ kind: 'no-help' }] });
});

it('shows the tip about scoring until the first guess', async () => {
  const newGamePage = await (await openSite()).createPlayer().get('/bulls');
  expect(newGamePage.getText('#tip')).toContain('but not which');
  expect((await enterLines(newGamePage, '0000')).queryAll('#tip')).toEqual([]);
});

describe('a win', () => {
  it('compares the result with the player’s best, which a helped win does not set', async () => {
    const site = await openSite({ secrets: Array(6).fill('1234') });
    const helpedPage = await enterLines(site.createPlayer().get('/bulls'), 'help', '1234');
    expect(helpedPage.getText('#win')).toMatch(/without help will set your best.*not allowed to enter/);

    const winTexts = [];
    for (const guessCount of [4, 5, 4, 2]) {
      const wonPage = await enterLines(helpedPage.reload(), ...Array(guessCount - 1).fill('0000'), '1234');
      winTexts.push(wonPage.getText('#win p'));
      await wonPage.press('skip');
    }
    expect(winTexts).toEqual([
      'That is your best so far.',
      'Your best is 4 guesses.',
      'That equals your best.',
      'A new best, ahead of 4 guesses!',
    ]);
  });

  it('stays visible above the next game until that game is played, and links to that game’s own page', async () => {
    const wonPage = await winAndSubmitName(await openSite(), 'Ada', 3);
    expect([wonPage.getText('#win h2'), wonPage.queryAll('#input').length]).toEqual([
      'Found in 3 guesses!',
      1,
    ]);
    const nextGamePage = await wonPage.player.get(wonPage.queryAll('#win a')[0].getAttribute('href'));
    expect([nextGamePage.getValue('game'), nextGamePage.queryAll('#win').length]).toEqual([
      wonPage.getValue('game'),
      0,
    ]);
    expect((await enterLines(wonPage, 'top')).queryAll('#win')).toHaveLength(0);
  });

  it('shows the streak for a daily game, and shares each guess’s score without its digits', async () => {
    const site = await openSite({ secrets: ['0347'] });
    const wonPage = await enterLines(site.createPlayer().get('/bulls/daily'), '9043', 'top', '5555', '0347');
    expect(wonPage.getText('#win')).toContain('Daily streak: 1.');
    expect(wonPage.queryAll('[data-share] textarea')[0].text.split('\n')).toEqual([
      'Ninefour daily Bulls and Cows, 6 January 2027: won in 3 guesses with no help',
      '🐂🐄🐄➖',
      '➖➖➖➖',
      '🐂🐂🐂🐂',
      `${site.baseUrl}/bulls/daily`,
    ]);
  });
});

describe('the daily game', () => {
  const startDailyBeforeMidnight = async () => {
    const site = await openSite({ secrets: ['0347'], time: NOON + DAY_MS / 2 - 4 * MINUTE_MS });
    const startedPage = await enterLines(site.createPlayer().get('/bulls/daily'), '1111');
    site.time += 7 * MINUTE_MS;
    return startedPage;
  };

  it('shows its date, the server’s time zone and the countdown', async () => {
    const page = await (await openSite()).createPlayer().get('/bulls/daily');
    expect(page.getText('#daily')).toMatch(
      /Wednesday 6 January 2027, by the site’s clock \(.+\).*in 12 hours/,
    );
  });

  it('shows one countdown, below the result, after the game ends', async () => {
    const wonPage = await enterLines(
      (await openSite({ secrets: ['0347'] })).createPlayer().get('/bulls/daily'),
      '0347',
    );
    expect(wonPage.getTexts('#play [data-countdown]')).toEqual([expect.stringContaining('in 12 hours')]);
    expect(wonPage.queryAll('[data-countdown]')).toHaveLength(1);
  });

  it('appears once on the home page: under Today, and after midnight under In progress', async () => {
    const site = await openSite({ secrets: ['0347'] });
    const { player } = await enterLines(site.createPlayer().get('/bulls/daily'), '1111');
    const homePage = await player.get('/');
    expect([homePage.getText('#today'), homePage.queryAll('#in-progress')]).toEqual([
      expect.stringContaining('In progress'),
      [],
    ]);
    site.time += DAY_MS;
    expect((await player.get('/')).getText('#in-progress')).toContain('6 January 2027');
  });

  it('links to today’s game and shows no countdown when won after midnight', async () => {
    const wonPage = await enterLines(startDailyBeforeMidnight(), '0347');
    expect(wonPage.getTexts('#status a[href="/bulls/daily"]')).toEqual(['Today’s is out.']);
    expect(wonPage.getText()).not.toContain('The next begins');
  });

  it('links to the unfinished game when reloaded after midnight', async () => {
    const startedPage = await startDailyBeforeMidnight();
    const page = await startedPage.reload();
    expect(page.getText('#status')).toContain('Wednesday 6 January 2027 is still in play');
    const linkedPage = await page.player.get(page.queryAll('#status a')[0].getAttribute('href'));
    expect(linkedPage.getValue('game')).toBe(startedPage.getValue('game'));
  });
});

it('moves the daily games and the games in progress to the top of the home page once the player has played', async () => {
  const player = (await openSite({ secrets: ['1234'] })).createPlayer();
  const listHeadings = async () => (await player.get('/')).getTexts('h2').map((text) => text.split(' ')[0]);
  expect(await listHeadings()).toEqual(['Sudoku', 'Bulls', 'Today', 'Play']);
  await enterLines(player.get('/bulls'), '0000');
  expect(await listHeadings()).toEqual(['Today', 'In', 'Sudoku', 'Bulls', 'Play']);
});
