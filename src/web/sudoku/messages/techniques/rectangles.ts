import { formatList } from '../../../../core/english.ts';
import { getCellName } from '../../../../sudoku/grid/grid.ts';
import { listCommonUnits } from '../../../../sudoku/techniques/model/candidate-index.ts';
import { listCellDigits, listDistinctDigits } from '../../../../sudoku/techniques/model/candidate-lists.ts';
import type { Candidate, RectangleShape } from '../../../../sudoku/techniques/model/deduction.ts';
import type { Reasoning } from '../../../../sudoku/techniques/step.ts';
import { describePeerEliminations } from './common-peers.ts';
import { formatCellList, formatUnitList } from './lists.ts';
import type { ReasoningText } from './reasoning-text.ts';

/**
 * Returns the text of a unique or hidden rectangle: first the pattern that would allow two solutions, which is the
 * same for every type, then the type's own reason for its eliminations.
 */
export function describeRectangle(reasoning: Reasoning): ReasoningText {
  const { focusUnits, cells, candidates } = reasoning;
  const rectangle = reasoning.rectangle as RectangleShape;
  const corners = cells.slice(0, 4);
  const missingCandidates = corners.flatMap((cell) =>
    rectangle.pair
      .filter((digit) => !listCellDigits(candidates, cell).includes(digit))
      .map((digit) => ({ cell, digit })),
  );
  return {
    where: missingCandidates.length
      ? `Look in ${formatUnitList(focusUnits)} for a rectangle of four cells that once had two candidates in common.`
      : `Look in ${formatUnitList(focusUnits)} for a rectangle of four cells that have two candidates in common.`,
    why: [
      `If ${formatCellList(corners)} held only ${formatList(rectangle.pair)}, the two digits could change places, and the puzzle would have two solutions.`,
      'It has just one.',
      ...(missingCandidates.length ? [describeMissingCandidates(missingCandidates)] : []),
      ...describeEliminations(reasoning, rectangle),
    ].join(' '),
  };
}

/** Returns the sentence about the pair digits that corners lack. Up to three corners can each lack one. */
function describeMissingCandidates(missingCandidates: Candidate[]): string {
  const [a, b, c] = missingCandidates.map(({ cell, digit }) => ({ name: getCellName(cell), digit }));
  if (!b) return `The danger is real even though ${a.name} has lost its ${a.digit}.`;
  if (!c)
    return `The danger is real even though ${a.name} has lost its ${a.digit} and ${b.name} has lost its ${b.digit}.`;
  return `The danger is real even though ${a.name} has lost its ${a.digit}, ${b.name} has lost its ${b.digit} and ${c.name} has lost its ${c.digit}.`;
}

/** Returns the sentences that justify `eliminations` for a rectangle of the given `type`. */
function describeEliminations(
  { units, cells, candidates, eliminations }: Reasoning,
  { type, pair, floor }: RectangleShape,
): string[] {
  const roof = cells.slice(0, 4).filter((cell) => !floor.includes(cell));
  const roofList = formatCellList(roof, 'or');
  const { cell, digit } = eliminations[0];
  const cellName = getCellName(cell);
  const otherDigit = digit === pair[0] ? pair[1] : pair[0];
  switch (type) {
    case 1:
      return [
        `Three of the corners have no other candidates, so the fourth, ${cellName}, must be some other digit.`,
      ];
    case 2:
      return [
        `The only way out is for ${roofList} to be ${digit}.`,
        describePeerEliminations(eliminations, roof.length),
      ];
    case 3: {
      const subsetCells = cells.slice(4);
      const nonPairCandidates = candidates.filter((candidate) => !pair.includes(candidate.digit));
      const extraDigits = listDistinctDigits(
        nonPairCandidates.filter((candidate) => roof.includes(candidate.cell)),
      );
      const digits = listDistinctDigits(nonPairCandidates);
      const unitList = formatUnitList(listCommonUnits([...roof, ...subsetCells]));
      return [
        `So ${roofList} must be ${formatList(extraDigits, 'or')}.`,
        `With ${formatCellList(subsetCells)}, that makes ${digits.length} cells that use up ${formatList(digits)}, so the rest of ${unitList} cannot take those digits.`,
      ];
    }
    case 4:
      return [
        `Two of the corners have no other candidates, and either ${roofList} must be ${otherDigit}, which has no other place in ${formatUnitList(units)}.`,
        `So neither of those two can be ${digit}.`,
      ];
    case 6:
      return [
        `In ${formatUnitList(units)}, ${digit} can go only in the corners.`,
        `If ${roofList} were ${digit}, both would be, and ${formatCellList(floor)} would have to be ${otherDigit}.`,
        `So neither can be ${digit}.`,
      ];
    case 'hidden': {
      const adjacentList = formatCellList(roof.filter((corner) => corner !== cell));
      return [
        `In ${formatUnitList(units)}, ${otherDigit} can go only in the corners.`,
        `If ${cellName} were ${digit}, ${adjacentList} would have to be ${otherDigit}, and ${formatCellList(floor)} would be ${digit}.`,
        `So ${cellName} cannot be ${digit}.`,
      ];
    }
  }
}
