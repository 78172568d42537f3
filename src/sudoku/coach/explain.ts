/**
 * The Explain control. Three successive presses show where to look, show why the step holds, and apply it.
 *
 * Steps are derived from the board's digits and the tracked eliminations (see `eliminations.ts`), not from
 * the player's notes, so missing or wrong notes cannot produce a wrong step. Applying a step is a move, which
 * Undo reverts.
 */

import type { Task } from '../../core/task.ts';
import { type Edit, getEntryDigit } from '../board/board-state.ts';
import { findWrongEliminationCell, getCurrentPosition } from '../game/eliminations.ts';
import { type Explanation, getConclusion } from '../game/explanation.ts';
import { getBoardDigits, listWrongCells, recordHelp, type SudokuGame } from '../game/game.ts';
import { makeMove } from '../game/history.ts';
import { isPartialRemoval, type NoteRemovals } from '../game/note-removals.ts';
import { CELLS, getDigitMask, listDigits, PEERS } from '../grid/grid.ts';
import { buildSearchAreaDiagram, buildStepDiagram, highlightCells } from '../techniques/illustration.ts';
import { createPosition } from '../techniques/model/position.ts';
import { findPathToPlacement } from '../techniques/step-path.ts';

/**
 * Handles one press of Explain: starts an explanation, advances it to the `why` stage, or applies it.
 * `explanation` is the explanation that the previous press opened, if it is still open.
 */
export function* advanceOrApplyExplanation(
  game: SudokuGame,
  explanation: Explanation | undefined,
): Task<SudokuGame> {
  if (explanation?.stage === 'where') return showWhyStage(game, explanation);
  if (explanation) return applyExplanation(game, explanation);

  const newExplanation =
    explainWrongEntry(game) ?? explainWrongElimination(game) ?? (yield* explainNextStep(game));
  return newExplanation
    ? { ...recordHelp(game, 'explain'), explanation: newExplanation }
    : { ...game, statusMessage: { kind: 'no-step' } };
}

/**
 * Returns the notes that the open explanation asks the player to remove and that are still on the board. The
 * result is empty unless the explanation is at the `why` stage.
 */
export function getPendingRemovals({ explanation, board }: SudokuGame): NoteRemovals {
  const edits = explanation?.stage === 'why' ? explanation.edits : [];
  return Object.fromEntries(
    edits
      .map(({ cell, remove = 0 }) => [cell, remove & board.notes[cell]])
      .filter(([, digitMask]) => digitMask),
  );
}

/**
 * Returns the explanation that stays open after a move changes the game `before` to the given `board`. A
 * board change closes the explanation, unless it removes some but not all of the requested notes.
 */
export function getExplanationAfterMove(before: SudokuGame, { board }: SudokuGame): Explanation | undefined {
  const { explanation } = before;
  if (board === before.board) return explanation;
  if (!explanation || !isPartialRemoval(getPendingRemovals(before), before.board, board)) return undefined;
  const illustration = { ...explanation.why.illustration };
  for (const cell of CELLS) {
    const highlight = illustration[cell];
    const keptMask = ~before.board.notes[cell] | board.notes[cell];
    if (highlight)
      illustration[cell] = {
        ...highlight,
        candidateMask: highlight.candidateMask & keptMask,
        struckMask: highlight.struckMask & keptMask,
      };
  }
  return { ...explanation, why: { ...explanation.why, illustration } };
}

/**
 * Lists the cells from which an explanation eliminates candidates, each with the digit masks of the displayed
 * candidates and of the eliminated candidates.
 */
function listEliminations(
  game: SudokuGame,
  { why }: Explanation,
): { cell: number; displayedMask: number; eliminatedMask: number }[] {
  const basicCandidates = createPosition(getBoardDigits(game)).candidates;
  return CELLS.flatMap((cell) => {
    const { candidateMask = 0, struckMask = 0 } = why.illustration[cell] ?? {};
    return struckMask & basicCandidates[cell]
      ? [{ cell, displayedMask: candidateMask, eliminatedMask: struckMask & basicCandidates[cell] }]
      : [];
  });
}

/**
 * Advances `explanation` to the `why` stage. Adds the displayed candidates as notes in each cell that has an
 * elimination, so that the player can remove the eliminated note manually.
 */
function showWhyStage(game: SudokuGame, explanation: Explanation): SudokuGame {
  const edits = listEliminations(game, explanation).map(({ cell, displayedMask }) => ({
    cell,
    add: displayedMask,
  }));
  return { ...makeMove(game, edits), explanation: { ...explanation, stage: 'why' } };
}

/**
 * Applies the edits of `explanation` as one move. The explanation has proved its eliminations, so they are
 * recorded even where the cell's notes were incomplete.
 */
function applyExplanation(game: SudokuGame, explanation: Explanation): SudokuGame {
  const eliminatedMasks = { ...game.eliminatedMasks };
  for (const { cell, eliminatedMask } of listEliminations(game, explanation))
    eliminatedMasks[cell] = (eliminatedMasks[cell] ?? 0) | eliminatedMask;
  return {
    ...makeMove(game, explanation.edits),
    eliminatedMasks,
    statusMessage: { kind: 'applied', conclusion: getConclusion(explanation.subject) },
  };
}

/** Returns an explanation of the first wrong entry in `game`, or undefined if no entry is wrong. */
function explainWrongEntry(game: SudokuGame): Explanation | undefined {
  const [cell] = listWrongCells(game);
  if (cell === undefined) return undefined;
  const digit = getEntryDigit(game.board.entries[cell]);
  const digits = getBoardDigits(game);
  const conflictingPeer = digit ? PEERS[cell].find((peer) => digits[peer] === digit) : undefined;
  const targetHighlight = highlightCells([cell], 'target');
  const peerHighlight = highlightCells(conflictingPeer === undefined ? [] : [conflictingPeer], 'pattern');
  return {
    stage: 'where',
    subject: { kind: 'wrong-entry', cell, digit, conflictingPeer },
    where: { illustration: targetHighlight },
    why: { illustration: { ...peerHighlight, ...targetHighlight } },
    edits: [{ cell, entry: '' }],
  };
}

/**
 * Returns an explanation of the first cell whose solution digit the player has eliminated, or undefined if
 * `game` has no such cell.
 */
function explainWrongElimination(game: SudokuGame): Explanation | undefined {
  const cell = findWrongEliminationCell(game);
  if (cell === undefined) return undefined;
  const digit = Number(game.solution[cell]);
  const illustration = highlightCells([cell], 'target');
  return {
    stage: 'where',
    subject: { kind: 'wrong-elimination', cell, digit },
    where: { illustration },
    why: { illustration },
    edits: [{ cell, add: getDigitMask(digit) }],
  };
}

/**
 * Returns an explanation of the first step on the path to the next digit, or undefined if no technique leads
 * to a digit.
 */
function* explainNextStep(game: SudokuGame): Task<Explanation | undefined> {
  const position = getCurrentPosition(game);
  const [step] = (yield* findPathToPlacement(position)) ?? [];
  if (!step) return undefined;

  const { notes } = game.board;
  const areaDiagram = buildSearchAreaDiagram(position, step, notes);
  const stepDiagram = buildStepDiagram(position, step, notes);
  const struckMasks = CELLS.map((cell) => stepDiagram.illustration[cell]?.struckMask ?? 0);
  const wrongNotes = CELLS.flatMap((cell) =>
    listDigits(struckMasks[cell] & ~position.candidates[cell]).map((digit) => ({ cell, digit })),
  );
  const edits: Edit[] = [
    ...CELLS.filter((cell) => struckMasks[cell]).map((cell) => ({ cell, remove: struckMasks[cell] })),
    ...step.placements.map(({ cell, digit }) => ({ cell, entry: String(digit) })),
  ];
  return {
    stage: 'where',
    subject: { kind: 'step', step, wrongNotes },
    where: areaDiagram,
    why: stepDiagram,
    hidesNotes: CELLS.some(
      (cell) => (areaDiagram.illustration[cell]?.candidateMask || notes[cell]) !== notes[cell],
    ),
    edits,
  };
}
