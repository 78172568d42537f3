/** The parser's lexical rules: which tokens are cells, and which characters separate tokens. */

/** The characters that denote an empty cell (*empty markers*), escaped for use in a regex character class. */
const EMPTY_MARKERS = '0.\\-_*?xXoO·•–—□☐◻⬜⬛';

const ONLY_CELL_CHARACTERS = new RegExp(`^[1-9${EMPTY_MARKERS}]+$`);
const NON_CELL_CHARACTER = new RegExp(`[^1-9${EMPTY_MARKERS}]`, 'u');
const EMPTY_CELL = new RegExp(`^[${EMPTY_MARKERS}]?$`);

const GIVEN_DIGIT = /^[1-9]$/;

/** A token: a run of anything except whitespace, list and URL punctuation, quotes and box-drawing characters. */
const TOKEN = /[^\s,;:|¦!+=~/\\&#<>()[\]{}"'`“”‘’\u2500-\u257f]+/g;

/**
 * A word: two consecutive letters, unless both could be cells (the markers x and o, or A to G in a 16×16 grid), or
 * a single letter used as an identifier in source code.
 */
const WORD = /(?![A-GxXoO]{2})\p{L}{2}|\p{L}\d?(?: ?=|":|[([])/u;

/** Two or more different digits: the candidates of an unsolved cell. */
const CANDIDATE_LIST = /^(?:([1-9])(?![1-9]{0,8}\1)){2,9}$/;

/** A player's entry in the SudoCue format, which prefixes the digit with `u`. Entries are not part of the puzzle. */
const SUDOCUE_ENTRY = /^u[1-9]$/;

/** Splits `text` into tokens, discarding the separators. */
export const splitTokens = (text: string): string[] => text.match(TOKEN) ?? [];

/** Returns whether `text` is non-empty and has only digits and empty markers. */
export const hasOnlyCells = (text: string): boolean => ONLY_CELL_CHARACTERS.test(text);

/** Returns whether `token` is exactly one digit or one empty marker. */
export const isSingleCell = (token: string): boolean => token.length === 1 && hasOnlyCells(token);

/** Returns the digit in `cellText`, or 0 if `cellText` is not a single digit from 1 to 9. */
export const parseGivenDigit = (cellText: string): number =>
  GIVEN_DIGIT.test(cellText) ? Number(cellText) : 0;

/** Returns whether `cellText` denotes an empty cell: one empty marker, or '' (a blank spreadsheet field). */
export const isEmptyCellText = (cellText: string): boolean => EMPTY_CELL.test(cellText);

/**
 * Returns a grid's `cells` with a player's candidate lists and entries replaced by '.'. Formats that save those use
 * them instead of empty markers. So if any cell is empty, a token such as "12" is more likely a typo, and `cells`
 * is returned unchanged for the caller to report.
 */
export const clearCandidatesAndEntries = (cells: string[]): string[] =>
  cells.some(isEmptyCellText)
    ? cells
    : cells.map((cell) => (CANDIDATE_LIST.test(cell) || SUDOCUE_ENTRY.test(cell) ? '.' : cell));

/** Returns whether `token` is a letter that can label a row. The range ends at J because some formats skip I. */
export const isLetterLabel = (token: string): boolean => /^[A-J]$/i.test(token);

/** Returns whether `text` contains a word, which distinguishes a title from a row of cells. */
export const hasWord = (text: string): boolean => WORD.test(text);

/**
 * Returns an error message for the first character of `text` that is neither a digit nor an empty marker, or
 * `undefined` if there is none. An unprintable character is named by its code point, so the message is safe to
 * print.
 */
export function getInvalidCharacterMessage(text: string): string | undefined {
  const character = NON_CELL_CHARACTER.exec(text)?.[0];
  if (character === undefined) return undefined;
  const hexCodePoint = character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0');
  const characterName = /[\p{L}\p{N}\p{P}\p{S}]/u.test(character)
    ? `"${character}"`
    : `The character U+${hexCodePoint}`;
  return `${characterName} is neither a digit from 1 to 9 nor a mark for an empty cell, such as "." or "0".`;
}
