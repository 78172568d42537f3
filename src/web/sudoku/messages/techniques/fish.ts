import { getUnitName, getUnitType, UNITS_BY_CELL } from '../../../../sudoku/grid/grid.ts';
import { listDistinctCells } from '../../../../sudoku/techniques/model/candidate-lists.ts';
import type { Reasoning } from '../../../../sudoku/techniques/step.ts';
import { formatCellList, formatUnitList } from './lists.ts';
import type { ReasoningText } from './reasoning-text.ts';

/** Returns the text of an X-wing, a swordfish or a jellyfish. */
export function describeFish({ units, cells, candidates: [{ digit }] }: Reasoning): ReasoningText {
  const { baseList, coverList, hasRowBases } = formatLines(units);
  return {
    where: describeSearchArea(digit, hasRowBases),
    why: [
      `The only places for ${digit} in ${baseList} are ${formatCellList(cells)}, which all lie in ${coverList}.`,
      hasRowBases
        ? `Each of those rows needs one ${digit}, so between them they supply the ${digit}s of ${coverList}.`
        : `Each of those columns needs one ${digit}, so between them they supply the ${digit}s of ${coverList}.`,
      hasRowBases
        ? `No other cell of those columns can be ${digit}.`
        : `No other cell of those rows can be ${digit}.`,
    ].join(' '),
  };
}

/** Returns the text of a finned or sashimi fish. */
export function describeFinnedFish({
  units,
  cells,
  fins = [],
  eliminations,
  candidates: [{ digit }],
}: Reasoning): ReasoningText {
  const { baseList, coverList, hasRowBases } = formatLines(units);
  const finList = formatCellList(fins);
  const bodyList = formatCellList(cells.filter((cell) => !fins.includes(cell)));
  const boxName = getUnitName(UNITS_BY_CELL[fins[0]][2]);
  const finSentences =
    fins.length === 1
      ? [
          `Apart from the fin in ${finList}, the places for ${digit} in ${baseList} are ${bodyList}, all in ${coverList}.`,
          `If the fin is ${digit}, no other cell of ${boxName} is.`,
        ]
      : [
          `Apart from the fins in ${finList}, the places for ${digit} in ${baseList} are ${bodyList}, all in ${coverList}.`,
          `If a fin is ${digit}, no other cell of ${boxName} is.`,
        ];
  return {
    where: describeSearchArea(digit, hasRowBases),
    why: [
      ...finSentences,
      hasRowBases
        ? `Otherwise those rows supply the ${digit}s of ${coverList}.`
        : `Otherwise those columns supply the ${digit}s of ${coverList}.`,
      `Either way ${formatCellList(listDistinctCells(eliminations))} cannot be ${digit}.`,
    ].join(' '),
  };
}

/** Formats the two halves of a fish's `units`: the base lines, then the cover lines. */
const formatLines = (units: number[]) => ({
  baseList: formatUnitList(units.slice(0, units.length / 2)),
  coverList: formatUnitList(units.slice(units.length / 2)),
  hasRowBases: getUnitType(units[0]) === 'row',
});

const describeSearchArea = (digit: number, hasRowBases: boolean): string =>
  hasRowBases
    ? `Look at where ${digit} can go in each row.`
    : `Look at where ${digit} can go in each column.`;
