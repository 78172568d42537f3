import { expect, it } from 'vitest';
import { scoreGuess } from '../../../src/bulls/scoring/score.ts';
import { openSite } from '../../support/site.ts';

const openComputerGame = async () => (await openSite()).createPlayer().get('/bulls/computer');
const answerCorrectly = (page, secret) => page.press('answer', scoreGuess(secret, page.getText('#guess')));

async function playToEnd(startPage, secret) {
  let page = startPage;
  for (let turnCount = 0; page.queryAll('#guess').length; turnCount++) {
    expect(turnCount).toBeLessThan(7);
    page = await answerCorrectly(page, secret);
  }
  return page;
}

it.each([
  ['standard', '0077', '10,000'],
  ['traditional', '9583', '5,040'],
])('finds the secret under the %s rules', async (rules, secret, expectedCount) => {
  const startPage = await (await openComputerGame()).press(rules);
  expect(startPage.getText('#question .fine')).toBe(`${expectedCount} numbers left`);
  const wonPage = await playToEnd(startPage, secret);
  expect(wonPage.getText('.win')).toContain(`Your number is ${secret}`);
  expect((await wonPage.press('new')).getText('#status')).toBe(startPage.getText('#status'));
});

it.each([
  [3, 1, 'no other place'],
  [2, 3, 'only four digits'],
])('rejects the impossible score of %i bulls and %i cows', async (bulls, cows, expectedMessage) => {
  const page = await (await openComputerGame()).press('answer', { bulls, cows });
  expect([page.getText('.problem'), page.queryAll('#history li').length]).toEqual([
    expect.stringContaining(expectedMessage),
    0,
  ]);
});

it('records one answer for a double click, and removes it on Undo', async () => {
  const startPage = await openComputerGame();
  await answerCorrectly(startPage, '1234');
  const page = await answerCorrectly(startPage, '1234');
  expect(page.queryAll('#history li')).toHaveLength(1);
  expect((await page.press('undo')).getText('#status')).toBe(startPage.getText('#status'));
});

it('reports a contradiction, identifies the wrong answer once the secret is entered, and corrects it', async () => {
  const firstAnswerPage = await answerCorrectly(await openComputerGame(), '0077');
  let page = await firstAnswerPage.press('answer', { bulls: 0, cows: 4 });
  while (page.queryAll('#guess').length) page = await answerCorrectly(page, '0077');
  expect([page.getText('.problem'), page.queryAll('#undo, #new').length]).toEqual([
    expect.stringContaining('contradict'),
    2,
  ]);

  const invalidSecretPage = await page.press('tell', { secret: '77' });
  expect([invalidSecretPage.getText('#status'), invalidSecretPage.getValue('secret')]).toEqual([
    expect.stringContaining('must be four digits'),
    '77',
  ]);
  const secretEnteredPage = await invalidSecretPage.press('tell', { secret: ' 0077 ' });
  expect(secretEnteredPage.getTexts('.problem')).toEqual([
    expect.stringMatching(/^Answer 2 was wrong.*you said 0 bulls and 4 cows/),
  ]);
  expect((await playToEnd(await secretEnteredPage.press('correct'), '0077')).getText('.win')).toContain(
    '0077',
  );
});

it('corrects the answers from the posted secret, not from a previously entered secret', async () => {
  const startPage = await (await openComputerGame()).press('traditional');
  const contradictionPage = await (await startPage.press('answer', { bulls: '0', cows: '4' })).press(
    'answer',
  );
  const secretEnteredPage = await contradictionPage.press('tell', { secret: '4567' });
  expect((await secretEnteredPage.press('correct', { secret: '12' })).getText('#status')).toContain(
    'must be four digits',
  );
  expect((await secretEnteredPage.press('correct', { secret: '0145' })).getTexts('#history .answer')).toEqual(
    ['2 bulls and 0 cows'],
  );
});

it('shows instructions for the computer game only', async () => {
  const instructions = (await openComputerGame()).getText('.how');
  expect([instructions.includes('the secret is yours'), /Mark|Reveal|scoreboard/.test(instructions)]).toEqual(
    [true, false],
  );
});
