import { expect, it } from 'vitest';
import { CELLS, getCellName, listDigits } from '../../../../src/sudoku/grid/grid.ts';
import { TECHNIQUE_IDS } from '../../../../src/sudoku/techniques/catalogue.ts';
import { followLink } from '../../../support/links.ts';
import { getBoardPosition, listCorrectAnswers } from '../../../support/practice.ts';
import { MINUTE_MS, openSite } from '../../../support/site.ts';
import {
  getPageCellNotes,
  getPageGivens,
  getPageSolution,
  listCellsInState,
} from '../../../support/sudoku.ts';

const openPractice = async (technique, site) =>
  (site ?? (await openSite())).createPlayer().get(`/sudoku/practice/${technique}`);

const readResult = (page) => page.queryAll('#status')[0].getAttribute('data-result');

/**
 * Returns the candidates on `page` that are wrong answers for `technique`, split by whether they are in the
 * solution.
 */
function listWrongAnswers(page, technique) {
  const correctAnswers = listCorrectAnswers(page, technique).map(({ cell, digit }) => cell + digit);
  const { candidates } = getBoardPosition(page);
  const wrongAnswers = CELLS.flatMap((cell) =>
    listDigits(candidates[cell]).map((digit) => ({ cell: getCellName(cell), digit: String(digit) })),
  ).filter(({ cell, digit }) => !correctAnswers.includes(cell + digit));
  const solution = getPageSolution(page);
  return {
    inSolution: wrongAnswers.filter(({ cell, digit }) => solution[cell] === digit),
    notInSolution: wrongAnswers.filter(({ cell, digit }) => solution[cell] !== digit),
  };
}

const solveAndAdvance = async (page, technique) =>
  (await page.press('answer', listCorrectAnswers(page, technique)[0])).press('new');

it('generates an exercise with candidates for every technique, and accepts an answer without an exercise number', async () => {
  const player = (await openSite()).createPlayer();
  for (const technique of TECHNIQUE_IDS) {
    const page = await player.get(`/sudoku/practice/${technique}`);
    expect([readResult(page), page.queryAll('.key, .out, .overlay').length]).toEqual([undefined, 0]);
    expect(page.queryAll('[name=cell]')).toHaveLength(listCellsInState(page, 'empty').length);
    const answer = listCorrectAnswers(page, technique).at(-1);
    const resultPage = await player.post(page.path, { action: 'answer', ...answer });
    expect([technique, readResult(resultPage)]).toEqual([technique, 'right']);
    expect(resultPage.queryAll(`td.target [name=${answer.cell}]`)).toHaveLength(1);
  }
  expect((await player.get('/sudoku/practice/constructor')).status).toBe(404);
});

it('accepts every valid answer, and counts the exercise once', async () => {
  const page = await openPractice('hidden-single');
  const answers = listCorrectAnswers(page, 'hidden-single');
  expect(answers.length).toBeGreaterThan(1);
  for (const answer of answers) expect(readResult(await page.press('answer', answer))).toBe('right');
  await Promise.all([1, 2, 3].map(() => page.press('answer', answers[0])));
  expect((await page.reload()).getText('#tally')).toBe('1 of 1 right');
});

it('explains why an elimination is wrong, and accepts another answer', async () => {
  const page = await openPractice('x-wing');
  const { inSolution, notInSolution } = listWrongAnswers(page, 'x-wing');
  const firstAttempt = await page.press('answer', inSolution[0]);
  expect(readResult(firstAttempt)).toBe('wrong');
  expect(firstAttempt.getText('#status')).toContain(
    `${inSolution[0].digit} is in fact the digit of ${inSolution[0].cell}`,
  );
  expect(firstAttempt.queryAll('[checked]').map((input) => input.getAttribute('value'))).toEqual(
    Object.values(inSolution[0]),
  );
  const secondAttempt = await firstAttempt.press('answer', notInSolution[0]);
  expect([readResult(secondAttempt), secondAttempt.getText('#status')]).toEqual([
    'wrong',
    expect.stringContaining('X-wing'),
  ]);
  const thirdAttempt = await secondAttempt.press('answer', listCorrectAnswers(page, 'x-wing')[0]);
  expect([readResult(thirdAttempt), thirdAttempt.getText('#tally')]).toEqual(['right', '0 of 1 right']);
});

it.each([
  ['full-house', /not the last gap: r\dc\d in its row.* r\dc\d in its column.* are empty too/],
  ['hidden-single', /also fits r\dc\d in its row.* r\dc\d in its column.*/],
  ['naked-single', /can still be \d.* or \d/],
])(
  'explains why %s does not justify a placement, even if the digit is in the solution',
  async (technique, expectedReason) => {
    const page = await openPractice(technique);
    const resultPage = await page.press('answer', listWrongAnswers(page, technique).inSolution[0]);
    expect([readResult(resultPage), resultPage.getText('#status')]).toEqual([
      'wrong',
      expect.stringMatching(expectedReason),
    ]);
  },
);

it('does not count an answer that is not a candidate', async () => {
  const page = await openPractice('pointing');
  const [givenCellName, emptyCellName] = [
    listCellsInState(page, 'given')[0],
    listCellsInState(page, 'empty')[0],
  ];
  const digit = [...'123456789'].find(
    (noteDigit) => !getPageCellNotes(page, emptyCellName).includes(noteDigit),
  );
  expect((await page.press('answer', { cell: givenCellName, digit })).getText('#status')).toContain(
    'already holds',
  );
  const resultPage = await page.press('answer', { cell: emptyCellName, digit });
  expect([readResult(resultPage), resultPage.getTexts('#tally')]).toEqual(['wrong', []]);
  expect(resultPage.getText('#status')).toContain(`${digit} is not a candidate in ${emptyCellName}`);
});

it('reveals the step on Show me, and counts the exercise as unsolved', async () => {
  const page = await openPractice('xy-wing');
  const revealed = await page.press('show');
  expect([readResult(revealed), revealed.getText('#tally')]).toEqual([undefined, '0 of 1 right']);
  expect(revealed.getText('.explanation')).toMatch(/^XY-wing\. Remove \d from/);
  expect(revealed.queryAll('.overlay .strong').length).toBeGreaterThan(0);
  expect((await page.press('answer', listCorrectAnswers(page, 'xy-wing')[0])).getText('#tally')).toBe(
    '0 of 1 right',
  );
});

it('keeps the exercise on reload, advances once on a double click, and ignores an answer to an earlier exercise', async () => {
  const page = await openPractice('naked-pair');
  expect(getPageGivens(await page.reload())).toBe(getPageGivens(page));
  const [firstClickPage, secondClickPage] = await Promise.all([page.press('new'), page.press('new')]);
  expect(getPageGivens(firstClickPage)).not.toBe(getPageGivens(page));
  expect(getPageGivens(secondClickPage)).toBe(getPageGivens(firstClickPage));
  const stalePostPage = await page.press('answer', listCorrectAnswers(page, 'naked-pair')[0]);
  expect([readResult(stalePostPage), stalePostPage.getTexts('#tally'), getPageGivens(stalePostPage)]).toEqual(
    [undefined, [], getPageGivens(firstClickPage)],
  );
  expect(stalePostPage.getText('#status')).toContain('another position');
});

it('starts the next exercise when a finished one is reloaded after ten minutes', async () => {
  const site = await openSite();
  const revealed = await (await openPractice('pointing', site)).press('show');
  site.time += 9 * MINUTE_MS;
  expect(getPageGivens(await revealed.reload())).toBe(getPageGivens(revealed));
  site.time += 2 * MINUTE_MS;
  expect(getPageGivens(await revealed.reload())).not.toBe(getPageGivens(revealed));
});

it('accepts an answer with capitals and spaces, and names an invalid field in the error', async () => {
  const page = await openPractice('pointing');
  const [{ cell, digit }] = listCorrectAnswers(page, 'pointing');
  for (const [fields, expectedMessage] of [
    [{ digit }, '“cell” is missing'],
    [{ cell: 'r0c1', digit }, '“cell” must name a cell'],
    [{ cell, digit: '0' }, '“digit” must be a whole number from 1 to 9'],
  ]) {
    const errorPage = await page.press('answer', fields);
    expect([errorPage.status, errorPage.getText()]).toEqual([400, expect.stringContaining(expectedMessage)]);
  }
  expect(readResult(await page.press('answer', { cell: ` ${cell.toUpperCase()}`, digit: `${digit} ` }))).toBe(
    'right',
  );
});

it('shows the player’s statistics for each practised technique in the lesson list', async () => {
  const site = await openSite();
  let page = await openPractice('full-house', site);
  for (let round = 0; round < 3; round++) page = await solveAndAdvance(page, 'full-house');
  await (await page.player.get('/sudoku/practice/pointing')).press('show');
  await page.player.get('/sudoku/practice/x-wing');
  const lessonList = await followLink(page, 'All lessons');
  expect([lessonList.getTexts('.learnt'), lessonList.getTexts('.tried')]).toEqual([
    ['Full house Learnt: 3 of 3 right'],
    ['Pointing 0 of 1 right'],
  ]);
  expect(lessonList.getText()).toContain('Next up: Hidden single');
  expect((await site.createPlayer().get('/sudoku/lessons')).queryAll('.learnt, .tried')).toEqual([]);
});

it('marks a technique as learnt after three consecutive correct answers, and keeps it learnt after Show me', async () => {
  const site = await openSite();
  let page = await openPractice('naked-pair', site);
  const learntCounts = [];
  for (const isCorrect of [true, true, false, true, true, true, false, true]) {
    page = await (isCorrect
      ? page.press('answer', listCorrectAnswers(page, 'naked-pair')[0])
      : page.press('show'));
    site.time += MINUTE_MS;
    page = await page.press('new');
    learntCounts.push((await page.player.get('/sudoku/lessons')).queryAll('.learnt').length);
  }
  expect(learntCounts).toEqual([0, 0, 0, 0, 0, 1, 1, 1]);
});
