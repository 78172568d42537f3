import { formatList } from '../../../../core/english.ts';
import { getCellName, getUnitName } from '../../../../sudoku/grid/grid.ts';
import { listCommonUnits } from '../../../../sudoku/techniques/model/candidate-index.ts';
import type { Candidate, Claim, Link, Premise } from '../../../../sudoku/techniques/model/deduction.ts';
import type { Reasoning } from '../../../../sudoku/techniques/step.ts';
import { describePeerEliminations } from './common-peers.ts';
import { formatCellList } from './lists.ts';
import type { ReasoningText } from './reasoning-text.ts';

/** Returns the text of a chain of any shape: assumes that the first claim is false, then follows each link. */
export function describeChain({ links, focusUnits, premises, eliminations }: Reasoning): ReasoningText {
  const [first, last] = [links[0].from, links[links.length - 1].to];
  return {
    where:
      focusUnits.length === 0
        ? `Look at the rows, columns and boxes in which ${first.digit} has the fewest places.`
        : `Start from a candidate ${first.digit} in ${getUnitName(focusUnits[0])}, and see what follows if it is wrong.`,
    why: [
      // Each premise justifies one strong link, and the strong links have the even indexes.
      ...premises.map((premise, index) =>
        index === 0 ? describeFirstLink(links[0], premise) : describeLaterLink(links[index * 2], premise),
      ),
      ...describeChainEnds(first, last, eliminations),
    ].join(' '),
  };
}

/** Returns the text of an empty rectangle, which is a chain of three links. */
export const describeEmptyRectangle = (reasoning: Reasoning): ReasoningText => ({
  where: `Look in ${getUnitName(reasoning.focusUnits[0])} for a digit whose places all lie on one row and one column.`,
  why: describeChain(reasoning).why,
});

function describeFirstLink({ from, to }: Link, premise: Premise): string {
  const [fromName, secondName] = from.cells.map(getCellName);
  if ('cell' in premise)
    return `If ${fromName} is not ${from.digit}, then that cell must be ${to.digit}, its only other candidate.`;
  const { digit } = premise;
  const [unitName, toList] = [getUnitName(premise.unit), formatCellList(to.cells, 'or')];
  switch (from.cells.length) {
    case 1:
      return `If ${fromName} is not ${digit}, then the ${digit} of ${unitName} must be in ${toList}.`;
    case 2:
      return `If neither ${fromName} nor ${secondName} is ${digit}, then the ${digit} of ${unitName} must be in ${toList}.`;
    default:
      return `If none of ${formatCellList(from.cells)} is ${digit}, then the ${digit} of ${unitName} must be in ${toList}.`;
  }
}

const describeLaterLink = ({ from, to }: Link, premise: Premise): string =>
  'cell' in premise
    ? `That rules out ${from.digit} in ${getCellName(premise.cell)}, so that cell must be ${to.digit}, its only other candidate.`
    : `That rules out ${from.digit} in ${formatCellList(from.cells)}, so the ${to.digit} of ${getUnitName(premise.unit)} must be in ${formatCellList(to.cells, 'or')}.`;

/** Returns the closing sentences: `first` or `last` must be true, which justifies `eliminations`. */
function describeChainEnds(first: Claim, last: Claim, eliminations: Candidate[]): string[] {
  const endCells = [...new Set([...first.cells, ...last.cells])];
  if (first.digit === last.digit) {
    return [
      `So ${formatCellList(endCells, 'or')} must be ${first.digit}.`,
      describePeerEliminations(eliminations, endCells.length),
    ];
  }
  if (endCells.length === 1) {
    const digitList = formatList([first.digit, last.digit].sort(), 'or');
    return [`So ${getCellName(endCells[0])} must be ${digitList}, and can be nothing else.`];
  }
  // Each end that is a single cell can lose the other end's digit, so there are one or two eliminations.
  const [a, b] = eliminations.toSorted((x, y) => x.cell - y.cell);
  const unitName = getUnitName(listCommonUnits(endCells)[0]);
  return [
    describeAlternatives(first, last),
    b
      ? `These cells share ${unitName}, so either way ${getCellName(a.cell)} cannot be ${a.digit} and ${getCellName(b.cell)} cannot be ${b.digit}.`
      : `These cells share ${unitName}, so either way ${getCellName(a.cell)} cannot be ${a.digit}.`,
  ];
}

/** Returns the sentence that one of two claims with different digits is true. At most one is a group of cells. */
function describeAlternatives(first: Claim, last: Claim): string {
  const [firstList, lastList] = [formatCellList(first.cells), formatCellList(last.cells)];
  if (first.cells.length > 1)
    return `So one of ${firstList} is ${first.digit}, or else ${lastList} is ${last.digit}.`;
  if (last.cells.length > 1)
    return `So ${firstList} is ${first.digit}, or else one of ${lastList} is ${last.digit}.`;
  return `So ${firstList} is ${first.digit}, or else ${lastList} is ${last.digit}.`;
}
