/**
 * The parser's fast path for large collections. A *compact line* is exactly 81 digits and dots, so it needs no
 * normalization or classification.
 */
import type { Grid } from '../grid/grid.ts';

/** The value in `DIGIT_BY_CHAR_CODE` of any character other than a digit or a dot. No digit has this bit set. */
const INVALID_CHARACTER_FLAG = 16;

/** Maps a UTF-16 code unit to its digit, to 0 for a dot, or to `INVALID_CHARACTER_FLAG`. */
const DIGIT_BY_CHAR_CODE = new Uint8Array(2 ** 16).fill(INVALID_CHARACTER_FLAG);
for (const character of '.0123456789') DIGIT_BY_CHAR_CODE[character.charCodeAt(0)] = Number(character) || 0;

/**
 * This many grids share one `ArrayBuffer`, because allocating a buffer per grid would cost a tenth of the time to
 * solve an easy puzzle.
 */
const GRIDS_PER_BUFFER = 200;

/** Parses compact lines into grids that are views of a shared buffer. */
export class CompactLineParser {
  #bytes = new Uint8Array(0);
  #buffer = this.#bytes.buffer;
  #usedByteCount = 0;

  /**
   * Parses the line of `text` at index `start`. Returns `undefined` unless the line is 81 digits and dots followed
   * by `\n` or `\r\n`.
   */
  parseLine(text: string, start: number): Grid | undefined {
    if (text[start + 81] !== '\n' && !text.startsWith('\r\n', start + 81)) return undefined;
    if (this.#usedByteCount === this.#bytes.length) {
      this.#bytes = new Uint8Array(81 * GRIDS_PER_BUFFER);
      this.#buffer = this.#bytes.buffer;
      this.#usedByteCount = 0;
    }
    const bytes = this.#bytes;
    const byteOffset = this.#usedByteCount;
    let combinedBits = 0;
    for (let cell = 0; cell < 81; cell++) {
      const digit = DIGIT_BY_CHAR_CODE[text.charCodeAt(start + cell)];
      bytes[byteOffset + cell] = digit;
      combinedBits |= digit;
    }
    if (combinedBits & INVALID_CHARACTER_FLAG) return undefined;
    this.#usedByteCount += 81;
    return new Uint8Array(this.#buffer, byteOffset, 81);
  }
}
