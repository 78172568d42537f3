/**
 * Parses puzzles from saved files and pasted text. One set of heuristics handles all formats: `normalize-line.ts`
 * and `cell-tokens.ts` recognize cells, `classify-line.ts` classifies lines, and `row-grouper.ts` groups rows into
 * grids. Any text that resembles part of a puzzle produces a grid or an error, and is never silently skipped.
 */
import { type Grid, parseGrid } from '../grid/grid.ts';
import { ArrayLineJoiner } from './array-line-joiner.ts';
import { getInvalidCharacterMessage } from './cell-tokens.ts';
import { classifyLine } from './classify-line.ts';
import { CompactLineParser } from './compact-line-parser.ts';
import { normalizeLine } from './normalize-line.ts';
import type { ParseResult } from './parse-result.ts';
import { RowGrouper } from './row-grouper.ts';

/**
 * The default line length limit, enough for 100,000 puzzles. A whole line is buffered, so a much longer line could
 * exhaust memory.
 */
const DEFAULT_MAX_LINE_LENGTH = 10_000_000;

/** The maximum cell count (ten rows) for which an error has a `draft`. Longer input is not a mistyped 9×9 grid. */
const MAX_DRAFT_CELLS = 90;

const LINE_TERMINATOR = /\r\n|[\n\r\u0085\u2028\u2029]/g;

const LINE_TOO_LONG_MESSAGE = 'This line is too long. Give each puzzle its own.';
const ONE_CELL_PER_LINE_MESSAGE = 'From here each cell has a line to itself. Write 9 on a line, or all 81.';
const NO_PUZZLE_MESSAGE =
  'No puzzle was found. Write 81 cells on a line, or 9 rows of 9, with "." or "0" for an empty cell.';
const NOT_PLAIN_TEXT_MESSAGE =
  'A NUL character shows that this is not plain text. Save it as UTF-8 and try again.';

/**
 * Parses every puzzle in `text`, in order, with an error result for each malformed puzzle. Always returns at least
 * one result. Conflicting givens are not a parse error: `validatePuzzle` reports them.
 */
export function parsePuzzles(text: string): ParseResult[] {
  const parser = new PuzzleParser();
  return [...parser.parseChunk(text), ...parser.endInput()];
}

/**
 * The streaming form of `parsePuzzles`. Accepts chunks split at any index, and returns each result as soon as later
 * input cannot change it.
 */
export class PuzzleParser {
  readonly #compactLineParser = new CompactLineParser();
  readonly #arrayLineJoiner = new ArrayLineJoiner();
  readonly #rowGrouper = new RowGrouper();
  readonly #maxLineLength: number;
  /** The buffered text of the current line, whose terminator has not arrived yet. */
  #lineBuffer = '';
  /** Whether the previous chunk ended in `\r`, so that a leading `\n` belongs to the same line terminator. */
  #isAfterCarriageReturn = false;
  /** The number of consecutive single-cell lines, ignoring blank lines and borders. */
  #singleCellLineCount = 0;
  /** The line number of the first of the consecutive single-cell lines. */
  #firstSingleCellLine = 0;
  /** The line number of the most recent complete line, or 0 before the first. */
  #lineNumber = 0;
  #hasResults = false;

  /** Whether a NUL character showed that the input is not plain text. The parser then ignores all further input. */
  isAborted = false;

  /** Each line is parsed synchronously, so a caller that must not block for long passes a lower `maxLineLength`. */
  constructor(maxLineLength = DEFAULT_MAX_LINE_LENGTH) {
    this.#maxLineLength = maxLineLength;
  }

  /** Parses the next `chunk` of the input, and returns the results that it completes. */
  parseChunk(chunk: string): ParseResult[] {
    const results: ParseResult[] = [];
    let start = this.#isAfterCarriageReturn && chunk[0] === '\n' ? 1 : 0;
    if (chunk) this.#isAfterCarriageReturn = chunk.endsWith('\r');

    while (!this.isAborted) {
      // The fast path applies only when nothing is buffered, so that results stay in input order.
      const areBuffersEmpty =
        !this.#lineBuffer && !this.#rowGrouper.hasBufferedRows && !this.#arrayLineJoiner.hasBufferedLine;
      const grid = areBuffersEmpty && this.#compactLineParser.parseLine(chunk, start);
      if (grid) {
        results.push({ line: ++this.#lineNumber, grid });
        start += chunk[start + 81] === '\r' ? 83 : 82;
        this.#singleCellLineCount = 0;
        continue;
      }
      LINE_TERMINATOR.lastIndex = start;
      const terminator = LINE_TERMINATOR.exec(chunk);
      const segment = chunk.slice(start, terminator?.index);
      if (segment.includes('\0')) {
        this.isAborted = true;
        results.push(...this.#rowGrouper.flushRows(), {
          line: this.#lineNumber + 1,
          problem: NOT_PLAIN_TEXT_MESSAGE,
        });
        break;
      }
      if (this.#lineBuffer.length <= this.#maxLineLength) this.#lineBuffer += segment;
      if (!terminator) break;
      start = terminator.index + terminator[0].length;
      for (const result of this.#parseBufferedLine()) results.push(result);
    }
    this.#hasResults ||= results.length > 0;
    return results;
  }

  /** Ends the input and returns the remaining results, or a "no puzzle" error if the whole input produced none. */
  endInput(): ParseResult[] {
    if (this.isAborted) return [];
    // The second call parses an empty line, which flushes an array literal that was never closed.
    const results = [
      ...this.#parseBufferedLine(),
      ...this.#parseBufferedLine(),
      ...this.#rowGrouper.flushRows(),
    ];
    return this.#hasResults || results.length > 0 ? results : [{ line: 1, problem: NO_PUZZLE_MESSAGE }];
  }

  /** Parses the buffered line, and yields the results that it completes. */
  *#parseBufferedLine(): Generator<ParseResult> {
    const rawLine = this.#lineBuffer;
    this.#lineBuffer = '';
    this.#lineNumber++;
    if (rawLine.length > this.#maxLineLength)
      return yield* [
        ...this.#rowGrouper.flushRows(),
        { line: this.#lineNumber, problem: LINE_TOO_LONG_MESSAGE },
      ];
    const joined = this.#arrayLineJoiner.addLine(this.#lineNumber, normalizeLine(rawLine));
    if (!joined) return;

    const { line } = joined;
    const classified = classifyLine(joined.text);
    if (classified.kind === 'row') yield* this.#rowGrouper.addRow({ line, ...classified });
    else if (classified.kind === 'gap') yield* this.#rowGrouper.endParagraph();
    else if (classified.kind !== 'rule') yield* this.#rowGrouper.flushRows();

    if (classified.kind === 'puzzles') yield* parseInlinePuzzles(classified.puzzles, line);
    else if (classified.kind === 'unclear') yield { line, problem: classified.problem };
    if (classified.kind === 'gap' || classified.kind === 'rule') return;
    this.#singleCellLineCount = classified.kind === 'cell' ? this.#singleCellLineCount + 1 : 0;
    if (this.#singleCellLineCount === 1) this.#firstSingleCellLine = line;
    if (this.#singleCellLineCount === 9)
      yield { line: this.#firstSingleCellLine, problem: ONE_CELL_PER_LINE_MESSAGE };
  }
}

/** Parses the `puzzles` found on line number `line`, omitting a solution that is adjacent to its puzzle. */
function parseInlinePuzzles(puzzles: string[], line: number): ParseResult[] {
  const results = puzzles.map((cells): ParseResult => {
    const problem = getInvalidCharacterMessage(cells) ?? getCellCountMessage(cells);
    if (!problem) return { line, grid: parseGrid(cells) };
    return { line, problem, draft: cells.length <= MAX_DRAFT_CELLS ? parseGrid(cells) : undefined };
  });
  return removeAdjacentSolutions(results);
}

/** Returns `results` without each full grid that directly precedes or follows the puzzle that it solves. */
export function removeAdjacentSolutions(results: ParseResult[]): ParseResult[] {
  const grids = results.map((result) => ('grid' in result ? result.grid : undefined));
  return results.filter(
    (_, index) =>
      !isCompletedPuzzle(grids[index], grids[index - 1]) &&
      !isCompletedPuzzle(grids[index], grids[index + 1]),
  );
}

/** Returns an error message if a puzzle string does not have 81 cells, and otherwise `undefined`. */
function getCellCountMessage({ length }: string): string | undefined {
  if (length === 81) return undefined;
  return `This puzzle has ${length} cells, but it should have 81. Only 9×9 is supported.`;
}

/** Returns whether `fullGrid` equals `puzzle` with all empty cells filled. Does not check for conflicts. */
function isCompletedPuzzle(fullGrid: Grid | undefined, puzzle: Grid | undefined): boolean {
  if (!fullGrid || !puzzle || fullGrid.includes(0) || !puzzle.includes(0)) return false;
  return puzzle.every((digit, cell) => digit === 0 || digit === fullGrid[cell]);
}
