import type { CellSet } from '../../grid/cell-set.ts';
import { CELLS, DIGITS, PEERS, UNITS, UNITS_BY_CELL } from '../../grid/grid.ts';
import { BIT_INDEXES, getSingleDigit } from './bit-masks.ts';
import type { Candidate } from './deduction.ts';
import type { Position } from './position.ts';

/**
 * A position with an inverted index: besides the candidate digits of each cell, it holds the candidate cells
 * of each digit in each unit.
 *
 * A *cell mask* is a 9-bit mask of one unit's cells, in which bit `i` represents the cell `UNITS[unit][i]`.
 */
export interface CandidateIndex extends Position {
  /** At index `unit * 9 + digit - 1`: the cell mask of the unit's cells that have the digit as a candidate. */
  cellMasks: readonly number[];
}

/** A zero-filled `cellMasks` array (27 units × 9 digits), which `indexCandidates` copies. */
const EMPTY_CELL_MASKS = Array.from({ length: 27 * 9 }, () => 0);

/** Indexed by cell: the cell's bit in the cell masks of its row, its column and its box. */
const CELL_MASK_BITS = CELLS.map((cell) => UNITS_BY_CELL[cell].map((unit) => 1 << UNITS[unit].indexOf(cell)));

/**
 * Builds the index that all technique searches of one position share. The index is stale once a step is applied
 * to the position.
 */
export function indexCandidates({ digits, candidates }: Position): CandidateIndex {
  const cellMasks = EMPTY_CELL_MASKS.slice();
  for (let cell = 0; cell < 81; cell++) {
    const units = UNITS_BY_CELL[cell];
    const cellBits = CELL_MASK_BITS[cell];
    for (let remainingDigits = candidates[cell]; remainingDigits; remainingDigits &= remainingDigits - 1) {
      const digitIndex = getSingleDigit(remainingDigits & -remainingDigits) - 1;
      cellMasks[units[0] * 9 + digitIndex] |= cellBits[0];
      cellMasks[units[1] * 9 + digitIndex] |= cellBits[1];
      cellMasks[units[2] * 9 + digitIndex] |= cellBits[2];
    }
  }
  return { digits, candidates, cellMasks };
}

/** Returns the cell mask of the cells of `unit` that have `digit` as a candidate. */
export const getUnitCellMask = (index: CandidateIndex, unit: number, digit: number): number =>
  index.cellMasks[unit * 9 + digit - 1];

/**
 * Memoizes `computeResult` for the most recent index only, because several techniques request the same result
 * for one index in succession.
 */
export function memoizeByIndex<Result>(
  computeResult: (index: CandidateIndex) => Result,
): (index: CandidateIndex) => Result {
  let cached: { index: CandidateIndex; result: Result } | undefined;
  return (index) => {
    if (cached?.index !== index) cached = { index, result: computeResult(index) };
    return cached.result;
  };
}

/** Returns an array, indexed by digit (1 to 9), of the set of cells that have the digit as a candidate. */
export const getCellSetsByDigit = memoizeByIndex((index): CellSet[] => {
  const getBandMask = (row: number, digit: number) =>
    getUnitCellMask(index, row, digit) |
    (getUnitCellMask(index, row + 1, digit) << 9) |
    (getUnitCellMask(index, row + 2, digit) << 18);
  return [
    [0, 0, 0],
    ...DIGITS.map((digit): CellSet => [getBandMask(0, digit), getBandMask(3, digit), getBandMask(6, digit)]),
  ];
});

/** Returns the cells of `unit` that `cellMask` selects. */
export const listUnitCells = (unit: number, cellMask: number): number[] =>
  BIT_INDEXES[cellMask].map((cellOffset) => UNITS[unit][cellOffset]);

/** Returns the candidates that `cells` have in `position`, restricted to the digits in `digitMask`. */
export function listCandidates(position: Position, cells: readonly number[], digitMask: number): Candidate[] {
  const candidates: Candidate[] = [];
  for (const cell of cells) {
    for (const bitIndex of BIT_INDEXES[position.candidates[cell] & digitMask])
      candidates.push({ cell, digit: bitIndex + 1 });
  }
  return candidates;
}

/** At index `a * 81 + b`: 1 if cells `a` and `b` are peers, else 0. Replaces `arePeers` in inner loops. */
export const PEER_MATRIX = new Uint8Array(81 * 81);
for (const cell of CELLS) for (const peer of PEERS[cell]) PEER_MATRIX[cell * 81 + peer] = 1;

/** Returns the cells that are peers of every cell in `cells`. */
export const listCommonPeers = (cells: readonly number[]): number[] =>
  PEERS[cells[0]].filter((peer) => cells.every((cell) => PEER_MATRIX[cell * 81 + peer]));

/** Returns the units that contain every cell in `cells`. */
export const listCommonUnits = (cells: readonly number[]): number[] =>
  UNITS_BY_CELL[cells[0]].filter((unit) => cells.every((cell) => UNITS_BY_CELL[cell].includes(unit)));
