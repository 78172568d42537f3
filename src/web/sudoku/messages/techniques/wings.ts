import { formatList } from '../../../../core/english.ts';
import { getCellName, getUnitName } from '../../../../sudoku/grid/grid.ts';
import { listCellDigits } from '../../../../sudoku/techniques/model/candidate-lists.ts';
import type { Reasoning } from '../../../../sudoku/techniques/step.ts';
import { describePeerEliminations } from './common-peers.ts';
import { formatCellList } from './lists.ts';
import type { ReasoningText } from './reasoning-text.ts';

/** Returns the text of an XY-wing or an XYZ-wing. */
export function describeWing({
  focusUnits: [box],
  cells: [pivot, ...pincers],
  candidates,
  eliminations,
}: Reasoning): ReasoningText {
  const z = eliminations[0].digit;
  const pivotName = getCellName(pivot);
  const pivotDigits = listCellDigits(candidates, pivot);
  const zCells = pivotDigits.includes(z) ? [pivot, ...pincers] : pincers;
  const cases = candidates
    .filter(({ cell, digit }) => cell !== pivot && digit !== z)
    .sort((a, b) => a.digit - b.digit);
  return {
    where:
      pivotDigits.length === 2
        ? `Look in ${getUnitName(box)} for a cell with two candidates, then along its row, column and box for cells with two.`
        : `Look in ${getUnitName(box)} for a cell with three candidates, then along its row, column and box for cells with two.`,
    why: [
      `Cell ${pivotName} can only be ${formatList(pivotDigits, 'or')}.`,
      ...cases.map(
        ({ cell, digit }) =>
          `If ${pivotName} is ${digit}, then ${getCellName(cell)} must be ${z}, its only other candidate.`,
      ),
      `So ${formatCellList(zCells, 'or')} must be ${z}.`,
      describePeerEliminations(eliminations, zCells.length),
    ].join(' '),
  };
}
