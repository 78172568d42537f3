import { capitalizeFirstLetter, formatList } from '../../../../core/english.ts';
import { getCellName, getUnitName, getUnitType } from '../../../../sudoku/grid/grid.ts';
import type { Candidate } from '../../../../sudoku/techniques/model/deduction.ts';
import type { Reasoning } from '../../../../sudoku/techniques/step.ts';
import { formatCellList } from './lists.ts';
import type { ReasoningText } from './reasoning-text.ts';

/** Returns the text of a full house. */
export function describeFullHouse({
  focusUnits: [unit],
  placements: [{ cell, digit }],
}: Reasoning): ReasoningText {
  const unitType = getUnitType(unit);
  return {
    where: `Look at ${getUnitName(unit)}.`,
    why: `The only empty cell in ${getUnitName(unit)} is ${getCellName(cell)}, and the only digit missing is ${digit}.`,
    visual: {
      where: {
        row: 'Look at the shaded row. Which digit is missing?',
        column: 'Look at the shaded column. Which digit is missing?',
        box: 'Look at the shaded box. Which digit is missing?',
      }[unitType],
      why: [
        {
          row: 'The yellow cell is the only empty one in its row.',
          column: 'The yellow cell is the only empty one in its column.',
          box: 'The yellow cell is the only empty one in its box.',
        }[unitType],
        `Count from 1 to 9: only ${digit} is missing.`,
      ].join(' '),
      result: describeVisualPlacement(digit),
    },
  };
}

/** Returns the text of a hidden single. */
export function describeHiddenSingle({
  focusUnits: [unit],
  placements: [placement],
  cells: [, ...blockingCells],
}: Reasoning): ReasoningText {
  const { digit } = placement;
  return {
    where: `Look for a digit that has only one place left in ${getUnitName(unit)}.`,
    why: capitalizeFirstLetter(
      blockingCells.length
        ? describeBlockedUnit(unit, placement, blockingCells)
        : describeLastCandidate(unit, placement),
    ),
    visual: {
      where: {
        row: 'Look at the shaded row. One digit fits in only one of its cells.',
        column: 'Look at the shaded column. One digit fits in only one of its cells.',
        box: 'Look at the shaded box. One digit fits in only one of its cells.',
      }[getUnitType(unit)],
      why: `${describeShadedUnit(unit, digit)} ${describeOutlinedDigits(digit, blockingCells.length)}`,
      result: describeVisualPlacement(digit),
    },
  };
}

/** Returns the text of a naked single. */
export const describeNakedSingle = ({
  units: [row, column, box],
  placements: [{ cell, digit }],
}: Reasoning): ReasoningText => ({
  where: `Look for a cell in ${getUnitName(box)} that can take only one digit.`,
  why: [
    `The only candidate left in ${getCellName(cell)} is ${digit}.`,
    `Every other digit is already in ${formatList([row, column, box].map(getUnitName), 'or')}, or has been ruled out.`,
  ].join(' '),
  visual: {
    where: 'Look at the shaded box. One of its cells can take only one digit.',
    why: `Only ${digit} fits in the yellow cell. Every other digit is already in its row, its column or its box, or has been ruled out.`,
    result: describeVisualPlacement(digit),
  },
});

const describeVisualPlacement = (digit: number): string => `Put ${digit} in the yellow cell.`;

/** Returns the reasoning of a hidden single whose digit `blockingCells` exclude from the other cells of `unit`. */
function describeBlockedUnit(unit: number, { cell, digit }: Candidate, blockingCells: number[]): string {
  const [unitName, cellName, cellList] = [
    getUnitName(unit),
    getCellName(cell),
    formatCellList(blockingCells),
  ];
  const exclusionsByUnitType =
    blockingCells.length === 1
      ? {
          row: `The ${digit} in ${cellList} rules out every empty cell of the row but ${cellName}.`,
          column: `The ${digit} in ${cellList} rules out every empty cell of the column but ${cellName}.`,
          box: `The ${digit} in ${cellList} rules out every empty cell of the box but ${cellName}.`,
        }
      : {
          row: `The ${digit}s in ${cellList} rule out every empty cell of the row but ${cellName}.`,
          column: `The ${digit}s in ${cellList} rule out every empty cell of the column but ${cellName}.`,
          box: `The ${digit}s in ${cellList} rule out every empty cell of the box but ${cellName}.`,
        };
  return [
    digit === 8 ? `${unitName} needs an 8.` : `${unitName} needs a ${digit}.`,
    exclusionsByUnitType[getUnitType(unit)],
  ].join(' ');
}

/** Returns the reasoning of a hidden single that placed digits alone do not show. */
const describeLastCandidate = (unit: number, { cell, digit }: Candidate): string =>
  digit === 8
    ? `${getUnitName(unit)} needs an 8, and ${getCellName(cell)} is its only cell that still has 8 as a candidate.`
    : `${getUnitName(unit)} needs a ${digit}, and ${getCellName(cell)} is its only cell that still has ${digit} as a candidate.`;

const describeShadedUnit = (unit: number, digit: number): string =>
  ({
    row: digit === 8 ? 'The shaded row needs an 8.' : `The shaded row needs a ${digit}.`,
    column: digit === 8 ? 'The shaded column needs an 8.' : `The shaded column needs a ${digit}.`,
    box: digit === 8 ? 'The shaded box needs an 8.' : `The shaded box needs a ${digit}.`,
  })[getUnitType(unit)];

function describeOutlinedDigits(digit: number, cellCount: number): string {
  if (!cellCount) return 'The yellow cell is the only place left for it.';
  return cellCount === 1
    ? `The outlined ${digit} blocks every empty cell but the yellow one.`
    : `The outlined ${digit}s block every empty cell but the yellow one.`;
}
