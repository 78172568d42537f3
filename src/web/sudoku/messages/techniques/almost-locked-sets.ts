import { formatList } from '../../../../core/english.ts';
import { listDigitCells, listDistinctDigits } from '../../../../sudoku/techniques/model/candidate-lists.ts';
import type { Candidate } from '../../../../sudoku/techniques/model/deduction.ts';
import type { Reasoning } from '../../../../sudoku/techniques/step.ts';
import { formatCellList, formatUnitList } from './lists.ts';
import type { ReasoningText } from './reasoning-text.ts';

/** Returns the text of an ALS-XZ. */
export function describeAlsXz({
  focusUnits,
  sets = [],
  candidates,
  links,
  eliminations,
}: Reasoning): ReasoningText {
  const [first, second] = sets.map((cells) => ({
    cellList: formatCellList(cells),
    digitList: formatList(
      listDistinctDigits(candidates.filter(({ cell }) => cells.includes(cell))),
      cells.length > 1 ? 'and' : 'or',
    ),
  }));
  const restrictedDigits = links.filter(({ strong }) => !strong).map(({ from }) => from.digit);
  return {
    where: `Look in ${formatUnitList(focusUnits)} for two sets of cells, each with one more candidate than it has cells.`,
    why: [
      `In one set, ${first.cellList} can hold only ${first.digitList}.`,
      `In the other, ${second.cellList} can hold only ${second.digitList}.`,
      'Each set goes without just one of its digits.',
      ...(restrictedDigits.length > 1
        ? describeDoublyLinkedSets(restrictedDigits)
        : describeSinglyLinkedSets(restrictedDigits[0], eliminations)),
    ].join(' '),
  };
}

/** Returns the sentences that justify `eliminations` for two sets whose only restricted digit is `x`. */
function describeSinglyLinkedSets(x: number, eliminations: Candidate[]): string[] {
  const digits = listDistinctDigits(eliminations);
  return [
    `Their ${x}s all see each other, so one set goes without ${x}, and must then hold ${formatList(digits)}.`,
    ...digits.map((digit) => {
      const cells = listDigitCells(eliminations, digit);
      return cells.length === 1
        ? `Since ${formatCellList(cells)} sees every ${digit} of both sets, it cannot be ${digit}.`
        : `Since ${formatCellList(cells)} see every ${digit} of both sets, they cannot be ${digit}.`;
    }),
  ];
}

/** Returns the sentences for two sets with two restricted digits, `x` and `y`. */
const describeDoublyLinkedSets = ([x, y]: number[]): string[] => [
  `Their ${x}s all see each other, and so do their ${y}s, so one set has the ${x}, the other has the ${y}, and each has all its other digits.`,
  'Any candidate that sees all the places left for one of those can go.',
];
