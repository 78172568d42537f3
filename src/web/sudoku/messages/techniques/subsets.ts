import { formatList } from '../../../../core/english.ts';
import { getUnitName } from '../../../../sudoku/grid/grid.ts';
import { listDistinctDigits } from '../../../../sudoku/techniques/model/candidate-lists.ts';
import type { Reasoning } from '../../../../sudoku/techniques/step.ts';
import { formatCellList } from './lists.ts';
import type { ReasoningText } from './reasoning-text.ts';

/** The number of cells, and of digits, in a subset. */
type SubsetSize = 2 | 3 | 4;

/** Returns the text of a naked pair, triple or quad. */
export function describeNakedSubset({ units: [unit], cells, candidates }: Reasoning): ReasoningText {
  const [unitName, size] = [getUnitName(unit), cells.length as SubsetSize];
  const digits = listDistinctDigits(candidates);
  const alternatives = formatList(digits, 'or');
  return {
    where: {
      2: `Look in ${unitName} for two cells that have only two candidates between them.`,
      3: `Look in ${unitName} for three cells that have only three candidates between them.`,
      4: `Look in ${unitName} for four cells that have only four candidates between them.`,
    }[size],
    why: [
      `In ${unitName}, the cells ${formatCellList(cells)} can hold nothing but ${formatList(digits)}.`,
      {
        2: `They will use up both digits, so no other cell of ${unitName} can be ${alternatives}.`,
        3: `They will use up all three digits, so no other cell of ${unitName} can be ${alternatives}.`,
        4: `They will use up all four digits, so no other cell of ${unitName} can be ${alternatives}.`,
      }[size],
    ].join(' '),
  };
}

/** Returns the text of a hidden pair, triple or quad. */
export function describeHiddenSubset({ units: [unit], cells, candidates }: Reasoning): ReasoningText {
  const [unitName, size] = [getUnitName(unit), cells.length as SubsetSize];
  return {
    where: {
      2: `Look in ${unitName} for two digits that have only two places between them.`,
      3: `Look in ${unitName} for three digits that have only three places between them.`,
      4: `Look in ${unitName} for four digits that have only four places between them.`,
    }[size],
    why: [
      `In ${unitName}, the digits ${formatList(listDistinctDigits(candidates))} can go only in ${formatCellList(cells)}.`,
      {
        2: 'They will fill both cells, which leaves no room there for any other digit.',
        3: 'They will fill all three cells, which leaves no room there for any other digit.',
        4: 'They will fill all four cells, which leaves no room there for any other digit.',
      }[size],
    ].join(' '),
  };
}
