import { formatList } from '../../../../core/english.ts';
import { getCellName } from '../../../../sudoku/grid/grid.ts';
import { listCellDigits, listDistinctDigits } from '../../../../sudoku/techniques/model/candidate-lists.ts';
import type { Reasoning } from '../../../../sudoku/techniques/step.ts';
import type { ReasoningText } from './reasoning-text.ts';

/** Returns the text of a BUG+1. */
export function describeBugPlusOne({ cells: [cell], candidates, eliminations }: Reasoning): ReasoningText {
  const cellName = getCellName(cell);
  const eliminatedDigits = listDistinctDigits(eliminations);
  const extraDigit = listCellDigits(candidates, cell).find((digit) => !eliminatedDigits.includes(digit));
  return {
    where: 'Look for the only empty cell that has more than two candidates.',
    why: [
      `Every empty cell has two candidates but ${cellName}.`,
      `Without its ${extraDigit}, each candidate would also have two places in every row, column and box.`,
      'Taking the other candidate in each cell would then turn any solution into a second.',
      `The puzzle has just one, so ${cellName} is ${extraDigit}, and not ${formatList(eliminatedDigits, 'or')}.`,
    ].join(' '),
  };
}
