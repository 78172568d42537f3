/** Formats the lists of cells, units and candidates that are the parameters of Sudoku messages. */

import { formatList } from '../../../../core/english.ts';
import { getCellName, getUnitName, getUnitType } from '../../../../sudoku/grid/grid.ts';
import type { Candidate } from '../../../../sudoku/techniques/model/deduction.ts';

/** Formats `cells` as a list joined by `conjunction`, such as `r1c2 and r1c5`. */
export const formatCellList = (cells: readonly number[], conjunction: 'and' | 'or' = 'and'): string =>
  formatList(cells.map(getCellName), conjunction);

/** Formats `units` as a list: `rows 2 and 7` if all have the same type, otherwise `row 2 and box 7`. */
export function formatUnitList(units: readonly number[]): string {
  const unitType = getUnitType(units[0]);
  if (units.length < 2 || units.some((unit) => getUnitType(unit) !== unitType))
    return formatList(units.map(getUnitName));
  const numbers = formatList(units.map((unit) => (unit % 9) + 1).sort());
  return { row: `rows ${numbers}`, column: `columns ${numbers}`, box: `boxes ${numbers}` }[unitType];
}

/** Formats `candidates` as a list, such as `4 in r1c2 and 7 in r1c5`. */
export const formatCandidateList = (candidates: readonly Candidate[]): string =>
  formatList(candidates.map(({ cell, digit }) => `${digit} in ${getCellName(cell)}`));
