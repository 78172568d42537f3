/** Rejoins array literals that a code formatter has wrapped, either at the line width or after every item. */
import { isSingleCell, splitTokens } from './cell-tokens.ts';

/** The text of one or more joined lines, and the line number of the first. */
type JoinedLine = { line: number; text: string };

/** Joining stops at this many characters, which is several times the length of a puzzle's array literal. */
const MAX_JOINED_LENGTH = 2000;

/** Receives lines in order, and buffers each line that ends in the middle of a bracketed row or puzzle. */
export class ArrayLineJoiner {
  /** Whether the most recent bracket was an opening bracket. */
  #isInsideBrackets = false;
  /** The buffered lines, joined. */
  #bufferedLine: JoinedLine | undefined;
  /** The buffered text after the most recent bracket. */
  #itemsText = '';

  /** Whether any line is buffered. */
  get hasBufferedLine(): boolean {
    return this.#bufferedLine !== undefined;
  }

  /** Returns `text` joined to the buffered lines, or buffers it and returns `undefined` if the array continues. */
  addLine(line: number, text: string): JoinedLine | undefined {
    const bufferedLine = this.#bufferedLine;
    const joined = bufferedLine
      ? { line: bufferedLine.line, text: `${bufferedLine.text} ${text.trim()}` }
      : { line, text };
    const lastBracketIndex = Math.max(...[...'[{()}]'].map((bracket) => text.lastIndexOf(bracket)));
    if (lastBracketIndex >= 0) this.#isInsideBrackets = '[{('.includes(text[lastBracketIndex]);
    this.#itemsText =
      (bufferedLine && lastBracketIndex < 0 ? this.#itemsText : '') + text.slice(lastBracketIndex + 1);

    const mayContinue =
      this.#isInsideBrackets && text.trimEnd().endsWith(',') && joined.text.length < MAX_JOINED_LENGTH;
    this.#bufferedLine = mayContinue && isIncompleteCellList(this.#itemsText) ? joined : undefined;
    return this.#bufferedLine ? undefined : joined;
  }
}

/** Returns whether `text` is single cells, each followed by a comma, that total neither a row nor a puzzle. */
function isIncompleteCellList(text: string): boolean {
  const items = splitTokens(text);
  const isList = items.length === text.split(',').length - 1 && items.every(isSingleCell);
  return isList && items.length !== 9 && items.length < 81;
}
