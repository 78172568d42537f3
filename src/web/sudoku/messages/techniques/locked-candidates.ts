import { getUnitName, getUnitType } from '../../../../sudoku/grid/grid.ts';
import type { Reasoning } from '../../../../sudoku/techniques/step.ts';
import { formatCellList } from './lists.ts';
import type { ReasoningText } from './reasoning-text.ts';

/** Returns the text of a pointing or claiming step. */
export function describeLockedCandidates({
  units: [baseUnit, coverUnit],
  cells,
  candidates: [{ digit }],
}: Reasoning): ReasoningText {
  const [baseName, coverName] = [getUnitName(baseUnit), getUnitName(coverUnit)];
  return {
    where: `Look at where ${digit} can go in ${baseName}.`,
    why: [
      `The ${digit} of ${baseName} must be in ${formatCellList(cells, 'or')}.`,
      {
        row: `Whichever it is, that is also the ${digit} of ${coverName}, so the rest of the row cannot hold ${digit}.`,
        column: `Whichever it is, that is also the ${digit} of ${coverName}, so the rest of the column cannot hold ${digit}.`,
        box: `Whichever it is, that is also the ${digit} of ${coverName}, so the rest of the box cannot hold ${digit}.`,
      }[getUnitType(coverUnit)],
    ].join(' '),
  };
}
