/** Singles: the only techniques that place a digit. All other techniques only eliminate candidates. */

import { CELLS, listDigits, PEERS, UNITS, UNITS_BY_CELL } from '../../grid/grid.ts';
import { BIT_COUNTS, getSingleDigit } from '../model/bit-masks.ts';
import { PEER_MATRIX } from '../model/candidate-index.ts';
import { createDeduction, type Deduction, type Premise } from '../model/deduction.ts';
import type { Position } from '../model/position.ts';
import type { TechniqueMethod } from '../model/technique-method.ts';
import { findCandidateCell, getFullHouseMask, getHiddenSingleMask } from './place-singles.ts';

/** The unit indexes in search order. Boxes come first, because players find singles in boxes most easily. */
const BOXES_THEN_LINES = [...UNITS.keys()].map((unit) => (unit + 18) % 27);

/** Full house: finds a unit with exactly one empty cell. */
export const fullHouseMethod: TechniqueMethod = {
  *findDeductions(position) {
    for (const unit of BOXES_THEN_LINES) {
      const digit = getSingleDigit(getFullHouseMask(position, unit));
      if (!digit) continue;
      const cell = findCandidateCell(position, unit, digit);
      yield createSingleDeduction(cell, digit, [unit], { cell });
    }
  },
};

/**
 * Hidden single: finds a digit with one candidate cell in a unit. A deduction's `cells` are that cell, then
 * the filled cells that exclude the digit from the unit's other empty cells.
 */
export const hiddenSingleMethod: TechniqueMethod = {
  *findDeductions(position) {
    for (const unit of BOXES_THEN_LINES) {
      for (const digit of listDigits(getHiddenSingleMask(position, unit))) {
        const cell = findCandidateCell(position, unit, digit);
        const deduction = createSingleDeduction(cell, digit, [unit], { unit, digit });
        deduction.cells.push(...findBlockingCells(position, unit, cell, digit));
        yield deduction;
      }
    }
  },
};

/** Naked single: finds a cell with exactly one candidate. */
export const nakedSingleMethod: TechniqueMethod = {
  *findDeductions({ candidates }) {
    for (const cell of CELLS) {
      if (BIT_COUNTS[candidates[cell]] !== 1) continue;
      yield createSingleDeduction(cell, getSingleDigit(candidates[cell]), [...UNITS_BY_CELL[cell]], { cell });
    }
  },
};

/**
 * Returns cells that contain `digit` and together exclude it from every empty cell of `unit` except
 * `targetCell`. Returns an empty array if placed digits alone do not exclude it from all those cells.
 */
function findBlockingCells({ digits }: Position, unit: number, targetCell: number, digit: number): number[] {
  let unblockedCells = UNITS[unit].filter((cell) => !digits[cell] && cell !== targetCell);
  const blockingCells: number[] = [];
  while (unblockedCells.length) {
    const digitPeers = PEERS[unblockedCells[0]].filter((peer) => digits[peer] === digit);
    if (!digitPeers.length) return [];
    // Greedily select the peer that leaves the fewest cells unblocked, so that the explanation lists few
    // cells.
    const unblockedByPeer = digitPeers.map((peer) =>
      unblockedCells.filter((cell) => !PEER_MATRIX[peer * 81 + cell]),
    );
    unblockedCells = unblockedByPeer.reduce((shortest, cells) =>
      cells.length < shortest.length ? cells : shortest,
    );
    blockingCells.push(digitPeers[unblockedByPeer.indexOf(unblockedCells)]);
  }
  return blockingCells.sort((a, b) => a - b);
}

/** Returns the deduction that places `digit` in `cell`. The hint names the last unit of `units`. */
function createSingleDeduction(cell: number, digit: number, units: number[], premise: Premise): Deduction {
  return createDeduction({
    placements: [{ cell, digit }],
    focusUnits: units.slice(-1),
    units,
    cells: [cell],
    candidates: [{ cell, digit }],
    premises: [premise],
  });
}
