import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { PuzzleParser, parsePuzzles } from '../../../src/sudoku/import/puzzle-parser.ts';
import {
  formatRows,
  insertBandDividers,
  joinLines,
  LAYOUTS,
  PUZZLE,
  parseToStrings,
  SOLUTION,
  SPARSE_PUZZLE,
} from './layouts.ts';

const propertyOptions = { seed: 94, numRuns: 300 };
const layoutNameArbitrary = fc.constantFrom(...Object.keys(LAYOUTS));

describe('parses a puzzle', () => {
  test.each(Object.keys(LAYOUTS))('from %s', (name) => {
    expect(parseToStrings(LAYOUTS[name](PUZZLE))).toEqual([PUZZLE]);
    expect(
      parseToStrings(joinLines(PUZZLE, LAYOUTS[name](SPARSE_PUZZLE), '', LAYOUTS[name](PUZZLE), PUZZLE)),
    ).toEqual([PUZZLE, SPARSE_PUZZLE, PUZZLE, PUZZLE]);
  });

  test('from tab-separated rows whose trailing tabs were trimmed', () => {
    expect(parseToStrings(joinLines(formatRows(PUZZLE, '', '\t').map((row) => row.trimEnd())))).toEqual([
      PUZZLE,
    ]);
  });

  test('with a row that looks like a date', () => {
    const puzzle = `1.23.4567${PUZZLE.slice(9)}`;
    expect(parseToStrings(joinLines(formatRows(puzzle)))).toEqual([puzzle]);
  });

  test('and omits its solution when both are JSON fields on one line', () => {
    const puzzle = [...PUZZLE].map((cell) => Number(cell) || null);
    for (const solution of [SOLUTION, [...SOLUTION].map(Number), formatRows(SOLUTION)]) {
      expect(parseToStrings(JSON.stringify({ puzzle, solution }))).toEqual([PUZZLE]);
    }
  });

  test.each([
    'Sunday puzzle 14, 3 January 2027',
    'Puzzle 731,220,458',
    'Puzzle 123456789',
    'The Times, 14.3.2027',
    'No. 100200311',
    '--------- Puzzle 1 ---------',
    'Column 1,Column 2,Column 3,Column 4,Column 5,Column 6,Column 7,Column 8,Column 9',
    'I tried 1, 2 and 3 in the first box, and the second, and the third',
    'Difficulty: none',
    'Name .........',
    'Name: . . . . . . . . .',
    'Name .............................. Date .........',
    'Fill in 1, 2, 3, 4, 5, 6, 7, 8, 9 once each',
    'Rating: 7.2/1.2/1.2',
    'Solved in 0.0012345 s',
  ])('under the title %j, and does not use the title in place of a missing row', (title) => {
    expect(parseToStrings(joinLines(title, formatRows(PUZZLE)))).toEqual([PUZZLE]);
    expect(parseToStrings(joinLines(title, formatRows(PUZZLE).slice(1)))).toEqual([
      expect.stringMatching(/there are 8/),
    ]);
  });

  test('under a nine-digit title, and reports the title as a lone row even when there are nine such titles', () => {
    const grids = Array(9).fill(['No. 000012345', ...formatRows(PUZZLE)]);
    expect(parseToStrings(joinLines(...grids))).toEqual(
      grids.flatMap(() => [expect.stringMatching(/stands alone/), PUZZLE]),
    );
  });
});

describe('reports an error instead of skipping a partial puzzle', () => {
  test.each([
    [
      'tabs trimmed from the ends of the text',
      joinLines(formatRows(PUZZLE, '', '\t')).trim(),
      /^2: .*tabs may have been trimmed/,
    ],
    [
      'a cell on each line',
      joinLines([...PUZZLE.replaceAll('.', '0')]),
      /^2: From here each cell has a line/,
    ],
    ['a cell on every other line', [...PUZZLE].join('\n\n'), /^2: From here each cell has a line/],
    ...['@', 'e', '🟦'].map((emptyMarker) => [
      `${emptyMarker} for an empty cell in unspaced rows`,
      joinLines(formatRows(SPARSE_PUZZLE.slice(0, 9).repeat(9), emptyMarker)),
      /^2: .*neither/,
    ]),
    [
      'a missing item and a trailing comma',
      joinLines(formatRows(PUZZLE, '0', ',').map((row) => `[${row.slice(2)},],`)),
      /^2: .* 8 cells/,
    ],
    [
      'a short row among labelled ones',
      LAYOUTS['letters and column numbers'](PUZZLE).replace('B . ', 'B '),
      /^4: .* 8 cells/,
    ],
    [
      'a malformed puzzle beside its solution',
      JSON.stringify({ a: [...PUZZLE.slice(1)], b: SOLUTION }),
      /^2: .* 80 cells/,
    ],
    [
      'an item missing from an array',
      LAYOUTS.Lua(PUZZLE).replace('{nil,nil,7,', '{nil,7,'),
      /^3: .* 8 cells/,
    ],
    ['a truncated array', 'grid = [0, 5, 0, 7,\n 0, 3, 0, 6, 0, 0,', /^2: Words and cells/],
  ])('for input with %s', (_, text, expectedError) => {
    expect(parseToStrings(joinLines(PUZZLE, text)).slice(0, 2)).toEqual([
      PUZZLE,
      expect.stringMatching(expectedError),
    ]);
  });

  test('for a lone row with any empty-cell word and any surrounding text', () => {
    const wordArbitrary = fc.stringMatching(/^[A-Za-z]{1,8}$/);
    const rows = fc.record({
      digits: fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 8, maxLength: 10 }),
      emptyMarker: fc.oneof(wordArbitrary, fc.constantFrom('0', '.', 'null', '-1', '""', '@', '□')),
      separator: fc.constantFrom(' ', ', ', '\t', ';', ' | '),
      prefix: fc.oneof(
        fc.constant('['),
        wordArbitrary.map((word) => `${word} = [[`),
        wordArbitrary.map((word) => `${word}: `),
      ),
      suffix: fc.constantFrom('', '],', ']] end'),
    });
    const property = fc.property(rows, ({ digits, emptyMarker, separator, prefix, suffix }) => {
      const row =
        prefix +
        [5, ...digits.slice(1)].map((digit) => (digit > 0 ? digit : emptyMarker)).join(separator) +
        suffix;
      // Skip seven cells with one word, because the parser may classify that line as prose.
      fc.pre(digits.length > 8 || digits.slice(1).filter((digit) => digit <= 0).length !== 1);
      expect(parseToStrings(joinLines(PUZZLE, row, PUZZLE)), row).toEqual([
        PUZZLE,
        expect.stringMatching(/^2: /),
        PUZZLE,
      ]);
    });
    fc.assert(property, { ...propertyOptions, numRuns: 1000 });
  });

  test('for any layout with one line removed, unless the original puzzle is still parsed', () => {
    for (const [name, layout] of Object.entries(LAYOUTS)) {
      const layoutLines = layout(PUZZLE).split('\n');
      for (const removedIndex of layoutLines.length > 1 ? layoutLines.keys() : []) {
        const [, ...results] = parseToStrings(joinLines(SOLUTION, layoutLines.toSpliced(removedIndex, 1)));
        expect(results, name).not.toEqual([]);
        for (const result of results) if (result !== PUZZLE) expect(result, name).toMatch(/^\d+: /);
      }
    }
  });
});

describe('PuzzleParser with chunked input', () => {
  test('returns the same results as parsePuzzles for any chunk size', () => {
    const textsArbitrary = fc.array(
      fc.oneof(
        layoutNameArbitrary.map((name) => LAYOUTS[name](PUZZLE)),
        fc.constantFrom(PUZZLE, PUZZLE.slice(1), ''),
      ),
      { maxLength: 4 },
    );
    const property = fc.property(
      textsArbitrary,
      fc.constantFrom('\n', '\r\n', '\r'),
      fc.integer({ min: 1, max: 200 }),
      (parts, lineTerminator, chunkSize) => {
        const text = joinLines(parts).replaceAll('\n', lineTerminator);
        const parser = new PuzzleParser();
        const chunks = text.match(new RegExp(`.{1,${chunkSize}}`, 'gs')) ?? [];
        expect([...chunks.flatMap((chunk) => parser.parseChunk(chunk)), ...parser.endInput()]).toEqual(
          parsePuzzles(text),
        );
      },
    );
    fc.assert(property, { ...propertyOptions, numRuns: 100 });
  });

  test('reports an unclosed bracket before the input ends', () => {
    expect(new PuzzleParser().parseChunk('[1,\n'.repeat(600))).toEqual([
      { line: 1, problem: expect.stringMatching(/cells/) },
    ]);
  });

  test.each([
    ['have no separator', formatRows(PUZZLE)],
    ['are split into bands', [...insertBandDividers(formatRows(PUZZLE), ''), '']],
  ])('returns grids before the input ends when the grids %s', (_, rows) => {
    const parser = new PuzzleParser();
    const earlyResults = parser.parseChunk(`${joinLines(rows)}\n`.repeat(1002));
    expect([earlyResults.length, parser.endInput().length]).toEqual([1000, 2]);
    expect(earlyResults.every(({ grid }) => grid)).toBe(true);
  });
});
