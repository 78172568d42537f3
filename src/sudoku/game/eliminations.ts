/**
 * Tracks which candidates the player has eliminated. The notes alone do not show this: a digit may be missing
 * from a cell's notes because it was never added, for example when the player notes a digit only where a box
 * has two cells left for it.
 *
 * A candidate therefore counts as eliminated only when it is removed from notes that listed all of the cell's
 * candidates. It stays eliminated until the note is added again, manually or by Fill all notes or Undo.
 */

import { CELLS, getDigitMask } from '../grid/grid.ts';
import { createPosition, type Position } from '../techniques/model/position.ts';
import { getBoardDigits, type SudokuGame } from './game.ts';

/** Returns the game `after` with `eliminatedMasks` updated for the notes added or removed since `before`. */
export function trackEliminations(before: SudokuGame, after: SudokuGame): SudokuGame {
  const [previousNotes, notes] = [before.board.notes, after.board.notes];
  const changedCells = CELLS.filter((cell) => previousNotes[cell] !== notes[cell]);
  if (!changedCells.length) return after;

  const basicCandidates = createPosition(getBoardDigits(after)).candidates;
  // Notes removed by Undo are not a deduction, so they do not count as eliminations. The same applies when
  // all of a cell's notes are erased.
  const isUndo = after.redo.length > before.redo.length;
  const eliminatedMasks = { ...after.eliminatedMasks };
  for (const cell of changedCells) {
    const previousMask = eliminatedMasks[cell] ?? 0;
    const wasComplete = !(basicCandidates[cell] & ~previousMask & ~previousNotes[cell]);
    const removableMask = wasComplete && notes[cell] && !isUndo ? basicCandidates[cell] : 0;
    eliminatedMasks[cell] = (previousMask | removableMask) & ~notes[cell];
    if (!eliminatedMasks[cell]) delete eliminatedMasks[cell];
  }
  return { ...after, eliminatedMasks };
}

/** Returns the digit mask of the solution digit of `cell`. */
const getSolutionMask = ({ solution }: SudokuGame, cell: number): number =>
  getDigitMask(Number(solution[cell]));

/**
 * Returns the first empty cell of `game` that has notes but whose solution digit the player has eliminated,
 * or undefined if there is no such cell.
 */
export function findWrongEliminationCell(game: SudokuGame): number | undefined {
  const digits = getBoardDigits(game);
  return CELLS.find(
    (cell) =>
      !digits[cell] &&
      game.board.notes[cell] &&
      (game.eliminatedMasks?.[cell] ?? 0) & getSolutionMask(game, cell),
  );
}

/**
 * Returns the digits and remaining candidates of `game`, which must have no wrong entry. Every empty cell
 * keeps its solution digit as a candidate, so the position is valid even if some eliminations were based on
 * wrong entries that have since been removed.
 */
export function getCurrentPosition(game: SudokuGame): Position {
  const position = createPosition(getBoardDigits(game));
  for (const cell of CELLS)
    position.candidates[cell] &= ~(game.eliminatedMasks?.[cell] ?? 0) | getSolutionMask(game, cell);
  return position;
}
