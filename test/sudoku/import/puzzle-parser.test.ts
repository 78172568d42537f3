import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { serializeGrid } from '../../../src/sudoku/grid/grid.ts';
import { parsePuzzles } from '../../../src/sudoku/import/puzzle-parser.ts';
import {
  formatRows,
  insertBandDividers,
  joinLines,
  PUZZLE,
  parseToStrings,
  SOLUTION,
  SPARSE_PUZZLE,
} from './layouts.ts';

/** Returns the rows of `puzzle` with a bar between boxes. */
const formatBoxedRows = (puzzle, emptyMarker = '.') =>
  formatRows(puzzle, emptyMarker).map((row) => row.match(/.../g).join('|'));

describe('parses a puzzle', () => {
  test.each([...'0.-_*?xXoO·'])('with %s for an empty cell, on one line or on nine', (emptyMarker) => {
    expect(parseToStrings(PUZZLE.replaceAll('.', emptyMarker))).toEqual([PUZZLE]);
    expect(parseToStrings(joinLines(formatRows(SPARSE_PUZZLE, emptyMarker)))).toEqual([SPARSE_PUZZLE]);
  });

  test.each(['\n', '\r\n', '\r', '\n\n'])('with %j between its rows', (lineTerminator) => {
    expect(parseToStrings(formatRows(PUZZLE).join(lineTerminator))).toEqual([PUZZLE]);
  });

  test.each(['\t', ';', ',', '|'])(
    'from fields delimited by %j, including an entirely blank row',
    (delimiter) => {
      expect(parseToStrings(joinLines(formatRows(SPARSE_PUZZLE, '', delimiter)))).toEqual([SPARSE_PUZZLE]);
    },
  );

  test.each([
    ['from a Ninefour share URL', `http://localhost:3000/sudoku/shared/${PUZZLE.replaceAll('.', '0')}`],
    ['from a URL in a sentence', `Try <https://example.org/play?id=7#${PUZZLE}> today!`],
    ['from a URL that ends a sentence', `See http://localhost/sudoku/shared/${PUZZLE.replaceAll('.', '0')}.`],
    ['from an XML attribute', `<?xml version="1.0"?>\n<game id="12" data='${PUZZLE}' />`],
    ['between a checksum and a rating', `${'0a1b'.repeat(10)} ${PUZZLE}  7.2`],
    ['beside its solution', `Puzzle,Solution\n${PUZZLE},${SOLUTION},`],
    ['after its solution', `${SOLUTION};${PUZZLE}`],
    [
      'under headers that hold digits',
      joinLines('#B03-08-2006', `// ${SOLUTION}`, 'No. 12', '2027-01-03', '7.', formatRows(PUZZLE)),
    ],
    ['with a comment after a row', joinLines(formatRows(PUZZLE).with(4, '..5...1.. # stuck at 123'))],
    [
      'between horizontal borders',
      joinLines('+---+---+---+', insertBandDividers(formatBoxedRows(PUZZLE), '---+---+---'), "'---'---'---'"),
    ],
    [
      'between horizontal borders of nine dashes',
      joinLines(insertBandDividers(formatBoxedRows(PUZZLE), '---|---|---')),
    ],
    [
      'from box-drawing characters',
      joinLines(
        '┌───┬───┬───┐',
        formatBoxedRows(PUZZLE).map((row) => `│${row.replaceAll('|', '│')}│`),
      ),
    ],
    ['with blank lines between its bands', joinLines(insertBandDividers(formatRows(PUZZLE, '.', ' '), ''))],
    ['from nine groups on one line', formatRows(PUZZLE).join('/')],
    ['from 81 fields on one line', formatRows(PUZZLE, '', ',').join(',')],
    [
      'from nested arrays on one line',
      JSON.stringify(formatRows(PUZZLE, '0').map((row) => [...row].map(Number))),
    ],
    [
      'from an array on each line',
      joinLines(
        '[',
        formatRows(PUZZLE, '0', ', ').map((row) => `  [${row}],`),
        ']',
      ),
    ],
    [
      'from quoted fields under a header',
      joinLines(
        'c1,c2,c3,c4,c5,c6,c7,c8,c9',
        formatRows(PUZZLE, '', '","').map((row) => `"${row}"`),
      ),
    ],
    [
      'from a spreadsheet with a title and margins',
      joinLines(
        'Sunday;;;;;;;;;;',
        ';;;;;;;;;;',
        formatRows(PUZZLE, '', ';').map((row) => `;${row};`),
      ),
    ],
    ['from a spreadsheet of decimals', joinLines(formatRows(PUZZLE, '', ',')).replace(/\d/g, '$&.0')],
    [
      'from a Markdown table',
      joinLines(
        '|a|b|c|d|e|f|g|h|i|',
        `${'|---'.repeat(9)}|`,
        formatRows(PUZZLE, ' ', '|').map((row) => `|${row}|`),
      ),
    ],
    [
      'from candidates and entries',
      joinLines(formatRows(PUZZLE, '123456789', ' ')).replace('123456789', 'u1'),
    ],
    [
      'with a BOM, ellipses, full-width digits and a no-break space',
      `\ufeff${joinLines(formatRows(PUZZLE)).replaceAll('...', '…').replaceAll('5', '５')}\u00a0`,
    ],
  ])('%s', (_, text) => {
    expect(parseToStrings(text)).toEqual([PUZZLE]);
  });

  test('whose givens conflict', () => {
    expect(parseToStrings(`5${PUZZLE.slice(1)}`)).toEqual([`5${PUZZLE.slice(1)}`]);
  });
});

describe('parsing a collection', () => {
  test('accepts mixed layouts and returns the first line number of each puzzle', () => {
    const text = joinLines(
      'Grid 1',
      formatRows(PUZZLE),
      formatRows(SPARSE_PUZZLE),
      '',
      `["${PUZZLE}", "${SPARSE_PUZZLE}"]`,
    );
    expect(parseToStrings(text)).toEqual([PUZZLE, SPARSE_PUZZLE, PUZZLE, SPARSE_PUZZLE]);
    expect(parsePuzzles(text).map(({ line }) => line)).toEqual([2, 11, 21, 21]);
  });

  test('splits a spreadsheet at blank rows even when the total row count is a multiple of nine', () => {
    const text = joinLines(...Array(9).fill([...formatRows(PUZZLE, '', ';'), ';;;;;;;;']));
    expect(parseToStrings(text)).toEqual(Array(9).fill(PUZZLE));
  });

  test('continues after a malformed puzzle', () => {
    expect(
      parseToStrings(joinLines(formatRows(PUZZLE).slice(1), '', formatRows(PUZZLE), PUZZLE.slice(1), PUZZLE)),
    ).toEqual([
      '1: A puzzle has 9 rows, but from here to line 8 there are 8.',
      PUZZLE,
      '19: This puzzle has 80 cells, but it should have 81. Only 9×9 is supported.',
      PUZZLE,
    ]);
  });
});

describe('reports the line number and the cause of the error for', () => {
  const spreadsheetRows = formatRows(PUZZLE, '', ';');
  test.each([
    ['no text', '', /^1: No puzzle was found/],
    ['words alone', 'Dear Sir,\nno puzzle today.', /^1: No puzzle was found/],
    ['a long line', `${PUZZLE}1`, /^1: This puzzle has 82 cells/],
    ['80 cells followed by a one-digit rating', `${PUZZLE.slice(1)} 5`, /^1: This puzzle has 80 cells/],
    ['a letter among the cells', PUZZLE.replace('7', 'z'), /^1: "z" is neither a digit/],
    [
      'a control character',
      joinLines(formatRows(PUZZLE).with(2, '...8\x1b6...')),
      /^3: The character U\+001B is neither/,
    ],
    ['a short row', joinLines(formatRows(PUZZLE).with(3, '....3...')), /^4: This line has 8 cells/],
    ['a lone row', joinLines('Title', '123456789'), /^2: .* this row stands alone/],
    ['a row of column numbers', joinLines('1 2 3 4 5 6 7 8 9', formatRows(PUZZLE)), /^1: .* there are 10\.$/],
    [
      'a row moved into the next grid',
      joinLines(formatRows(PUZZLE).slice(1), '', PUZZLE.slice(0, 9), formatRows(PUZZLE)),
      /there are 8 \+ 10\.$/,
    ],
    [
      'a missing band',
      joinLines(formatRows(PUZZLE).slice(3), '', insertBandDividers(formatRows(PUZZLE), '')),
      /there are 6 \+ 3 \+ 3 \+ 3\.$/,
    ],
    [
      'two missing rows between horizontal borders of nine dashes',
      joinLines(insertBandDividers(formatBoxedRows(PUZZLE), '---|---|---').slice(2)),
      /there are 7\.$/,
    ],
    [
      'two digits in one cell',
      joinLines(formatRows(PUZZLE, '.', ' ').with(1, '. . 77 . . . 8 . .')),
      /^2: Cell 3 /,
    ],
    [
      'two digits in one field of a row with one blank',
      joinLines(spreadsheetRows.with(7, '8 1;4;;5;7;2;6;9;3')),
      /^8: Cell 1 /,
    ],
    ['a word in a field', joinLines(spreadsheetRows.with(0, ';five;;7;;3;;6;')), /^1: Cell 2 /],
    ['an extra delimiter', joinLines(spreadsheetRows.with(1, ';;;7;;;;8;;')), /^2: This line has 10 cells/],
    [
      'a margin that could be on either side',
      joinLines(formatRows(SPARSE_PUZZLE, '', ';').map((row) => `;${row}`)),
      /10 cells/,
    ],
    [
      'spaced cells after words',
      `Puzzle 1: ${[...PUZZLE.slice(1)].join(' ')}`,
      /^1: Words and cells are mixed/,
    ],
    ['a line too long to split', ','.repeat(10_000_001), /^1: This line is too long/],
    ['a 4×4 grid', '1.3.\n..2.\n.1..\n4..2', /^1: .*Only 9×9/],
    ['a 16×16 grid', joinLines(Array(16).fill('.A.B.1.....5DEF.')), /^1: .*16 cells.*Only 9×9/],
    ['UTF-16 decoded as UTF-8', Buffer.from(PUZZLE, 'utf16le').toString(), /^1: .*Save it as UTF-8/],
  ])('%s', (_, text, problem) => {
    expect(parseToStrings(text)).toEqual([expect.stringMatching(problem)]);
  });
});

describe('parsing generated input', () => {
  const propertyOptions = { seed: 94, numRuns: 1000 };
  const puzzleArbitrary = fc
    .array(fc.constantFrom(...'123456789.........'), { minLength: 81, maxLength: 81 })
    .map((cells) => cells.join(''));
  const layoutArbitrary = fc.oneof(
    fc.constant((puzzle) => [puzzle]),
    fc.constantFrom(...'\t;,').map((delimiter) => (puzzle) => formatRows(puzzle, '', delimiter)),
    fc
      .tuple(
        fc.constantFrom(...'0.x*_'),
        fc.constantFrom('', ' ', ', ', ' | '),
        fc.constantFrom('', '---+---+---'),
      )
      .map(
        ([emptyMarker, separator, divider]) =>
          (puzzle) =>
            insertBandDividers(formatRows(puzzle, emptyMarker, separator), divider),
      ),
  );
  const itemArbitrary = fc.record({
    puzzle: puzzleArbitrary,
    layout: layoutArbitrary,
    heading: fc.constantFrom('', 'Grid 07', '# 123'),
  });
  const collectionArbitrary = fc.array(itemArbitrary, { minLength: 1, maxLength: 4 });
  const formatCollection = (collection) =>
    joinLines(collection.flatMap(({ puzzle, layout, heading }) => [heading, ...layout(puzzle)]));

  test('round-trips any collection of puzzles in mixed layouts', () => {
    const property = fc.property(collectionArbitrary, (collection) => {
      expect(parseToStrings(formatCollection(collection))).toEqual(collection.map(({ puzzle }) => puzzle));
    });
    fc.assert(property, propertyOptions);
  });

  test('reports a missing or duplicated row, and returns no grid that is absent from the collection', () => {
    const property = fc.property(
      collectionArbitrary,
      fc.nat(),
      fc.boolean(),
      (collection, randomIndex, isRemoved) => {
        const inputLines = formatCollection(collection).split('\n');
        const rowIndexes = [...inputLines.keys()].filter(
          (index) => /\d/.test(inputLines[index]) && !/^(#|Grid)|^.{81}$/.test(inputLines[index]),
        );
        // In a spreadsheet, an empty first or last row is indistinguishable from a margin.
        fc.pre(rowIndexes.length > 0 && collection.every(({ puzzle }) => !/^\.{9}|\.{9}$/.test(puzzle)));
        const index = rowIndexes[randomIndex % rowIndexes.length];
        const results = [
          ...parsePuzzles(
            joinLines(
              inputLines.toSpliced(index, 1, ...(isRemoved ? [] : [inputLines[index], inputLines[index]])),
            ),
          ),
        ];
        expect(results.some(({ problem }) => problem)).toBe(true);
        for (const { grid } of results.filter(({ grid }) => grid)) {
          expect(collection.map(({ puzzle }) => puzzle)).toContain(serializeGrid(grid));
        }
      },
    );
    fc.assert(property, propertyOptions);
  });

  test('returns only grids and printable error messages, with valid line numbers, for corrupted text', () => {
    const noiseArbitrary = fc.string({
      unit: fc.oneof(
        fc.constantFrom(...'05.-|;,\t\n\x1b\x9b\u202e\ud800'),
        fc.string({ unit: 'binary', maxLength: 1 }),
      ),
    });
    const property = fc.property(
      collectionArbitrary,
      fc.nat(),
      noiseArbitrary,
      (collection, randomIndex, noise) => {
        const validText = formatCollection(collection);
        const text =
          validText.slice(0, randomIndex % validText.length) +
          noise +
          validText.slice((randomIndex % validText.length) + 1);
        const results = parsePuzzles(text);
        expect(results).not.toEqual([]);
        for (const { line, grid, problem } of results) {
          expect(text.split(/[\n\r\x85\u2028\u2029]/)[line - 1]).toBeDefined();
          if (grid) expect(serializeGrid(grid)).toMatch(/^[1-9.]{81}$/);
          else expect(problem).toMatch(/^\P{C}+\.$/u);
        }
      },
    );
    fc.assert(property, propertyOptions);
  });
});

test('keeps a full grid next to a puzzle when the grid is not the puzzle’s solution', () => {
  const unrelatedGrid = [...SOLUTION].reverse().join('');
  expect(parseToStrings(`${PUZZLE},${unrelatedGrid}`)).toEqual([PUZZLE, unrelatedGrid]);
});
