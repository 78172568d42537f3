/** Normalizes the cell notations of editors, programming languages and other apps to one character per cell. */
import { normalizeDigits } from '../../core/digits.ts';

/**
 * The start of a comment. `#`, `//` and arrows must start the line or follow whitespace, so that URLs stay intact.
 * `--` and `%` must follow a closing bracket.
 */
const COMMENT_START = /(?:^|\s)(?:#|\/\/|<--|←)|(?<=\],? )(?:--|%) /;

/** Source code that would be misparsed as cells: an escaped newline, an inline comment, or Prolog's final period. */
const NON_CELL_SYNTAX = /\\[nr]|\/\* [^*]{0,80} \*\/|(?<=\]\))\.$/g;

/** Invisible format characters, and the variation selector and keycap that turn a digit into an emoji. */
const INVISIBLE_CHARACTER = /\p{Cf}|\ufe0f|\u20e3/gu;

/** The dotted blank of a printed form, as in `Name .........`. At most 80 dots, because 81 are an empty puzzle. */
const DOTTED_LINE = /(?<=\p{L}{2}:? ?)(?:\. ?){3,80}(?= {0,9}(?:\p{L}{2}|$))/gu;

/** A question mark directly after a puzzle. It starts a URL's query or ends a sentence, so it is not an empty cell. */
const TRAILING_QUESTION_MARK = /\?(?<=[\d.]{81}\?)/g;

/** Returns a regex that matches `pattern` only as a whole cell, not within a longer word or a run such as `-1-`. */
const createWholeCellRegex = (pattern: string) =>
  new RegExp(`(?<![\\w.*?-])(?:${pattern})(?![\\w.*?-])`, 'gi');

/** The null literals and sentinel values that programs write for an empty cell. */
const NULL_LITERAL = createWholeCellRegex(
  'null|none|nil|undefined|nothing|missing|false|(?:np\\.)?nan|n/?a|-1(?:\\.0*)?',
);

/**
 * A digit with type syntax: `5.0`, `5.`, `5L`, `5u8`, `Some(5)`, `Just 5`. Also matches 81 digits and a period, for
 * a puzzle URL that ends a sentence.
 */
const TYPED_DIGIT = createWholeCellRegex(
  '(\\d|\\d{81})(?:\\.0*|l|[iu]\\d\\d?)|[a-z][\\w.]{1,20}\\((\\d)\\)|just (\\d)',
);

/** A cell or a label in Markdown bold syntax. */
const MARKDOWN_BOLD = createWholeCellRegex('\\*\\*(\\w)\\*\\*');

/** An empty cell written as the array item `""` or `' '`, or as `[ ]`. */
const BLANK_STRING = /(?<=^|[\s,;[{(])(["']) ?\1(?=$|[\s,;\]})])|(?<=\[) (?=\])/g;

/** The start of a spreadsheet row with quoted fields. In such a row, `""` may be a margin rather than a cell. */
const QUOTED_FIELDS = /^(?:(?:"[^"]{0,80}"|\d)[,;\t]){8}/;

/** A row label such as `Row 3` or `r3` at the start of a line. */
const ROW_LABEL = /^([\s|"]{0,20})r(?:ow)? ?(\d)\b/i;

/** A game in progress in the HoDoKu format: 81 cells, with `+` before each of the player's entries. */
const HODOKU_GAME = /(?<![\d.+])(?:\+[1-9]|[\d.]){81}(?![\d.+])/g;

/**
 * A saved game in the OpenSudoku format. Each cell is three or four fields, each ended by `|`: the digit, one or
 * two fields of notes, and a flag that is 1 if the cell is not a given.
 */
const OPENSUDOKU_GAME = /(?<![\d,|-])\d\|[\d,|-]{480,4000}/g;

/** Returns `rawLine` without its comment and invisible characters, and with each cell as a digit or empty marker. */
export function normalizeLine(rawLine: string): string {
  const [text] = rawLine.replace(INVISIBLE_CHARACTER, '').split(COMMENT_START, 1);
  // Normalize one character at a time, because `normalize` takes quadratic time on a line of combining accents.
  const normalized = normalizeDigits(
    text.replace(/[…\uff01-\uff5e]/g, (character) => character.normalize('NFKC')),
  )
    .replace(NON_CELL_SYNTAX, ' ')
    .replace(DOTTED_LINE, ' ')
    .replace(TRAILING_QUESTION_MARK, ' ')
    .replace(MARKDOWN_BOLD, '$1')
    .replace(OPENSUDOKU_GAME, extractOpenSudokuGivens)
    .replace(HODOKU_GAME, clearHodokuEntries)
    .replace(NULL_LITERAL, '.')
    .replace(TYPED_DIGIT, '$1$2$3')
    // Replace the label with a letter, which unlike a digit is not mistaken for a cell if the row is one cell
    // short.
    .replace(ROW_LABEL, (_, prefix, rowNumber) => prefix + 'ABCDEFGHIJ'[rowNumber]);
  return QUOTED_FIELDS.test(normalized) ? normalized : normalized.replace(BLANK_STRING, '.');
}

/** Returns the givens of an OpenSudoku `savedGame` as 81 characters, or `savedGame` if its field count is wrong. */
function extractOpenSudokuGivens(savedGame: string): string {
  const fields = savedGame.split('|').slice(0, -1);
  const fieldsPerCell = fields.length / 81;
  if (fieldsPerCell !== 3 && fieldsPerCell !== 4) return savedGame;
  return fields
    .flatMap((digit, index) =>
      index % fieldsPerCell ? [] : fields[index + fieldsPerCell - 1] === '0' ? digit : '.',
    )
    .join('');
}

/** Replaces each `+digit` entry in `puzzleText` with '.', unless the `+` signs are evenly spaced row separators. */
const clearHodokuEntries = (puzzleText: string): string =>
  new Set(puzzleText.split('+').map((part) => part.length)).size > 1
    ? puzzleText.replace(/\+\d/g, '.')
    : puzzleText;
