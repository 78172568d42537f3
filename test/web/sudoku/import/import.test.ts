import { describe, expect, it } from 'vitest';
import { CELLS, getCellName } from '../../../../src/sudoku/grid/grid.ts';
import {
  MAX_IMPORTED_PUZZLES,
  MAX_LINE_LENGTH,
  MAX_TEXT_LENGTH,
} from '../../../../src/web/sudoku/import/pasted-text.ts';
import { countRowsInTable } from '../../../support/database.ts';
import { openSite } from '../../../support/site.ts';
import {
  getPageGivens,
  getPageSolution,
  getSolutionFields,
  listCellsInState,
  openSamplePuzzle,
  SAMPLE_PUZZLE,
} from '../../../support/sudoku.ts';

const TWO_SOLUTIONS = '349618572782359000651742389273895000195476238864231957527164893918523764436987125';
const NEARLY_EMPTY = `1${'0'.repeat(80)}`;
const REVERSED_PUZZLE = [...SAMPLE_PUZZLE].reverse().join('');

/** Returns `puzzle` with `digit` in the cell called `cellName`. */
const replaceCell = (puzzle, cellName, digit) =>
  [...puzzle].with(CELLS.map(getCellName).indexOf(cellName), digit).join('');
const toCellFields = (puzzle) =>
  Object.fromEntries(CELLS.map((cell) => [getCellName(cell), puzzle[cell].replace('0', '')]));
const readFormGrid = (page) => CELLS.map((cell) => page.getValue(getCellName(cell)) || '0').join('');
const listSuspectCells = (page) => page.queryAll('.suspect input').map((input) => input.getAttribute('name'));
const pastePuzzle = async (puzzle) => (await openSite()).createPlayer().post('/sudoku/import', { puzzle });

describe('pasting a puzzle', () => {
  it('grades a pasted grid and makes it the current game', async () => {
    const puzzle = `From Sunday’s paper\r\n\r\n${SAMPLE_PUZZLE.replaceAll('0', '.').match(/.{9}/g).join('\r\n')}`;
    const page = await (await openSite()).createPlayer().post('/sudoku/import', { puzzle });
    expect([page.path, getPageGivens(page)]).toEqual(['/sudoku', SAMPLE_PUZZLE]);
    expect(page.getText('#status')).toMatch(/^This puzzle is Easy \(hardest step: /);
  });

  it('lists the valid puzzles of a text with several, and reports the error of an invalid one', async () => {
    const listPage = await (await openSite())
      .createPlayer()
      .post('/sudoku/import', { puzzle: [SAMPLE_PUZZLE, TWO_SOLUTIONS, REVERSED_PUZZLE].join('\n') });
    expect(listPage.getTexts('.cards b')).toEqual(['Line 1', 'Line 3']);
    expect(listPage.getText('.problem')).toMatch(/^Line 2: /);
    expect(getPageGivens(await listPage.press(REVERSED_PUZZLE.replaceAll('0', '.')))).toBe(REVERSED_PUZZLE);
  });

  it.each([
    ['conflicting givens', `5${SAMPLE_PUZZLE.slice(1)}`, /r1c1 and r1c2 both hold 5/],
    ['a puzzle with no solution', `2${SAMPLE_PUZZLE.slice(1)}`, /no solution.*r1c1/],
    ['a puzzle with several solutions', TWO_SOLUTIONS, /more than one solution: r2c7 can be [146] or [146]/],
    ['a nearly empty grid', NEARLY_EMPTY, /more than one solution: r\dc\d.*Several givens.* 1 digit\./],
    ['a full grid', Object.values(getSolutionFields(SAMPLE_PUZZLE)).join(''), /nothing to solve/],
    ['a short line', SAMPLE_PUZZLE.slice(1), /Line 1: .*80/],
    ['HTML markup', '</textarea><script>alert(1)</script>', /./],
    ['too many puzzles', `${SAMPLE_PUZZLE}\n`.repeat(MAX_IMPORTED_PUZZLES + 1), /the limit is 200/],
    ['a line over the length limit', '1'.repeat(MAX_LINE_LENGTH + 1), /Line 1: This line is too long/],
    ['a text over the length limit', 'x'.repeat(MAX_TEXT_LENGTH + 1), /the limit is 80000/],
  ])(
    'rejects %s with an error message, and preserves the pasted text',
    async (_, puzzle, expectedMessage) => {
      const site = await openSite();
      const page = await site.createPlayer().post('/sudoku/import', { puzzle });
      expect([page.status, page.getText('.problem')]).toEqual([422, expect.stringMatching(expectedMessage)]);
      expect(page.queryAll('textarea')[0].text).toBe(puzzle);
      expect([
        page.queryAll('main script').length,
        await countRowsInTable(site.databaseUrl, 'games'),
      ]).toEqual([0, 0]);
    },
  );

  it('lists the maximum number of puzzles when they are arrays on one line', async () => {
    const rows = SAMPLE_PUZZLE.match(/.{9}/g).map((row) => [...row].map(Number));
    expect(
      (await pastePuzzle(JSON.stringify(Array(MAX_IMPORTED_PUZZLES).fill(rows)))).queryAll('.cards li'),
    ).toHaveLength(MAX_IMPORTED_PUZZLES);
  });

  it('resumes the existing game when the player already has the puzzle', async () => {
    const { player } = await (await openSamplePuzzle(await openSite())).press('new', { r1c1: '1' });
    const page = await player.post('/sudoku/import', { puzzle: SAMPLE_PUZZLE });
    expect([page.path, page.getValue('r1c1'), page.queryAll('.paused').length]).toEqual(['/sudoku', '1', 0]);
  });
});

describe('the grid form', () => {
  it('accepts typed givens that include dots, zeros and full-width digits', async () => {
    const emptyForm = await (await openSite()).createPlayer().get('/sudoku/import');
    const page = await emptyForm.press('grid', {
      ...toCellFields(SAMPLE_PUZZLE),
      r1c1: '.',
      r1c2: ' ５',
      r1c3: '0',
    });
    expect([page.path, getPageGivens(page)]).toEqual(['/sudoku', SAMPLE_PUZZLE]);
  });

  it.each([
    ['an empty grid', {}, /is empty/, []],
    [
      'a cell with two digits',
      { ...toCellFields(SAMPLE_PUZZLE), r2c3: '77' },
      /^r2c3 does not hold one digit/,
      ['r2c3'],
    ],
  ])(
    'rejects %s, and preserves the typed entries',
    async (_, cellFields, expectedMessage, expectedSuspects) => {
      const page = await (await (await openSite()).createPlayer().get('/sudoku/import')).press(
        'grid',
        cellFields,
      );
      expect([page.status, page.getText('.problem'), listSuspectCells(page)]).toEqual([
        422,
        expect.stringMatching(expectedMessage),
        expectedSuspects,
      ]);
      expect(page.getValue('r2c3')).toBe(cellFields.r2c3 ?? '');
    },
  );

  it.each([
    ['no solution', 'r8c4', '6', '5'],
    ['more than one solution', 'r7c9', '5', '4'],
    ['clash', 'r1c2', '7', '5'],
  ])(
    'reports "%s" for a wrong digit, highlights %s among few suspects, and accepts the correction',
    async (errorText, cellName, wrongDigit, correctDigit) => {
      const page = await pastePuzzle(replaceCell(SAMPLE_PUZZLE, cellName, wrongDigit));
      expect([page.status, readFormGrid(page)]).toEqual([
        422,
        replaceCell(SAMPLE_PUZZLE, cellName, wrongDigit),
      ]);
      expect(page.getText('.problem')).toMatch(new RegExp(`${errorText}.* Check .*${cellName}`));
      expect(page.getText('.problem')).not.toMatch(/can be|out of place/);
      expect(listSuspectCells(page)).toContain(cellName);
      expect(listSuspectCells(page).length).toBeLessThan(8);
      expect(getPageGivens(await page.press('grid', { [cellName]: correctDigit }))).toBe(SAMPLE_PUZZLE);
    },
  );

  it.each([
    ['r8c4', 'r8c3'],
    ['r2c3', 'r3c3'],
    ['r1c2', 'r1c1'],
  ])('highlights the digit of %s when it is misplaced in %s', async (sourceCellName, targetCellName) => {
    const page = await pastePuzzle(
      replaceCell(
        replaceCell(SAMPLE_PUZZLE, targetCellName, toCellFields(SAMPLE_PUZZLE)[sourceCellName]),
        sourceCellName,
        '0',
      ),
    );
    expect(page.getText('.problem')).toContain(`one cell out of place: check ${targetCellName}.`);
    expect(listSuspectCells(page)).toContain(targetCellName);
  });

  it('reports the cell of a missing given when the other givens are symmetric', async () => {
    const page = await pastePuzzle(replaceCell(SAMPLE_PUZZLE, 'r7c9', '0'));
    expect(page.getText('.problem')).toContain('A given seems to be missing at r7c9');
    expect(listSuspectCells(page)).toContain('r7c9');
  });

  it.each([
    ['only 80 cells', SAMPLE_PUZZLE.slice(0, 80)],
    ['a short row', SAMPLE_PUZZLE.match(/.{9}/g).with(0, '05070306').join('\n')],
    ['a letter', SAMPLE_PUZZLE.replace('0', 'q').match(/.{9}/g).join('\n')],
  ])('fills the grid form instead of starting a game when the pasted text has %s', async (_, text) => {
    const page = await pastePuzzle(text);
    expect([page.status, readFormGrid(page)]).toEqual([422, SAMPLE_PUZZLE]);
  });

  it('withholds suspects for a grid that is today’s daily with one wrong digit added', async () => {
    const site = await openSite();
    const daily = await site.createPlayer().get('/sudoku/daily');
    const [cellName] = listCellsInState(daily, 'empty');
    const correctDigit = getPageSolution(daily)[cellName];
    const otherPlayer = site.createPlayer();
    for (const digit of [...'123456789'].filter((digit) => digit !== correctDigit)) {
      const page = await otherPlayer.post('/sudoku/import', {
        puzzle: replaceCell(getPageGivens(daily), cellName, digit),
      });
      expect([listSuspectCells(page), page.getText('.problem')]).toEqual([
        [],
        expect.stringContaining('Typos are not highlighted'),
      ]);
    }
    expect(
      (
        await otherPlayer.post('/sudoku/import', {
          puzzle: replaceCell(getPageGivens(daily), cellName, correctDigit),
        })
      ).path,
    ).toBe('/sudoku/daily');
  });
});

describe('a puzzle list', () => {
  it('redirects to a reloadable URL that links to an invalid puzzle’s grid, and rejects a truncated URL', async () => {
    const listPage = await pastePuzzle(
      [SAMPLE_PUZZLE, '', replaceCell(SAMPLE_PUZZLE, 'r8c4', '6'), REVERSED_PUZZLE].join('\n'),
    );
    await listPage.press(REVERSED_PUZZLE.replaceAll('0', '.'));
    const reloaded = await listPage.reload();
    expect(reloaded.getTexts('.cards b')).toEqual(['Line 1', 'Line 4']);
    expect(
      listSuspectCells(await listPage.player.get(reloaded.queryAll('.problem a')[0].getAttribute('href'))),
    ).toContain('r8c4');
    expect((await listPage.player.get(listPage.path.slice(0, -20))).getText('h1')).toBe(
      'That link holds no list',
    );
  });

  it.each([
    ['is too long for a URL', `${SAMPLE_PUZZLE}\n`.repeat(MAX_IMPORTED_PUZZLES)],
    ['has a parse error', `${SAMPLE_PUZZLE}\n${SAMPLE_PUZZLE.slice(1)}`],
  ])('preserves the pasted text and allows caching for Back when the list %s', async (_, text) => {
    const listPage = await pastePuzzle(text);
    expect([listPage.status, listPage.headers['cache-control']]).toEqual([200, 'private, no-cache']);
    expect(listPage.queryAll('textarea')[0].text).toBe(text);
  });

  it('starts a game instead of listing when the text is a puzzle and its solution', async () => {
    expect(
      getPageGivens(
        await pastePuzzle(`${SAMPLE_PUZZLE}\n${Object.values(getSolutionFields(SAMPLE_PUZZLE)).join('')}`),
      ),
    ).toBe(SAMPLE_PUZZLE);
  });
});

describe('a shared link', () => {
  const readSharePath = (page) => new URL(page.getText('[data-share] textarea').split(' ').at(-1)).pathname;

  it('contains only the givens, and does not replace the recipient’s current game', async () => {
    const site = await openSite();
    const link = readSharePath(await (await openSamplePuzzle(site)).press('hint', { r1c1: '1' }));
    expect(link).toBe(`/sudoku/shared/${SAMPLE_PUZZLE}`);

    const currentGame = await site.createPlayer().post('/sudoku', { action: 'hint' });
    const sharedGame = await currentGame.player.get(link);
    expect([getPageGivens(sharedGame), listCellsInState(sharedGame, 'empty').length]).toEqual([
      SAMPLE_PUZZLE,
      51,
    ]);
    expect((await sharedGame.press('save', { r1c1: '1' })).getValue('r1c1')).toBe('1');
    expect(getPageGivens(await currentGame.reload())).toBe(getPageGivens(currentGame));
  });

  it('redirects its sender to their existing game, even a Pattern game', async () => {
    const page = await (await openSite()).createPlayer().post('/sudoku/pattern', { action: 'hint' });
    const sharedGame = await page.player.get(readSharePath(page));
    expect([sharedGame.path, sharedGame.getValue('game')]).toEqual([
      '/sudoku/pattern',
      page.getValue('game'),
    ]);
  });

  it.each(['.', ')', ').', ',', '%22', '%E2%80%8B', '!'])(
    'opens the puzzle when followed by the punctuation %s',
    async (punctuation) => {
      expect(
        getPageGivens(
          await (await openSite()).createPlayer().get(`/sudoku/shared/${SAMPLE_PUZZLE}${punctuation}`),
        ),
      ).toBe(SAMPLE_PUZZLE);
    },
  );

  it.each([`${SAMPLE_PUZZLE}1`, SAMPLE_PUZZLE.slice(5), TWO_SOLUTIONS])(
    'responds with 400 when the last path segment is %s',
    async (digits) => {
      const page = await (await openSite()).createPlayer().get(`/sudoku/shared/${digits}`);
      expect([page.status, page.getText('h1')]).toEqual([400, 'That link holds no puzzle']);
    },
  );
});

describe('an import in box-drawing characters, which are nine bytes each in a form', () => {
  it('lists 200 grids', async () => {
    const rows = SAMPLE_PUZZLE.match(/.{9}/g).map(
      (row) =>
        `│ ${row
          .match(/.../g)
          .map((cells) => [...cells].join(' '))
          .join(' │ ')} │`,
    );
    const border = '├───────┼───────┼───────┤';
    const grid = [...rows.flatMap((row, index) => (index % 3 ? [row] : [border, row])), border].join('\r\n');
    const puzzle = Array(MAX_IMPORTED_PUZZLES).fill(grid).join('\r\n\r\n');
    const page = await (await openSite()).createPlayer().post('/sudoku/import', { puzzle });
    expect([page.status, page.getText().match(/Line \d+/g).length]).toEqual([200, MAX_IMPORTED_PUZZLES]);
  });

  it.each([
    [MAX_TEXT_LENGTH, false],
    [MAX_TEXT_LENGTH + 1, true],
  ])('keeps a text of %i characters, counting CRLF as one', async (length, isTooLong) => {
    const text = ''.padEnd(length, `${'─'.repeat(98)}\n`);
    const fields = { puzzle: text.replaceAll('\n', '\r\n') };
    const page = await (await openSite()).createPlayer().post('/sudoku/import', fields);
    expect([page.status, page.html.includes(fields.puzzle), page.html.includes('too long')]).toEqual([
      422,
      true,
      isTooLong,
    ]);
  });
});
