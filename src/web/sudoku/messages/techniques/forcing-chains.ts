import { getCellName, getUnitName } from '../../../../sudoku/grid/grid.ts';
import type { ForcedPlacement, ForcingProof } from '../../../../sudoku/techniques/model/deduction.ts';
import type { Reasoning } from '../../../../sudoku/techniques/step.ts';
import type { ReasoningText } from './reasoning-text.ts';

/** Returns the text of a forcing chain. Its numbers in parentheses match the tags on the board. */
export function describeForcingChain({ focusUnits: [box], forcing }: Reasoning): ReasoningText {
  const { assumption, placements, contradiction } = forcing as ForcingProof;
  const { digit } = assumption;
  const cellName = getCellName(assumption.cell);
  return {
    where: `Suppose that a cell of ${getUnitName(box)} is ${digit}, and follow the singles until something breaks.`,
    why: [
      `Suppose that (1) ${cellName} is ${digit}.`,
      ...placements.map((placement, index) => describeForcedPlacement(placement, index + 2)),
      'unit' in contradiction
        ? `That leaves no place for ${contradiction.digit} in ${getUnitName(contradiction.unit)}, so ${cellName} cannot be ${digit}.`
        : `That leaves no candidate in ${getCellName(contradiction.cell)}, so ${cellName} cannot be ${digit}.`,
    ].join(' '),
  };
}

const describeForcedPlacement = ({ cell, digit, premise }: ForcedPlacement, tagNumber: number): string =>
  'unit' in premise
    ? `Then (${tagNumber}) the ${digit} of ${getUnitName(premise.unit)} is in ${getCellName(cell)}.`
    : `Then (${tagNumber}) ${getCellName(cell)} can only be ${digit}.`;
