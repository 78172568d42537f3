import { expect, it } from 'vitest';
import { scoreGuess } from '../../../src/bulls/scoring/score.ts';
import {
  enterLines,
  getTranscriptLines,
  listNamesOnScoreboard,
  winAndSubmitName,
  winBullsGame,
} from '../../support/bulls.ts';
import { listAllSecrets } from '../../support/computer-game.ts';
import { countRowsInTable } from '../../support/database.ts';
import { DAY_MS, forceRaceCondition, MINUTE_MS, openSite } from '../../support/site.ts';

async function fillScoreboard(site, guessCountsByName) {
  for (const [name, guesses] of Object.entries(guessCountsByName)) {
    site.time += 1000;
    await winAndSubmitName(site, name, guesses);
  }
}

it('keeps the five best results with ties in order of winning, and prompts for a name only if a win beats the fifth', async () => {
  const site = await openSite();
  await fillScoreboard(site, { c: 3, a: 1, d: 3, e: 4, b: 2 });
  const tiedPage = await winBullsGame(site, 4);
  expect([tiedPage.queryAll('#name').length, listNamesOnScoreboard(tiedPage)]).toEqual([
    0,
    ['a', 'b', 'c', 'd', 'e'],
  ]);

  const page = await winAndSubmitName(site, 'f', 3);
  expect(getTranscriptLines(await page.press('top')).slice(-6)).toEqual([
    'Scoreboard:',
    '1. a --> 1 guess',
    '2. b --> 2 guesses',
    '3. c --> 3 guesses',
    '4. d --> 3 guesses',
    '5. f --> 3 guesses',
  ]);
});

it('ranks a tie by the time of the win, not by the time that the name was entered', async () => {
  const site = await openSite();
  const earlierWinPage = await winBullsGame(site, 2);
  await fillScoreboard(site, { quick: 2 });
  expect(listNamesOnScoreboard(await earlierWinPage.press('name', { name: 'slow' }))).toEqual([
    'slow',
    'quick',
  ]);
});

it.each(['', '   ', 'x'.repeat(31), 'a\tb', 'a\0', '\u001b[31m', 'a\u202eb', '\u200b'])(
  'repeats the prompt for the invalid name %j, and keeps the result',
  async (name) => {
    const page = await winAndSubmitName(await openSite(), name, 1);
    expect([page.getText('#status'), listNamesOnScoreboard(page)]).toEqual([
      expect.stringContaining('1 to 30 characters'),
      [],
    ]);
    expect(listNamesOnScoreboard(await page.press('name', { name: ' fine ' }))).toEqual(['fine']);
  },
);

it.each(['Иван', '李', '👨‍👩‍👧'.repeat(30), 'top', '<script>"\'&', "x'); drop table scores;--"])(
  'accepts the name %s, and renders it as text',
  async (name) => {
    const page = await winAndSubmitName(await openSite(), name, 1);
    expect([listNamesOnScoreboard(page), page.queryAll('main script').length]).toEqual([[name], 0]);
  },
);

it('takes a name only from the name field, prefills the last name, and allows skipping the prompt', async () => {
  const site = await openSite({ secrets: ['1111', '2222'] });
  const { player } = await enterLines(site.createPlayer().get('/bulls'), '1111');
  const namePromptPage = await player.post('/bulls', { input: 'restart' });
  expect(listNamesOnScoreboard(namePromptPage)).toEqual([]);
  const secondWinPage = await enterLines(namePromptPage.press('name', { name: 'first' }), '2222');
  expect(secondWinPage.getValue('name')).toBe('first');
  const skippedPage = await secondWinPage.press('skip');
  expect([listNamesOnScoreboard(skippedPage), skippedPage.queryAll('#input').length]).toEqual([['first'], 1]);
});

it('rejects a name without a win, and stores one score for two concurrent posts', async () => {
  const site = await openSite();
  const forgedPostPage = await site
    .createPlayer()
    .post('/bulls', { action: 'name', name: 'cheat', guesses: '1', attempts: '1' });
  expect(forgedPostPage.getText('#status')).toBe('No result is waiting for a name.');

  const wonPage = await winBullsGame(site, 2);
  forceRaceCondition([site], 2);
  await Promise.all([wonPage.press('name', { name: 'once' }), wonPage.press('name', { name: 'once' })]);
  expect(await countRowsInTable(site.databaseUrl, 'scores')).toBe(1);
});

it('gives the fifth rank to one of several concurrent names on two servers, and notifies the others', async () => {
  const sites = [await openSite()];
  sites.push(await openSite({ databaseUrl: sites[0].databaseUrl }));
  await fillScoreboard(sites[0], { a: 1, b: 1, c: 1, d: 1 });
  // Equal clocks give all six wins the same `wonAt`, so none ranks above another.
  sites[1].time = sites[0].time;
  const wonPages = [];
  for (let index = 0; index < 6; index++) wonPages.push(await winBullsGame(sites[index % 2], 2));
  expect(wonPages.map((page) => page.queryAll('#name').length)).toEqual([1, 1, 1, 1, 1, 1]);
  forceRaceCondition(sites, 6);
  const pages = await Promise.all(
    wonPages.map((page, index) => page.press('name', { name: `racer ${index}` })),
  );
  expect(pages.filter((page) => page.getText('#transcript').includes('Better results arrived'))).toHaveLength(
    5,
  );
  expect(await countRowsInTable(sites[0].databaseUrl, 'scores')).toBe(5);
});

it('resets today’s scoreboard each day, shows a win’s rank on it, and prints the all-time scoreboard for top', async () => {
  const site = await openSite();
  await fillScoreboard(site, { a: 1, b: 1, c: 1, d: 1, e: 1 });
  site.time += DAY_MS;
  const wonPage = await winAndSubmitName(site, 'today', 6);
  expect(getTranscriptLines(wonPage)).toContain('1. today --> 6 guesses');
  expect(wonPage.getText('#win')).toContain('First today under the Standard rules.');
  expect([wonPage.getText('#scoreboards h2'), wonPage.getTexts('#scoreboards [aria-current] bdi')]).toEqual([
    'Top five, Standard rules',
    ['today'],
  ]);
  const page = await wonPage.press('top');
  expect([listNamesOnScoreboard(page, 0), listNamesOnScoreboard(page, 1)]).toEqual([
    ['a', 'b', 'c', 'd', 'e'],
    ['today'],
  ]);
  expect(getTranscriptLines(page).at(-1)).toBe('5. e --> 1 guess');
});

it('ranks a name entered after midnight on the scoreboard of the day of the win', async () => {
  const site = await openSite();
  const wonPage = await winBullsGame(site, 2);
  await fillScoreboard(site, { a: 1, b: 1, c: 1, d: 1, e: 1 });
  site.time += DAY_MS;
  const page = await wonPage.press('name', { name: 'late' });
  expect([page.getText('#transcript'), listNamesOnScoreboard(page, 1)]).toEqual([
    expect.stringContaining('Better results arrived'),
    [],
  ]);
});

it('keeps a separate scoreboard for the traditional rules', async () => {
  const site = await openSite();
  await fillScoreboard(site, { standard: 1 });
  let page = await site.createPlayer().post('/bulls', { rules: 'traditional' });
  let possibleSecrets = listAllSecrets('traditional');
  while (!page.queryAll('#name').length) {
    const [guess] = possibleSecrets;
    page = await enterLines(page, guess);
    const reply = getTranscriptLines(page).at(-1);
    possibleSecrets = possibleSecrets.filter((secret) =>
      reply.endsWith(`Bulls: ${scoreGuess(secret, guess).bulls}, Cows: ${scoreGuess(secret, guess).cows}`),
    );
  }
  const namedPage = await page.press('name', { name: 'traditional' });
  expect([
    listNamesOnScoreboard(namedPage),
    listNamesOnScoreboard(await namedPage.press('standard')),
  ]).toEqual([['traditional'], ['standard']]);
});

it('hides a removed name in stored transcripts', async () => {
  const site = await openSite();
  await winAndSubmitName(site, 'offensive', 1);
  const page = await enterLines(site.createPlayer().get('/bulls'), 'top');
  await site.storage.scores.remove({ name: 'offensive' });
  expect((await page.reload()).getText('#transcript')).not.toContain('offensive');
});

it('omits a removed name from the data export of a player who printed the scoreboard', async () => {
  const site = await openSite();
  await fillScoreboard(site, { offensive: 1, harmless: 2 });
  const { player } = await enterLines(site.createPlayer().get('/bulls'), 'top');
  await site.storage.scores.remove({ name: 'offensive' });
  const { html: json } = await player.get('/devices/data.json');
  expect([json.includes('offensive'), json.includes('harmless')]).toEqual([false, true]);
});

it('shows the scoreboard of the day of the win when the name is saved after midnight', async () => {
  const site = await openSite({ time: new Date(2027, 0, 5, 12).getTime() });
  await fillScoreboard(site, { A: 1, B: 1, C: 1, D: 1, E: 1 });
  site.time = new Date(2027, 0, 6, 23, 59).getTime();
  const namePrompt = await winBullsGame(site, 2);
  site.time += MINUTE_MS + 10_000;
  const page = await namePrompt.press('name', { name: 'Late' });
  expect(page.getText('.win')).toContain('First on 6 January 2027 under the Standard rules.');
  expect(page.getTexts('.scoreboards h3')).toEqual(['All time', 'Today', '6 January 2027']);
  expect(listNamesOnScoreboard(page, 2)).toEqual(['Late']);
});

it('reports no loss when New game is pressed after a win', async () => {
  const pageAfterWin = await (await winBullsGame(await openSite(), 2)).press('skip');
  const page = await pageAfterWin.press('restart');
  expect(page.getText('#status')).toMatch(
    /^A new game has started\. The unplayed game’s secret was \d{4}\.$/,
  );
  expect(page.getValue('game')).not.toBe(pageAfterWin.getValue('game'));
  expect((await page.player.get('/games')).getText()).not.toContain('given up');
});
