/** Fixtures for the parser tests: a sample puzzle, and formatters for the text layouts that the parser accepts. */

import { serializeGrid } from '../../../src/sudoku/grid/grid.ts';
import { parsePuzzles } from '../../../src/sudoku/import/puzzle-parser.ts';

/** A uniquely solvable puzzle, as 81 characters. */
export const PUZZLE = '.5.7.3.6...7...8.....816.......3......5...1..73..4..869.6...2.484.572.93...4.9...';
/** The solution of `PUZZLE`. */
export const SOLUTION = '158723469367954821294816375619238547485697132732145986976381254841572693523469718';
/** `PUZZLE` with an empty second row and an empty last column. */
export const SPARSE_PUZZLE = `${PUZZLE.slice(0, 9)}.........${PUZZLE.slice(18)}`.replace(/(.{8})./g, '$1.');

/** Parses `text`, and returns each grid as 81 characters and each error as `<line>: <message>`. */
export const parseToStrings = (text) =>
  parsePuzzles(text).map((result) =>
    result.grid ? serializeGrid(result.grid) : `${result.line}: ${result.problem}`,
  );

/** Returns the nine rows of `puzzle`, with `emptyMarker` for each empty cell and `separator` between cells. */
export const formatRows = (puzzle, emptyMarker = '.', separator = '') =>
  puzzle
    .match(/.{9}/g)
    .map((row) => [...row].map((cell) => (cell === '.' ? emptyMarker : cell)).join(separator));

/** Joins `parts`, each a line or an array of lines, with newlines. */
export const joinLines = (...parts) => parts.flat().join('\n');

/** Returns the nine `rows` with the line `divider` after the third and the sixth. */
export const insertBandDividers = (rows, divider) => [
  ...rows.slice(0, 3),
  divider,
  ...rows.slice(3, 6),
  divider,
  ...rows.slice(6),
];

/** Returns `puzzle` as nine arrays of nine numbers, with `emptyValue` for each empty cell. */
const toNestedArrays = (puzzle, emptyValue) =>
  puzzle.match(/.{9}/g).map((row) => [...row].map((cell) => Number(cell) || emptyValue));

/** Returns a source code layout: `prefix`, nine rows each between `rowStart` and `rowEnd`, and `suffix`. */
const createCodeLayout =
  (prefix, rowStart, emptyMarker, rowEnd, suffix, separator = ', ') =>
  (puzzle) =>
    prefix +
    formatRows(puzzle, emptyMarker, separator)
      .map((row) => rowStart + row + rowEnd)
      .join(',\n    ') +
    suffix;

/** Returns a layout with `header` above the rows and an item of `labels` before each row. */
const createLabelledLayout =
  (labels, header, emptyMarker, separator, labelSeparator = separator) =>
  (puzzle) =>
    joinLines(
      header,
      formatRows(puzzle, emptyMarker, separator).map((row, index) => labels[index] + labelSeparator + row),
    );

const LETTERS = 'ABCDEFGHI';
const NUMBERS = '123456789';

/** Returns the rows of `puzzle` with bars only around boxes, spaces for empty cells, and `padding` around cells. */
const formatFixedWidthRows = (puzzle, padding) =>
  formatRows(puzzle, ' ').map(
    (row) =>
      `|${row
        .match(/.../g)
        .map((box) => padding + [...box].join(padding) + padding)
        .join('|')}|`,
  );

/** Returns the rows of `puzzle` with `cellSeparator` within each box and `boxSeparator` between boxes. */
const formatDividedRows = (puzzle, emptyMarker, cellSeparator, boxSeparator) =>
  formatRows(puzzle).map((row) =>
    row
      .match(/.../g)
      .map((box) => [...box].join(cellSeparator).replaceAll('.', emptyMarker))
      .join(boxSeparator),
  );

/** The layouts, by description. Each function formats an 81-character puzzle as text. */
export const LAYOUTS = {
  'Python, with None and a name on the first row': createCodeLayout('grid = [', '[', 'None', ']', ']'),
  'Python, with -1 and a name of one letter': createCodeLayout('x = [', '[', '-1', ']', ']'),
  'NumPy, with a type after the last row': createCodeLayout(
    'array([',
    '[',
    '0',
    ']',
    '], dtype=int8).reshape(9, 9)',
  ),
  'NumPy’s floats': (puzzle) =>
    `[${formatRows(puzzle, '0', '. ')
      .map((row) => `[${row}.]`)
      .join('\n ')}]`,
  'C, with its sizes': createCodeLayout('int board[9][9] = {', '{', '0', '}', '};'),
  'Java, with a type on each row': createCodeLayout('int[][] b = {', 'new int[] {', '0', '}', '};'),
  Kotlin: createCodeLayout('val grid = listOf(\n', 'listOf(', 'null', ')', '\n)'),
  R: createCodeLayout('m <- rbind(', 'c(', 'NA', ')', ')'),
  Lua: createCodeLayout('local t = {', '{', 'nil', '}', '}', ','),
  'Rust’s options': (puzzle) =>
    `let g: [[Option<u8>; 9]; 9] = ${createCodeLayout('[', '[', 'None', ']', '];')(puzzle).replace(/\d/g, 'Some($&)')}`,
  'C#': createCodeLayout('int[,] b = new int[9, 9] {', '{', '0', '}', '};'),
  Prolog: createCodeLayout('problem(1, [', '[', '_', ']', ']).'),
  'Haskell, with comments': (puzzle) =>
    joinLines(formatRows(puzzle, '0', ',').map((row, index) => `[${row}], -- row ${index}`)),
  'JSON with a key of one letter': (puzzle) => JSON.stringify({ p: toNestedArrays(puzzle, 0) }),
  'a pair of brackets for each cell': (puzzle) =>
    joinLines(formatRows(puzzle, ' ', '][').map((row) => `[${row}]`)),
  'a Markdown table in bold': (puzzle) =>
    joinLines(formatRows(puzzle, ' ', '|').map((row) => `|${row.replace(/\d/g, '**$&**')}|`)),
  'column numbers above a blank line': createLabelledLayout(LETTERS, '  1 2 3 4 5 6 7 8 9\n', '.', ' '),
  MATLAB: (puzzle) => `A = [${formatRows(puzzle, 'NaN', ' ').join(';\n')}];`,
  'an assignment to each row': (puzzle) =>
    joinLines(formatRows(puzzle, '0', ',').map((row, index) => `board[${index}] = [${row}];`)),
  'a list of strings': createCodeLayout('rows = [', '"', '.', '"', ']', ''),
  'concatenated strings': (puzzle) =>
    `String s = ${formatRows(puzzle)
      .map((row) => `"${row}\\n"`)
      .join(' +\n')};`,
  'blank strings': (puzzle) =>
    JSON.stringify(toNestedArrays(puzzle, '')).replace(/\d/g, '"$&"').replaceAll('],', '],\n'),
  'JSON on one line, among other fields': (puzzle) =>
    JSON.stringify({ id: 7, grid: toNestedArrays(puzzle, null), level: 2 }),
  'JSON with a cell on each line': (puzzle) =>
    JSON.stringify({ id: 7, grid: toNestedArrays(puzzle, null) }, null, 2),
  'JSON with a blank string on a line': (puzzle) =>
    JSON.stringify(toNestedArrays(puzzle, '').flat(), null, 2),
  'a flat array wrapped at the margin': (puzzle) =>
    `const p = [${toNestedArrays(puzzle, 0).flat().join(', ').replace(/.{72}/g, '$&\n')}];`,
  YAML: (puzzle) =>
    joinLines(
      'grid:',
      formatRows(puzzle, '0', ', ').map((row) => `  - [${row}]`),
    ),
  'letters and column numbers': createLabelledLayout(LETTERS, '  1 2 3 4 5 6 7 8 9', '.', ' '),
  'letters without I, and unspaced rows': createLabelledLayout('abcdefghj', '  123456789', '.', '', ' '),
  'row numbers and column letters': createLabelledLayout(NUMBERS, '    a b c d e f g h i', '.', ' ', ' | '),
  'a numbered list': createLabelledLayout(NUMBERS, [], '0', '', '. '),
  'rows by name': createLabelledLayout(
    [...NUMBERS].map((number) => `Row ${number}`),
    [],
    '0',
    '',
    ': ',
  ),
  'r1 to r9 under c1 to c9': createLabelledLayout(
    [...NUMBERS].map((number) => `r${number}`),
    'c1 c2 c3 c4 c5 c6 c7 c8 c9',
    '_',
    ' ',
  ),
  'a data frame': createLabelledLayout('012345678', ',0,1,2,3,4,5,6,7,8', '', ','),
  'a spreadsheet with letters': createLabelledLayout(LETTERS, '\t1\t2\t3\t4\t5\t6\t7\t8\t9', '', '\t'),
  'labels on all four sides': (puzzle) =>
    joinLines(
      '  123 456 789',
      insertBandDividers(
        formatRows(puzzle).map((row, index) => `${LETTERS[index]}|${row}|${LETTERS[index]}`),
        ' +---+',
      ),
      '  123 456 789',
    ),
  'a drawn box for each cell': (puzzle) =>
    joinLines(
      '╔═══╤═══╗',
      formatRows(puzzle, ' ', ' │ ').flatMap((row) => [`║ ${row} ║`, '╟───┼───╢']),
    ),
  'drawn cells with labels': (puzzle) =>
    joinLines(
      '    1   2   3   4   5   6   7   8   9',
      formatRows(puzzle, ' ', ' | ').flatMap((row, index) => ['  +---+---+', `${LETTERS[index]} | ${row} |`]),
    ),
  'drawn boxes with spaces for empty cells': (puzzle) =>
    joinLines(insertBandDividers(formatFixedWidthRows(puzzle, ' '), '+-------+-------+')),
  'narrow boxes with spaces for empty cells': (puzzle) =>
    joinLines(insertBandDividers(formatFixedWidthRows(puzzle, ''), '+---+---+---+')),
  'candidates on one line': (puzzle) => [...puzzle].map((cell) => (cell === '.' ? '147' : cell)).join(' '),
  'a HoDoKu line with a plus before each entry': (puzzle) => `:0000:x:${puzzle.replace('.', '+1')}:112 245::`,
  'an OpenSudoku saved game with notes and entries': (puzzle) =>
    `<game state="0" data="version: 1&#10;${[...puzzle].map((cell) => (cell === '.' ? '4|1,2,|1|' : `${cell}|-|0|`)).join('')}" note="" />`,
  'double bars between boxes': (puzzle) => joinLines(formatDividedRows(puzzle, ' ', ' | ', ' || ')),
  'double bars around boxes': (puzzle) =>
    joinLines(formatDividedRows(puzzle, ' ', ' | ', ' || ').map((row) => `|| ${row} ||`)),
  'a spreadsheet with blank columns between boxes': (puzzle) =>
    joinLines(formatDividedRows(puzzle, '', '\t', '\t\t')),
  'dashes between boxes': (puzzle) => joinLines(formatDividedRows(puzzle, '0', '', '-')),
  'a list with bullets': createLabelledLayout(Array(9).fill('•'), [], '.', '', ' '),
  'LaTeX’s sudoku package': (puzzle) => joinLines(formatRows(puzzle, ' ', '|').map((row) => `|${row}|.`)),
  'sparse arrays': createCodeLayout('', '[', '', ']', ',', ','),
  'a note beside a row': (puzzle) =>
    joinLines(formatRows(puzzle, '.', ' ').map((row, index) => (index === 3 ? `${row}  <-- stuck` : row))),
  'a URL with a query': (puzzle) =>
    `https://example.org/sudoku/shared/${puzzle.replaceAll('.', '0')}?from=chat`,
  emoji: (puzzle) => joinLines(formatRows(puzzle, '⬜')).replace(/\d/g, '$&\ufe0f\u20e3'),
  'Arabic digits': (puzzle) => joinLines(formatRows(puzzle)).replace(/\d/g, (digit) => '٠١٢٣٤٥٦٧٨٩'[digit]),
};
