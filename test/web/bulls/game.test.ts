import { describe, expect, it } from 'vitest';
import { MAX_PRINTED_SCOREBOARDS } from '../../../src/bulls/game/state.ts';
import {
  createSessionRandomOptions,
  enterLines,
  getTranscriptLines,
  listNamesOnScoreboard,
  PROMPT_LINE_PATTERN,
  SESSION_TRANSCRIPT,
} from '../../support/bulls.ts';
import { forceRaceCondition, openSite } from '../../support/site.ts';

const openGameWithSecrets = async (...secrets) => (await openSite({ secrets })).createPlayer().get('/bulls');
const listWrongGuessReplies = (page) =>
  getTranscriptLines(page).filter((line) => line.startsWith('Wrong number!'));

it('reproduces the reference session, showing the transcript from the start of the previous game', async () => {
  let page = await (await openSite(createSessionRandomOptions())).createPlayer().get('/bulls');
  const expectedTranscripts = [];
  for (const line of SESSION_TRANSCRIPT.split('\n').filter(Boolean)) {
    if (line.startsWith('Welcome')) expectedTranscripts.push([]);
    const [, prompt, input] = PROMPT_LINE_PATTERN.exec(line) ?? [];
    const isNamePrompt = prompt?.startsWith('Please');
    if (!prompt || isNamePrompt) expectedTranscripts.at(-1).push(prompt ?? line);
    if (!prompt) continue;
    expect(getTranscriptLines(page)).toEqual(expectedTranscripts.slice(-2).flat());
    expect(page.getText('#prompt')).toBe(prompt);
    page = await (isNamePrompt ? page.press('name', { name: input }) : enterLines(page, input));
    expectedTranscripts.at(-1).push(input);
  }
  expect(expectedTranscripts).toHaveLength(4);
  expect(getTranscriptLines(page)).toEqual(expectedTranscripts.slice(-2).flat());
});

it('renders an icon per bull and cow or one dash for neither, focuses a numeric input, and makes Guess the default button', async () => {
  const page = await enterLines(openGameWithSecrets('1234'), '1122', '5555');
  expect(page.queryAll('#transcript .marks svg').map((icon) => icon.getAttribute('class'))).toEqual([
    'bull',
    'cow',
    'miss',
  ]);
  expect(page.queryAll('#input[autofocus][inputmode=numeric]:not([type])')).toHaveLength(1);
  expect(page.queryAll('#game button')[0].text).toBe('Guess');
});

it.each(['0347', '  0347 ', '０３４７', '٠٣٤٧'])('accepts %j as the guess 0347', async (typedInput) => {
  expect(getTranscriptLines(await enterLines(openGameWithSecrets('0347'), typedInput))).toContain(
    'Congratulations! You guessed the secret number in 1 attempt.',
  );
});

it.each(['', '347', '12345', '12 34', '+123', 'constructor', '<i>x</i>', 'a\0b'])(
  'rejects the input %j without counting an attempt',
  async (typedInput) => {
    const page = await enterLines(openGameWithSecrets('0347'), typedInput);
    expect(getTranscriptLines(page).slice(-2)).toEqual([typedInput, 'Incorrect guess or command!']);
    expect(page.getText('#secret .fine')).toBe('0 attempts');
  },
);

it('reveals each digit once by typed command or button, and counts no further cheat after the fourth', async () => {
  let page = await enterLines(openGameWithSecrets('0347'), ' HeLp ');
  expect(page.getText('#secret .digits').replaceAll('?', '')).toHaveLength(1);
  for (let count = 0; count < 4; count++) page = await page.press('help', { input: '12' });
  expect([getTranscriptLines(page).at(-1), page.getValue('input')]).toEqual([
    'The number looks like 0347.',
    '12',
  ]);
  expect(getTranscriptLines(await enterLines(page, '0347'))).toEqual(
    expect.arrayContaining([
      'Congratulations! You guessed the secret number in 1 attempt and 4 cheats.',
      'You are not allowed to enter the top scoreboard.',
    ]),
  );
  expect(listNamesOnScoreboard(await page.reload())).toEqual([]);
});

it('omits the secret and the review until the game ends, and then shows the secret outside the transcript', async () => {
  const page = await enterLines(openGameWithSecrets('8093', '5566'), '1111', '2222');
  for (const gamePage of [page, await page.player.get(`/bulls/games/${page.getValue('game')}`)]) {
    expect(gamePage.html.replace(/[0-9a-f]{10,}/g, '')).not.toContain('8093');
    expect(gamePage.queryAll('#review')).toHaveLength(0);
  }
  const restartedPage = await page.press('restart');
  expect(restartedPage.getText('#status')).toContain('The last secret was 8093');
  expect([
    restartedPage.getText('#transcript').includes('8093'),
    restartedPage.getText().includes('5566'),
  ]).toEqual([false, false]);
  expect(restartedPage.getText('#secret .fine')).toBe('0 attempts');
});

it('ends only this player’s game on exit, ignores later guesses, and offers a new game', async () => {
  const site = await openSite({ secrets: ['1111', '2222'] });
  const [ownPage, otherPlayerPage] = [
    await site.createPlayer().get('/bulls'),
    await site.createPlayer().get('/bulls'),
  ];
  const endedPage = await ownPage.press('exit');
  expect([getTranscriptLines(endedPage).at(-1), endedPage.getText('#status')]).toEqual([
    'Good bye!',
    expect.stringContaining('1111'),
  ]);
  expect((await ownPage.player.post('/bulls', { input: '1111' })).getText()).not.toContain('Congratulations');
  expect((await endedPage.press('restart')).queryAll('#input')).toHaveLength(1);
  expect((await enterLines(otherPlayerPage, '2222')).getText()).toContain('Congratulations');
});

it('redirects New game on an ended game’s page to the game in progress', async () => {
  const endedPage = await (await openGameWithSecrets('1234')).press('exit');
  const currentPage = await enterLines(endedPage.press('restart'), '0000');
  const oldPage = await endedPage.player.get(`/bulls/games/${endedPage.getValue('game')}`);
  expect((await oldPage.press('restart')).getValue('game')).toBe(currentPage.getValue('game'));
});

describe('a stale form', () => {
  it('counts one attempt for a repeated post, and shows no message', async () => {
    const startPage = await openGameWithSecrets('1234');
    await enterLines(startPage, '1122');
    const page = await enterLines(startPage, '1122');
    expect([
      listWrongGuessReplies(await page.reload()).length,
      page.getValue('input'),
      page.getText('#status'),
    ]).toEqual([1, '', '']);
  });

  it('does not score a different guess, and restores it in the input', async () => {
    const startPage = await openGameWithSecrets('1234');
    await enterLines(startPage, '1122');
    const page = await enterLines(startPage, '1234');
    expect([page.getText('#secret .fine'), page.getValue('input')]).toEqual(['1 attempt', '1234']);
    expect(page.getText('#status')).toContain('not counted');
  });

  it('restarts once for a double click, and shows the new game', async () => {
    const startPage = await enterLines(openGameWithSecrets('1234'), '1122');
    const [firstPage, secondPage] = [await startPage.press('restart'), await startPage.press('restart')];
    expect([secondPage.path, secondPage.getValue('game')]).toEqual(['/bulls', firstPage.getValue('game')]);
  });
});

describe.each([
  ['with its version', 1],
  ['with none', 20],
])('twenty concurrent guesses on two servers, each %s', (versionCase, expectedCount) => {
  it(`counts ${expectedCount} of the guesses, and scores only those`, async () => {
    const sites = [await openSite({ secrets: ['9999'] })];
    sites.push(await openSite({ databaseUrl: sites[0].databaseUrl }));
    const startPage = await sites[0].createPlayer().get('/bulls');
    forceRaceCondition(sites, 20);
    const pages = await Promise.all(
      Array.from({ length: 20 }, (_, index) => {
        const typedInput = { input: String(1000 + index) };
        return sites[index % 2]
          .createPlayer(startPage.player.cookie)
          .post(
            '/bulls',
            versionCase === 'with none' ? typedInput : startPage.buildFormPost('guess', typedInput)[1],
          );
      }),
    );
    const scoredGuesses = new Set(pages.flatMap((page) => page.getTexts('#transcript .line')));
    const finalPage = await startPage.reload();
    expect([
      scoredGuesses.size,
      listWrongGuessReplies(finalPage).length,
      Number.parseInt(finalPage.getText('#secret .fine'), 10),
    ]).toEqual([expectedCount, expectedCount, expectedCount]);
  });
});

it('saves scratch pad marks with their game, and preserves the typed input', async () => {
  let page = await openGameWithSecrets('1234');
  for (const digit of ['3', '5', '5', '7', '7', '7']) page = await page.press(digit, { input: '12' });
  expect(page.getValue('input')).toBe('12');
  page = await page.reload();
  expect([page.getTexts('#keypad [data-mark=out]'), page.getTexts('#keypad [data-mark=in]')]).toEqual([
    ['3'],
    ['5'],
  ]);
  expect((await page.press('restart')).queryAll('#keypad [data-mark=open]')).toHaveLength(10);
});

it('forbids repeated digits in secrets and guesses under the traditional rules, and suspends the standard game', async () => {
  const suspendedPage = await enterLines(openGameWithSecrets('7777'), '1234');
  let page = await suspendedPage.press('traditional');
  expect(page.getText()).not.toContain('7777');
  page = await enterLines(page, '1231');
  expect([getTranscriptLines(page).at(-1), page.getText('#secret .fine')]).toEqual([
    expect.stringMatching(/four different digits, and 1 repeats/),
    '0 attempts',
  ]);

  for (let count = 0; count < 10; count++) {
    page = await page.press('restart');
    expect(new Set(/was (\d{4})/.exec(page.getText('#status'))[1]).size).toBe(4);
  }
  expect(
    (await (await page.player.get('/games')).press(suspendedPage.getValue('game'))).getText(
      '#rules [aria-current]',
    ),
  ).toMatch(/^Standard/);
});

it('reviews each clue of a finished game, including digits that help revealed', async () => {
  const site = await openSite(createSessionRandomOptions());
  const wonPage = await enterLines(
    site.createPlayer().get('/bulls'),
    '2375',
    '8946',
    '1055',
    '2253',
    '7375',
    '2775',
    '7725',
  );
  const nextGamePage = await wonPage.press('skip');
  const page = await nextGamePage.player.get(
    nextGamePage.queryAll('#win a[href$=review]')[0].getAttribute('href').split('#')[0],
  );
  const countsAfter = page.getTexts('#review td:nth-child(3)');
  expect(countsAfter.slice(0, 6)).toEqual(['276', '132', '18', '5', '1', '1']);
  expect(page.getTexts('#review .verdict')[5]).toMatch(/^Wasted/);
  expect(page.getTexts('#review .bars text')).toEqual(['10,000', ...countsAfter]);

  const helpedPage = await enterLines(nextGamePage, 'help', '8130');
  const reviewPage = await nextGamePage.player.get(`/bulls/games/${nextGamePage.getValue('game')}`);
  expect([helpedPage.queryAll('#review').length, reviewPage.getText('#review li')]).toEqual([
    0,
    expect.stringContaining('digit 3 is 3'),
  ]);
  expect(reviewPage.getTexts('#review .bars text').slice(0, 2)).toEqual(['10,000', '1,000']);
});

it('does not prefill the name input with a guess from a stale form', async () => {
  const oldPage = await (await openSite({ secrets: ['1111'] })).createPlayer().get('/bulls');
  await enterLines(oldPage, '1111');
  expect((await enterLines(oldPage, '5678')).getValue('name')).toBe('');
});

it('reports only that the form is stale when a guess is posted to an ended game', async () => {
  const oldPage = await openGameWithSecrets('1234');
  await oldPage.press('restart');
  expect((await enterLines(oldPage, '5678')).getText('#status')).toMatch(
    /out of date, so its button did nothing/,
  );
});

it('stores only the latest printed scoreboards, and keeps every guess', async () => {
  const page = await enterLines(
    openGameWithSecrets('1234'),
    '1111',
    ...Array(MAX_PRINTED_SCOREBOARDS + 3).fill('top'),
  );
  expect(page.getTexts('#transcript .line')).toEqual(['1111', ...Array(MAX_PRINTED_SCOREBOARDS).fill('top')]);
});
