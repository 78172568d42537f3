/** Classifies a single line of input, without reference to the surrounding lines. */
import {
  clearCandidatesAndEntries,
  hasOnlyCells,
  hasWord,
  isLetterLabel,
  isSingleCell,
  splitTokens,
} from './cell-tokens.ts';
import type { InputRow } from './parse-rows.ts';
import { parseSparseFields } from './sparse-fields.ts';

/** The classification of one line of input. */
type ClassifiedLine =
  /** One or more complete puzzles, possibly malformed, each as a string with one character per cell. */
  | { kind: 'puzzles'; puzzles: string[] }
  /** One grid row, possibly malformed. See `InputRow` in `parse-rows.ts`. */
  | ({ kind: 'row' } & Omit<InputRow, 'line'>)
  /** A line with too many cells to ignore, but with no layout that can be parsed reliably. */
  | { kind: 'unclear'; problem: string }
  /**
   * A line without a row or a puzzle. `words` (a title) and `cell` (a single cell, which may be a puzzle's number)
   * end the current grid. `gap` (a line with no tokens) may end it. `rule` (a horizontal border) is ignored.
   */
  | { kind: 'words' | 'cell' | 'gap' | 'rule' };

/** A line with at least this many cells (a third of a grid) is treated as a puzzle, whatever else it contains. */
const MIN_PUZZLE_CELLS = 27;

/** At least this many separate cells (a row minus one) among fewer words are treated as a malformed row. */
const MIN_ROW_CELLS = 8;

/**
 * The maximum number of cells in a row, which allows for a spreadsheet's blank margins. Rows are buffered in
 * memory, so a wider line is parsed immediately, as a puzzle.
 */
const MAX_ROW_CELLS = 200;

/** A heading with no letters: a puzzle's number, a rating or a date. Must not match a row such as `1.23.4567`. */
const NUMERIC_HEADING =
  /^(?:\d{1,3}[.):]?|\d\d?\.\d|\d{4}-\d\d-\d\d|20\d\d(?:[-.]\d\d?){2}|(?:\d\d[./]){2}\d{4}|(?:\d\d?[./]){2}20\d\d)$/;

/** Nine characters that are digits and repetitions of one other character, as in `53@@7@@@@`. */
const DIGITS_AND_ONE_MARKER = /^(?=.{9}$)(?=.*\d)\d*(\D)(?:\d|\1)*$/u;

/** Text that cannot be a row: a repeated digit (`7.2/1.2/1.2`), or both `0` and `.` as empty cells (`0.0012345`). */
const IMPOSSIBLE_ROW = /([1-9]).*\1|0.*\.|\..*0/;

/** Evidence that a line is source code: a quote, an assignment, or a bracketed list that starts with a cell. */
const SOURCE_CODE_SYNTAX = /["'=]|[[{(] ?[\d.][, ]/;

const MIXED_CONTENT_ERROR: ClassifiedLine = {
  kind: 'unclear',
  problem: 'Words and cells are mixed here. Give each row or puzzle a line, with "." for an empty cell.',
};

/** Classifies the line `text`, which must be the output of `normalizeLine`. */
export function classifyLine(text: string): ClassifiedLine {
  const tokens = splitTokens(text);
  const puzzleTokens = tokens.filter(isPuzzleToken);
  if (puzzleTokens.some((token) => token.length === 81)) return classifyMixedLine(text, tokens);

  const fields = parseSparseFields(text);
  if (isHorizontalBorder(text, tokens)) return { kind: 'rule' };
  if (tokens.length === 0 && !fields) return { kind: 'gap' };
  const puzzles = hasWord(text)
    ? undefined
    : (joinTokensIntoPuzzles(tokens) ?? (fields && joinTokensIntoPuzzles(fields)));
  if (puzzles || puzzleTokens.length > 0) return { kind: 'puzzles', puzzles: puzzles ?? puzzleTokens };
  if (/^[\d.]$/.test(text.trim()) && !fields) return { kind: 'cell' };
  if (NUMERIC_HEADING.test(text.trim()) && !fields) return { kind: 'words' };
  if (hasNonCellText(text, tokens, fields) && !hasRowShape(tokens, fields))
    return classifyMixedLine(text, tokens);
  const cells = fields ?? splitRowIntoCells(tokens);
  if (cells.length <= MAX_ROW_CELLS) return { kind: 'row', cells };
  return { kind: 'puzzles', puzzles: [cells.map((cell) => cell || '.').join('')] };
}

/** Classifies a line that may hold cells among other text, as in `grid = [[5, 3, …` or `{"puzzle": …, "level": 2}`. */
function classifyMixedLine(text: string, tokens: string[]): ClassifiedLine {
  const sequences = findCellSequences(text);
  const puzzlesBySequence = sequences.map((sequence) =>
    isPuzzleToken(sequence[0]) ? sequence : joinTokensIntoPuzzles(sequence),
  );
  if (puzzlesBySequence.some(Boolean)) {
    // Ignore short sequences beside a puzzle (ratings, counts), but keep long ones to report as malformed puzzles.
    const cellsBySequence = sequences.map((sequence, index) =>
      (puzzlesBySequence[index] ? [] : sequence.filter(hasRowOrCellLength)).join(''),
    );
    const puzzles = puzzlesBySequence.flatMap(
      (sequencePuzzles, index) =>
        sequencePuzzles ?? (cellsBySequence[index].length < MIN_PUZZLE_CELLS ? [] : cellsBySequence[index]),
    );
    return { kind: 'puzzles', puzzles };
  }
  const isCode = SOURCE_CODE_SYNTAX.test(text);
  const rows = sequences.filter((sequence) => isRowSequence(sequence, isCode));
  if (rows.length === 1) return { kind: 'row', cells: splitRowIntoCells(rows[0]), mayBeTitle: !isCode };
  return rows.length > 1 || isLikelyPuzzlePart(tokens) ? MIXED_CONTENT_ERROR : { kind: 'words' };
}

/**
 * Returns the sequences of consecutive cell tokens in `text`. A sequence ends at any other token and at `=`, `:` or
 * `[[`. A puzzle token (see `isPuzzleToken`) forms a sequence by itself.
 */
function findCellSequences(text: string): string[][] {
  const sequences: string[][] = [];
  let isInSequence = false;
  // Remove array dimensions, as in `board[9][9]`, which are not cells. Replace each sequence terminator with `$`, a
  // token that is not a cell.
  const delimitedText = text
    .replace(/(?<=\p{L})(?:\[\d(?:, ?\d)?\]){1,2}/gu, ' ')
    .replace(/[=:]|\[\[/g, ' $ ');
  for (const token of splitTokens(delimitedText)) {
    const isCellToken = !isPuzzleToken(token) && hasOnlyCells(token);
    if (isCellToken && isInSequence) sequences[sequences.length - 1].push(token);
    else if (isCellToken || isPuzzleToken(token)) sequences.push([token]);
    isInSequence = isCellToken;
  }
  return sequences;
}

/** Returns whether `token` is a whole puzzle, possibly truncated or mistyped, rather than a border or an identifier. */
function isPuzzleToken(token: string): boolean {
  if (token.length < MIN_PUZZLE_CELLS) return false;
  if (hasOnlyCells(token)) return /\d/.test(token) || !/[^.]/.test(token);
  if (token.length === 81) return /\d/.test(token);
  // A mistyped puzzle has a letter or two, whereas a checksum or a URL has many.
  return /\d/.test(token) && token.replace(/\P{L}|[xo]/giu, '').length < token.length / 10;
}

/**
 * Returns the 81-character puzzles that `tokens` form, or `undefined` unless the tokens have equal lengths and
 * total a multiple of 81 cells. Tokens of unequal length could be a truncated puzzle followed by its rating.
 */
function joinTokensIntoPuzzles(tokens: string[]): string[] | undefined {
  if (tokens.length < 9 && tokens.every(({ length }) => length < MIN_PUZZLE_CELLS)) return;
  const groups = (tokens.length === 81 ? clearCandidatesAndEntries(tokens) : tokens).map(
    (token) => token || '.',
  );
  const groupLength = groups[0]?.length;
  const cells = groups.join('');
  if (
    cells.length % 81 !== 0 ||
    81 % groupLength !== 0 ||
    groups.some((group) => group.length !== groupLength)
  )
    return;
  // If no cell is empty, three-digit groups are a list of numbers, and nine identical groups such as `123456789`
  // are a row of candidates.
  if (!/[^1-9]/.test(cells) && (groupLength === 3 || new Set(groups).size === 1)) return;
  return cells.match(/.{81}/gs) ?? undefined;
}

/**
 * Returns whether the line `text` is only a horizontal border. Nine identical markers could be an empty row, so
 * `row-grouper.ts` decides that case.
 */
function isHorizontalBorder(text: string, tokens: string[]): boolean {
  if (/[\p{L}\p{N}]/u.test(text) || !/[-_*=~–—+─━═]/.test(text)) return false;
  return /[^"\s] ?\+|^\s*\+/.test(text) || !/^(.)\1{8}$/.test(tokens.join(''));
}

/** Returns whether the line has a title, an identifier or a table header such as `c1,c2,c3`. Ignores a row label. */
function hasNonCellText(text: string, tokens: string[], fields?: string[]): boolean {
  if (hasWord(text)) return true;
  const content = tokens.filter((token) => !(token === fields?.[0] && isLetterLabel(token))).join('');
  const nonCellCount = [...content].filter((character) => !hasOnlyCells(character)).length;
  return nonCellCount * 2 >= content.length && content !== '';
}

/**
 * Returns whether the line is shaped like a row. Its non-cell tokens are then invalid cells or unknown empty
 * markers, not words.
 */
function hasRowShape(tokens: string[], fields?: string[]): boolean {
  if ((fields ?? tokens).length === 9 && tokens.filter(isSingleCell).length * 2 > tokens.length) return true;
  return tokens.length <= 3 && DIGITS_AND_ONE_MARKER.test(tokens.join(''));
}

/**
 * Returns whether `tokens`, found next to words, are a row rather than a date, a number, the digits 1 to 9 in order
 * or the dashes around a title. `isCode` says whether the line looks like source code.
 */
function isRowSequence(tokens: string[], isCode: boolean): boolean {
  const cells = tokens.join('');
  if (cells.length !== 9 || tokens.some((token) => token.length !== tokens[0].length)) return false;
  if (tokens.length === 9) return isCode || cells !== '123456789';
  const isNumber =
    IMPOSSIBLE_ROW.test(cells) || NUMERIC_HEADING.test(cells) || (!isCode && /^[1-9]+$/.test(cells));
  return /[\d.]/.test(cells) && !isNumber;
}

/**
 * Returns whether the `tokens` of a line with words include enough cells to be part of a puzzle. The most repeated
 * word counts as a cell, because it may denote an empty cell.
 */
function isLikelyPuzzlePart(tokens: string[]): boolean {
  let cellCount = 0;
  for (const token of tokens) {
    if (hasOnlyCells(token) && /[\d.]/.test(token)) cellCount += token.length;
    if (cellCount >= MIN_PUZZLE_CELLS) return true;
  }
  const cells = tokens.filter(isSingleCell);
  // Consecutive digits indicate a header such as `Column 1, Column 2, …`.
  if (cells.length >= MIN_ROW_CELLS && '0123456789'.includes(cells.join(''))) return false;
  const wordCounts = new Map<string, number>();
  for (const token of tokens)
    if (!isSingleCell(token)) wordCounts.set(token, (wordCounts.get(token) ?? 0) + 1);
  const maxRepeatCount = [...wordCounts.values()].reduce(
    (maxCount, count) => (count > 1 ? Math.max(maxCount, count) : maxCount),
    0,
  );
  return cells.length + maxRepeatCount >= Math.max(MIN_ROW_CELLS, tokens.length / 2);
}

/** Returns whether a token has the length of one cell or of one row. */
const hasRowOrCellLength = ({ length }: string): boolean => length === 1 || length === 9;

/**
 * Returns the cells of a row: one per token if there are at least nine `tokens`, and otherwise one per character,
 * as in `1..|...|7..`.
 */
const splitRowIntoCells = (tokens: string[]): string[] =>
  tokens.length >= 9 ? tokens : [...tokens.join('')];
