/** Parses the cells, digits and units out of the English text that releases 1.0.0 and 1.1.0 stored in a Sudoku. */

/** A (cell, digit) pair. */
export interface Candidate {
  cell: number;
  digit: number;
}

/** Returns the index of each cell that `text` names, such as `r1c2`, in order and without duplicates. */
export const parseCells = (text: string): number[] => [
  ...new Set(text.matchAll(/r(\d)c(\d)/g).map(([, row, column]) => Number(row) * 9 + Number(column) - 10)),
];

/** Returns each number in `text` that is not part of a cell name, in order. */
export const parseNumbers = (text: string): number[] => (text.match(/\b\d+\b/g) ?? []).map(Number);

/** Returns the candidates in an instruction such as `Remove 1 and 6 from r1c4, and 7 from r1c4 and r1c5.` */
export const parseEliminations = (text: string): Candidate[] =>
  [...text.matchAll(/(\d[^;]*?) from ((?:r\dc\d(?:, | and )?)+)/g)].flatMap(([, digitList, cellList]) =>
    parseNumbers(digitList).flatMap((digit) => parseCells(cellList).map((cell) => ({ cell, digit }))),
  );

/** The index of the first unit of each type. */
const FIRST_UNITS: Record<string, number> = { row: 0, column: 9, box: 18 };

/** Matches one unit, such as `box 3`, or several of one type, such as `rows 2, 5 and 7`. */
const UNIT_LIST = /\b(row|column|box)(?: (\d)|e?s (\d(?:, \d)* and \d))/gi;

/** Returns the index of each unit that `text` names, in order and without duplicates. */
export const parseUnits = (text: string): number[] => [
  ...new Set(
    [...text.matchAll(UNIT_LIST)].flatMap(([, unitType, number, numberList]) =>
      parseNumbers(number ?? numberList).map(
        (unitNumber) => FIRST_UNITS[unitType.toLowerCase()] + unitNumber - 1,
      ),
    ),
  ),
];

/** Splits `text` after each full stop. */
export const splitSentences = (text: string): string[] => text.split(/(?<=\.) /);
