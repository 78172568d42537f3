import { ALL_DIGITS_MASK, type Grid, getDigitMask, PEERS, UNITS_BY_CELL } from '../../grid/grid.ts';
import type { Deduction } from './deduction.ts';

/** A partly solved puzzle: the filled digits, and the remaining candidates of every empty cell. */
export interface Position {
  digits: Grid;
  /** Indexed by cell: the digit mask of the cell's remaining candidates, or 0 if the cell is filled. */
  candidates: Uint16Array;
}

/** Creates a position from a copy of `grid`. Each empty cell's candidates are the digits that no peer holds. */
export function createPosition(grid: Grid): Position {
  const usedDigitMasks = new Uint16Array(27);
  for (let cell = 0; cell < 81; cell++) {
    if (grid[cell]) for (const unit of UNITS_BY_CELL[cell]) usedDigitMasks[unit] |= getDigitMask(grid[cell]);
  }
  const candidates = new Uint16Array(81);
  for (let cell = 0; cell < 81; cell++) {
    if (grid[cell]) continue;
    const units = UNITS_BY_CELL[cell];
    candidates[cell] =
      ALL_DIGITS_MASK & ~(usedDigitMasks[units[0]] | usedDigitMasks[units[1]] | usedDigitMasks[units[2]]);
  }
  return { digits: new Uint8Array(grid), candidates };
}

/** Returns a deep copy of a position. */
export const clonePosition = ({ digits, candidates }: Position): Position => ({
  digits: digits.slice(),
  candidates: candidates.slice(),
});

/** Writes `digit` into `cell` and removes `digit` from the candidates of the cell's peers. Mutates the position. */
export function placeDigit({ digits, candidates }: Position, cell: number, digit: number): void {
  digits[cell] = digit;
  candidates[cell] = 0;
  const otherDigitsMask = ~getDigitMask(digit);
  const peers = PEERS[cell];
  for (let index = 0; index < peers.length; index++) candidates[peers[index]] &= otherDigitsMask;
}

/** Applies the eliminations and placements of `step` to `position`, in place. */
export function applyStep(position: Position, step: Deduction): void {
  for (const { cell, digit } of step.eliminations) position.candidates[cell] &= ~getDigitMask(digit);
  for (const { cell, digit } of step.placements) placeDigit(position, cell, digit);
}

/** Returns whether every cell of `position` holds a digit. */
export const isPositionFilled = (position: Position): boolean => !position.digits.includes(0);
