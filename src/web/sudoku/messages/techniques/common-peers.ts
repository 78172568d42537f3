import { listDistinctCells } from '../../../../sudoku/techniques/model/candidate-lists.ts';
import type { Candidate } from '../../../../sudoku/techniques/model/deduction.ts';
import { formatCellList } from './lists.ts';

/**
 * Returns the closing sentence of a step which has shown that one of `patternCellCount` cells holds a digit: the
 * cells of `eliminations` are peers of all those cells, so they cannot hold the digit.
 */
export function describePeerEliminations(
  eliminations: readonly Candidate[],
  patternCellCount: number,
): string {
  const cells = listDistinctCells(eliminations);
  const cellList = formatCellList(cells);
  const { digit } = eliminations[0];
  switch (patternCellCount) {
    case 2:
      return cells.length === 1
        ? `Since ${cellList} shares a row, column or box with both, it cannot be ${digit}.`
        : `Since ${cellList} each share a row, column or box with both, they cannot be ${digit}.`;
    case 3:
      return cells.length === 1
        ? `Since ${cellList} shares a row, column or box with all three, it cannot be ${digit}.`
        : `Since ${cellList} each share a row, column or box with all three, they cannot be ${digit}.`;
    default:
      return cells.length === 1
        ? `Since ${cellList} shares a row, column or box with all of them, it cannot be ${digit}.`
        : `Since ${cellList} each share a row, column or box with all of them, they cannot be ${digit}.`;
  }
}
