import { expect, it } from 'vitest';
import { followLink } from '../../../support/links.ts';
import { openSite } from '../../../support/site.ts';
import { changeStoredGame } from '../../../support/stored-game.ts';
import { getPageSolution, listCellsInState, openSamplePuzzle, winSudoku } from '../../../support/sudoku.ts';

const openReview = (page) => page.player.get(`/sudoku/games/${page.getValue('game')}/review`);

const listBoardDigits = (stall) =>
  stall.querySelectorAll('td').map((cell) => (cell.classList.contains('empty') ? '' : cell.text.trim()));

/** Wins a game with stalls of 1:10, 4:00 and 2:30. During the longest stall, r1c1 contains an incorrect 2. */
async function playWithStalls(site) {
  let page = await openSamplePuzzle(site);
  const answers = getPageSolution(page);
  const pressAfterDelay = async (delaySeconds, action, cellFields) => {
    site.time += delaySeconds * 1000;
    page = await page.press(action, cellFields);
  };
  await pressAfterDelay(70, 'save', { r1c3: answers.r1c3 });
  await pressAfterDelay(5, 'save', { r1c1: '2' });
  await pressAfterDelay(235, 'save', { r1c5: answers.r1c5 });
  await pressAfterDelay(10, 'save', { r1c1: answers.r1c1 });
  await pressAfterDelay(150, 'hint');
  await pressAfterDelay(20, 'save', answers);
  return { page, answers };
}

it('lists the three longest stalls, each with its board, its step, and lesson and practice links', async () => {
  const { page, answers } = await playWithStalls(await openSite());
  const review = await followLink(page, 'Review');
  expect(review.getTexts('#stalls h3')).toEqual([
    '1. A stall of 4:00',
    '2. A stall of 2:30',
    '3. A stall of 1:10',
  ]);
  const stalls = review.queryAll('#stalls > li');
  expect(stalls.map((stall) => listBoardDigits(stall).slice(0, 5))).toEqual([
    ['2', '5', answers.r1c3, '7', ''],
    [answers.r1c1, '5', answers.r1c3, '7', answers.r1c5],
    ['', '5', '', '7', ''],
  ]);
  expect(stalls[0].text).toContain(`From 1:10 to 5:10, ended by your ${answers.r1c5} in r1c5`);
  expect(stalls[0].text).toContain('1 mistake (2 in r1c1)');
  expect(stalls[1].text).toContain(`ended by a hint in ${listCellsInState(page, 'hint')[0]}`);
  for (const stall of stalls) {
    const [, digit, cell] = /Place (\d) in (r\dc\d)/.exec(stall.text);
    expect(answers[cell]).toBe(digit);
  }
  for (const linkText of ['Lesson: Hidden single', 'Practice: Hidden single']) {
    const returnedPage = await followLink(await followLink(review, linkText), 'Back to the game');
    expect(returnedPage.getValue('game')).toBe(page.getValue('game'));
  }
});

it.each([
  ['Apply', (page) => page.press('explain')],
  ['typing it', (page, cellName, digit) => page.press('save', { [cellName]: digit })],
])('credits the explanation for a digit that it named, when entered by %s', async (_title, enterDigit) => {
  const site = await openSite();
  const whyPage = await (await (await openSamplePuzzle(site)).press('explain')).press('explain');
  const [, digit, cellName] = /Place (\d) in (r\dc\d)/.exec(whyPage.getText('.explanation'));
  site.time += 60_000;
  const page = await enterDigit(whyPage, cellName, digit);
  site.time += 30_000;
  const stalls = (await openReview(await winSudoku(page))).getTexts('#stalls > li');
  expect(stalls[0]).toContain(`From 0:00 to 1:00, ended by the explanation of ${digit} in ${cellName}.`);
  expect(stalls[1]).toContain('From 1:00 to 1:30, ended by your');
});

it('renders a hinted cell on a stall’s board as a hint instead of an entry', async () => {
  const site = await openSite();
  const hinted = await (await openSamplePuzzle(site)).press('hint');
  site.time += 60_000;
  const [stall] = (await openReview(await hinted.press('save', getPageSolution(hinted)))).queryAll(
    '#stalls > li',
  );
  expect(['td.hint', 'td.entry'].map((selector) => stall.querySelectorAll(selector).length)).toEqual([1, 0]);
});

it('renders progress as a chart and a table, and lists the duration of each wrong entry', async () => {
  const review = await openReview((await playWithStalls(await openSite())).page);
  expect(
    review.queryAll('#progress tbody tr').map((row) => row.childNodes.map(({ text }) => text).join(' ')),
  ).toEqual(['0:00 0', '1:10 1', '5:10 2', '5:20 3', '7:50 4', '8:10 51']);
  expect(review.getText('#caption')).toContain('51 of the 51 empty cells were rightly filled in 8:10');
  expect(review.queryAll('.chart path').at(-1).getAttribute('d')).toMatch(
    /^M0 110H0V110H46V108.*H320V0H320$/,
  );
  expect(review.getTexts('#mistakes tbody :is(th, td)')).toEqual([
    '2 in r1c1',
    '1:15',
    '4:05',
    'changed to 1',
  ]);
});

it('includes the final stall and an uncorrected wrong entry when the game was given up', async () => {
  const site = await openSite();
  const page = await (await openSamplePuzzle(site)).press('save', { r1c1: '<b>' });
  site.time += 90_000;
  const review = await followLink(await page.press('solution'), 'Review');
  expect(review.getText('#stalls')).toContain('From 0:00 to 1:30, with no digit found');
  expect(review.getTexts('#mistakes tbody :is(th, td)')).toEqual(['Text in r1c1', '0:00', '1:30', 'left']);
});

it('reflects Undo in the progress, and does not end a stall when Redo restores a digit', async () => {
  const site = await openSite();
  let page = await (await openSamplePuzzle(site)).press('save', { r1c1: '1' });
  for (const action of ['undo', 'redo', 'solution']) {
    site.time += 30_000;
    page = await page.press(action);
  }
  const review = await openReview(page);
  expect(review.getTexts('#progress tbody td')).toEqual(['1', '0', '1']);
  expect(review.getTexts('#stalls h3')[0]).toBe('1. A stall of 1:30');
});

it('withholds the review of a game in progress, and responds with 404 to another player', async () => {
  const site = await openSite();
  const page = await (await openSamplePuzzle(site)).press('save', { r1c1: '2' });
  const review = await openReview(page);
  expect(review.getText()).toContain('still in play');
  expect(review.queryAll('.board, .chart, #mistakes, #stalls')).toEqual([]);
  await winSudoku(page);
  expect((await (await openSamplePuzzle(site)).player.get(review.path)).status).toBe(404);
});

it('reports no review for a game that was started without a move log', async () => {
  const site = await openSite();
  const page = await changeStoredGame(site, await openSamplePuzzle(site), (game) => ({
    ...game,
    log: undefined,
  }));
  const review = await openReview(await winSudoku(page));
  expect(review.getText()).toContain('This game has no review');
  expect(review.queryAll('#stalls')).toEqual([]);
});
