import { formatList } from '../../../core/english.ts';
import type { Conclusion } from '../../../sudoku/game/status-message.ts';
import { getCellName } from '../../../sudoku/grid/grid.ts';
import { listDigitCells, listDistinctDigits } from '../../../sudoku/techniques/model/candidate-lists.ts';
import type { Candidate } from '../../../sudoku/techniques/model/deduction.ts';
import { formatCellList } from './techniques/lists.ts';

/** Returns the instruction to make the change `conclusion`. */
export function describeConclusion(conclusion: Conclusion): string {
  switch (conclusion.kind) {
    case 'place':
      return `Place ${conclusion.digit} in ${getCellName(conclusion.cell)}.`;
    case 'restore-note':
      return `Note ${conclusion.digit} in ${getCellName(conclusion.cell)} again.`;
    case 'clear':
      return `Clear ${getCellName(conclusion.cell)}.`;
    case 'eliminate':
      return describeEliminations(conclusion.candidates);
  }
}

/** Returns one sentence for each group of digits that `eliminations` removes from the same cells. */
function describeEliminations(eliminations: Candidate[]): string {
  const digitsByCellList = Map.groupBy(listDistinctDigits(eliminations), (digit) =>
    formatCellList(listDigitCells(eliminations, digit)),
  );
  return [...digitsByCellList]
    .map(([cellList, digits]) => `Remove ${formatList(digits)} from ${cellList}.`)
    .join(' ');
}
