import { describe, expect, it } from 'vitest';
import { openSite } from '../../../support/site.ts';
import {
  getDifferentDigit,
  getPageCellState,
  getPageGivens,
  getPageSolution,
  listCellsInState,
  openSamplePuzzle,
  winSudoku,
} from '../../../support/sudoku.ts';

describe.each(['/sudoku', '/sudoku/pattern'])('%s', (path) => {
  it('generates an Easy puzzle on the first visit, and renders the same puzzle on reload', async () => {
    const page = await (await openSite()).createPlayer().get(path);
    expect(page.queryAll('table.board input')).toHaveLength(81);
    expect(listCellsInState(page, 'given')).toHaveLength(32);
    expect(page.getText('.levels [aria-current]')).toBe('Easy');
    expect(getPageGivens(await page.reload())).toBe(getPageGivens(page));
  });

  it.each([
    ['medium', 30],
    ['hard', 28],
    ['easy', 32],
  ])('generates %s with %i givens, and keeps that level on New Puzzle', async (level, givenCount) => {
    const firstGame = await (await (await openSite()).createPlayer().get(path)).press(level);
    const secondGame = await firstGame.press('new');
    expect([firstGame, secondGame].map((page) => listCellsInState(page, 'given').length)).toEqual([
      givenCount,
      givenCount,
    ]);
    expect(secondGame.getText('.levels [aria-current]').toLowerCase()).toBe(level);
    expect(getPageGivens(secondGame)).not.toBe(getPageGivens(firstGame));
    expect(secondGame.path).toBe(path);
  });

  it('detects the win when the last cell is saved, without Check It', async () => {
    let page = await (await openSite()).createPlayer().get(path);
    const answers = getPageSolution(page);
    for (const cellName of listCellsInState(page, 'empty')) {
      expect(page.queryAll('.win')).toHaveLength(0);
      page = await page.press('save', { [cellName]: answers[cellName] });
    }
    expect(page.getText('#status')).toContain('Congratulations! Easy, solved in 0:00 with no help.');
    expect(page.queryAll('.board [readonly][aria-disabled=true]')).toHaveLength(81);
  });
});

it('keeps separate Classic and Pattern games, and names the pattern, which is symmetric about the middle row', async () => {
  const player = (await openSite()).createPlayer();
  const [classic, pattern] = [await player.get('/sudoku'), await player.get('/sudoku/pattern')];
  expect(getPageGivens(await classic.reload())).toBe(getPageGivens(classic));
  const rows = getPageGivens(pattern).replace(/[1-9]/g, '#').match(/.{9}/g);
  expect(rows).toEqual(rows.toReversed());
  expect(pattern.getText('h1')).toBe(`Pattern Sudoku: ${pattern.getText('.gallery [aria-current]')}`);
});

it('makes Save the default button, and requests the native numeric keyboard when scripts are off', async () => {
  const page = await openSamplePuzzle(await openSite());
  const [firstButton] = page.queryAll('#game button:not([type=button])');
  expect([firstButton.text, firstButton.getAttribute('name')]).toEqual(['Save', undefined]);
  expect(page.queryAll('#pad[hidden]')).toHaveLength(1);
  expect(page.queryAll('[name=r1c1][inputmode=numeric]')).toHaveLength(1);
});

describe('Check It', () => {
  it('marks a wrong entry that has no conflict, marks correct entries, and reports the counts', async () => {
    const initialPage = await openSamplePuzzle(await openSite());
    const page = await initialPage.press('check', { r1c1: '2', r1c3: getPageSolution(initialPage).r1c3 });
    expect([getPageCellState(page, 'r1c1'), getPageCellState(page, 'r1c3')]).toEqual(['wrong', 'correct']);
    expect(page.getText('#status')).toBe('Checked: 1 wrong, 49 empty.');
  });

  it.each(['x', '0', '11', '1.', '-1', '<b>"', '"x', '&lt;', '😀'])(
    'marks the entry %s as wrong, and preserves it as text',
    async (entry) => {
      const page = await (await openSamplePuzzle(await openSite())).press('check', { r1c1: entry });
      expect([getPageCellState(page, 'r1c1'), page.getValue('r1c1')]).toEqual(['wrong', entry]);
      expect(page.queryAll('.board b')).toHaveLength(0);
    },
  );

  it.each([' 1 ', '１', '١', '1\u200b', '1\0'])('normalizes the entry %j to the digit 1', async (entry) => {
    expect(
      getPageCellState(
        await (await openSamplePuzzle(await openSite())).press('check', { r1c1: entry }),
        'r1c1',
      ),
    ).toBe('correct');
  });

  it('marks wrong entries only on request, and clears only the mark of an edited cell', async () => {
    const savedPage = await (await openSamplePuzzle(await openSite())).press('save', {
      r1c1: '2',
      r1c3: 'x',
    });
    expect(listCellsInState(savedPage, 'entry')).toEqual(['r1c1', 'r1c3']);
    const editedPage = await (await savedPage.press('check')).press('save', { r1c1: '4' });
    expect([getPageCellState(editedPage, 'r1c1'), getPageCellState(editedPage, 'r1c3')]).toEqual([
      'entry',
      'wrong',
    ]);
  });

  it('does not count as help when its post completes the puzzle', async () => {
    const page = await openSamplePuzzle(await openSite());
    expect((await page.press('check', getPageSolution(page))).getText('.win')).toContain('no help');
  });
});

it.each([
  ['check', 'Checked: 0 wrong'],
  ['rewind', 'There is no mistake'],
])('does not count %s as help on a board with no entry, where it reveals nothing', async (action, report) => {
  const page = await (await openSamplePuzzle(await openSite())).press(action);
  expect(page.getText('#status')).toContain(report);
  expect((await winSudoku(page)).getText('.win')).toContain('no help');
});

describe('Hint', () => {
  it('reveals and locks one cell per press, and can complete the puzzle', async () => {
    let page = await openSamplePuzzle(await openSite());
    const answers = getPageSolution(page);
    for (let hintCount = 1; hintCount <= 51; hintCount++) {
      page = await page.press('hint');
      expect(page.queryAll('[data-state=hint][readonly][aria-disabled=true]')).toHaveLength(hintCount);
    }
    for (const cellName of listCellsInState(page, 'hint'))
      expect(page.getValue(cellName)).toBe(answers[cellName]);
    expect(page.getText('.win')).toContain('with 51 hints');
    expect((await page.player.post('/sudoku', { action: 'hint' })).getText('#status')).toContain(
      'no empty or wrong cell',
    );
  });

  it('corrects a wrong cell and skips the correct cells', async () => {
    const initialPage = await openSamplePuzzle(await openSite());
    const page = await initialPage.press('hint', { ...getPageSolution(initialPage), r1c1: '2' });
    expect([listCellsInState(page, 'hint'), page.getValue('r1c1')]).toEqual([['r1c1'], '1']);
  });
});

describe('a game that is given up or suspended', () => {
  it('locks every cell after Solution, and restores the entries on Back with the help counted', async () => {
    const solutionPage = await (await openSamplePuzzle(await openSite())).press('solution', { r1c1: '2' });
    expect(solutionPage.queryAll('.board [readonly]')).toHaveLength(81);
    expect([listCellsInState(solutionPage, 'solution').length, solutionPage.getValue('r1c1')]).toEqual([
      51,
      '1',
    ]);
    expect(solutionPage.getText('#status')).toContain('given up');

    const restored = await solutionPage.press('back');
    expect([restored.getValue('r1c1'), listCellsInState(restored, 'empty').length]).toEqual(['2', 50]);
    expect((await winSudoku(restored)).getText('.win')).toContain('1 look at the solution');
  });

  it.each([[['new']], [['hard']], [['new', 'medium']], [['solution', 'new']]])(
    'restores the game on Back after pressing %j',
    async (buttons) => {
      let page = await (await openSamplePuzzle(await openSite())).press(buttons[0], { r1c1: '1' });
      for (const button of buttons.slice(1)) page = await page.press(button);
      expect(page.getText('#back')).toBe('Back to my game');
      const restored = await page.press('back');
      expect([restored.path, listCellsInState(restored, 'entry')]).toEqual(['/sudoku', ['r1c1']]);
    },
  );
});

it('shows the win instead of a new puzzle when the New Puzzle post completes the puzzle', async () => {
  const initialPage = await openSamplePuzzle(await openSite());
  expect((await initialPage.press('new', getPageSolution(initialPage))).getText('.win')).toContain(
    'Congratulations!',
  );
});

it('reports that a full grid is incorrect without marking a cell', async () => {
  const initialPage = await openSamplePuzzle(await openSite());
  const page = await initialPage.press('save', { ...getPageSolution(initialPage), r1c1: '2' });
  expect(page.getText('#status')).toBe('Every cell is filled, but not every digit is right.');
  expect(listCellsInState(page, 'wrong')).toEqual([]);
});

it('ignores a post that edits a given, a hinted cell or a finished game', async () => {
  const hinted = await (await openSamplePuzzle(await openSite())).press('hint');
  const [hintCellName] = listCellsInState(hinted, 'hint');
  const moves = JSON.stringify([{ id: 'a', changes: [{ cell: 1, was: '', entry: '9' }] }]);
  await hinted.press('save', { r1c2: '9', [hintCellName]: getDifferentDigit(hinted.getValue(hintCellName)) });
  const page = await hinted.player.post('/sudoku', { moves });
  expect([page.getValue('r1c2'), page.getValue(hintCellName)]).toEqual(['5', hinted.getValue(hintCellName)]);

  const won = await winSudoku(page);
  expect(won.queryAll('.win')).toHaveLength(1);
  const [entryCellName] = listCellsInState(won, 'correct');
  expect((await won.player.post('/sudoku', { [entryCellName]: '' })).getValue(entryCellName)).toBe(
    won.getValue(entryCellName),
  );
});

it('includes the row, column, notes and state of a cell in its accessible name', async () => {
  const page = await (await (await openSamplePuzzle(await openSite())).press('notes', { r1c3: '48' })).press(
    'check',
    {
      r1c1: '2',
    },
  );
  expect(
    page
      .queryAll('.board input')
      .slice(0, 3)
      .map((input) => input.getAttribute('aria-label')),
  ).toEqual(['Row 1, column 1, wrong', 'Row 1, column 2, given', 'Row 1, column 3, notes 4 8']);
  expect((await page.press('hint')).queryAll('[data-state=hint]')[0].getAttribute('aria-label')).toMatch(
    /, hinted$/,
  );
});
