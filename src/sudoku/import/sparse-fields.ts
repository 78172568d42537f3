/** Parses rows whose empty cells are blank fields, so that only a digit's position determines its column. */
import { isLetterLabel, splitTokens } from './cell-tokens.ts';

/** The field delimiters of spreadsheet exports. */
const DELIMITERS = ['\t', ';', ','];

/** A closing bracket at the end of a line. A trailing comma before or after the bracket does not start a field. */
const ARRAY_END = /[\]})][\s,;]{0,3}$/;

/** A line that holds a single array, whose items are captured. The array may be sparse, as in `[5,,3]`. */
const SINGLE_ARRAY = /^[\s,[]{0,80}\[([^[\]]*)\][\s,;\]]*$/;

/** The vertical separators of Markdown tables and text-drawn grids. */
const VERTICAL_BAR = /[|¦!:│┃║┆┊╎]/;

/**
 * A row of nine cells with `||` between boxes and no outer border. It has ten bars, like a bordered row, but the
 * text before the first bar and after the last bar is a cell, even if blank.
 */
const BORDERLESS_ROW = /^(?:(?:[^|]+\|){3}\|){2}(?:[^|]+\|){2}[^|]*$/;

/** Splits the line `text` into fields, with '' for a blank field. Returns `undefined` if no field is a blank cell. */
export function parseSparseFields(text: string): string[] | undefined {
  if (ARRAY_END.test(text)) {
    const items = SINGLE_ARRAY.exec(text)?.[1];
    const fields = items ? parseSparseFields(items) : undefined;
    return fields?.slice(0, -1).includes('') ? fields : undefined;
  }
  const parts = DELIMITERS.map((delimiter) => text.split(delimiter)).find(({ length }) => length >= 9);
  const fields = (parts ?? splitAtBars(text) ?? splitTrimmedTabRow(text))?.map((field) =>
    splitTokens(field).join(''),
  );
  if (!fields?.includes('')) return undefined;
  // The blank fields are padding, not cells, if the other fields hold a complete row: as nine fields or as one.
  const filledFields = fields.filter((field) => field !== '' && !isLetterLabel(field));
  return filledFields.length === 9 || filledFields[0]?.length === 9 ? undefined : fields;
}

/** Splits a row with vertical bars between its cells or its boxes. Returns `undefined` if `text` is no such row. */
function splitAtBars(text: string): string[] | undefined {
  const parts = text.split(VERTICAL_BAR);
  if (BORDERLESS_ROW.test(text)) return parts;
  const innerCells = parts.length === 5 ? splitBoxesIntoCells(parts.slice(1, -1)) : parts.slice(1, -1);
  if (innerCells.length < 9) return parts.length >= 9 ? parts : undefined;
  // Non-blank text outside the border is a row label, which is kept as an extra field.
  const [leadingLabel, trailingLabel] = [parts[0], parts[parts.length - 1]].map((part) =>
    part.trim() ? [part] : [],
  );
  return [...leadingLabel, ...innerCells, ...trailingLabel];
}

/**
 * Splits the text of three `boxes` into three cells each, by character position. Returns [] unless the boxes have
 * equal widths, which shows that no space was lost, and hold fewer than nine tokens.
 */
function splitBoxesIntoCells(boxes: string[]): string[] {
  const width = boxes[0].length;
  const isFixedWidth = boxes.every((box) => box.length === width && /^[1-9\s]{3,15}$/.test(box));
  if (!isFixedWidth || splitTokens(boxes.join(' ')).length >= 9) return [];
  const getCellStart = (cellIndex: number) => Math.ceil((cellIndex * width) / 3);
  return boxes.flatMap((box) =>
    [0, 1, 2].map((cellIndex) => box.slice(getCellStart(cellIndex), getCellStart(cellIndex + 1))),
  );
}

/** Splits a tab-separated row that has fewer than nine fields because an editor trimmed its trailing tabs. */
const splitTrimmedTabRow = (text: string): string[] | undefined =>
  /^(?:[1-9]?\t){1,7}[1-9]$/.test(text) ? text.split('\t') : undefined;
