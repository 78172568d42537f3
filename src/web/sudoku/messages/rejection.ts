import { formatList } from '../../../core/english.ts';
import type { Rejection } from '../../../sudoku/coach/check-answer.ts';
import { getCellName } from '../../../sudoku/grid/grid.ts';
import type { TechniqueId } from '../../../sudoku/techniques/catalogue.ts';
import type { Candidate } from '../../../sudoku/techniques/model/deduction.ts';
import { TECHNIQUE_NAMES } from '../../../sudoku/techniques/technique-names.ts';

/** Returns the sentence that says why `answer` to an exercise on `technique` was rejected. */
export function describeRejection(
  rejection: Rejection,
  { cell, digit }: Candidate,
  technique: TechniqueId,
): string {
  const cellName = getCellName(cell);
  switch (rejection.kind) {
    case 'filled-cell':
      return `${cellName} already holds ${rejection.digit}.`;
    case 'conflicting-peer':
      return `${digit} is not a candidate in ${cellName}: the ${digit} in ${getCellName(rejection.peer)} rules it out.`;
    case 'already-eliminated':
      return `${digit} is not a candidate in ${cellName}: it was ruled out earlier.`;
    case 'other-empty-cells':
      return describeOtherEmptyCells(cellName, rejection.peers);
    case 'other-cells-for-digit':
      return describeOtherCellsForDigit(cellName, digit, rejection.peers);
    case 'other-candidates':
      return `${cellName} has more than one candidate: it can still be ${formatList(rejection.digits, 'or')}.`;
    case 'solution-digit':
      return `${digit} is in fact the digit of ${cellName}, so nothing can remove it.`;
    case 'other-technique':
      return `${cellName} is indeed not ${digit}, but “${TECHNIQUE_NAMES[technique]}” does not show that here. Look for its pattern first.`;
  }
}

function describeOtherEmptyCells(cellName: string, peers: number[]): string {
  const [rowPeer, columnPeer, boxPeer] = peers.map(getCellName);
  if (boxPeer === rowPeer)
    return `${cellName} is not the last gap: ${rowPeer} in its row and box and ${columnPeer} in its column are empty too.`;
  if (boxPeer === columnPeer)
    return `${cellName} is not the last gap: ${rowPeer} in its row and ${columnPeer} in its column and box are empty too.`;
  return `${cellName} is not the last gap: ${rowPeer} in its row, ${columnPeer} in its column and ${boxPeer} in its box are empty too.`;
}

function describeOtherCellsForDigit(cellName: string, digit: number, peers: number[]): string {
  const [rowPeer, columnPeer, boxPeer] = peers.map(getCellName);
  if (boxPeer === rowPeer)
    return `${cellName} is not the only place for ${digit}: it also fits ${rowPeer} in its row and box and ${columnPeer} in its column.`;
  if (boxPeer === columnPeer)
    return `${cellName} is not the only place for ${digit}: it also fits ${rowPeer} in its row and ${columnPeer} in its column and box.`;
  return `${cellName} is not the only place for ${digit}: it also fits ${rowPeer} in its row, ${columnPeer} in its column and ${boxPeer} in its box.`;
}
