/**
 * Builds the diagram of a solving step: the highlights and candidates that let the player verify each
 * statement of an explanation on the board.
 */

import { ALL_DIGITS_MASK, CELLS, getDigitMask, UNITS } from '../grid/grid.ts';
import type { Link, Premise } from './model/deduction.ts';
import { createPosition, type Position } from './model/position.ts';
import type { Step } from './step.ts';

/** The highlighting of one cell in an explanation. */
export interface CellHighlight {
  /**
   * `area` if the cell is in a unit of the pattern, `pattern` if it is part of the pattern, and `target` if
   * the step changes it. A cell without a role only displays its candidates.
   */
  role?: 'area' | 'pattern' | 'target';
  /** The digit mask of the candidates to display instead of the player's notes, or 0 to display the notes. */
  candidateMask: number;
  /** The digit mask of the candidates on which the deduction depends. */
  keyMask: number;
  /**
   * The digit mask of the candidates to strike out: those that the step eliminates, and the player's notes
   * that conflict with a digit on the board.
   */
  struckMask: number;
}

/** The highlights of an explanation, by cell. */
export type Illustration = Partial<Record<number, CellHighlight>>;

/** The cell highlights of an explanation, and the shapes that are rendered over the board. */
export interface StepDiagram {
  illustration: Illustration;
  /** The links of a chain or a wing, which are rendered as arrows. */
  links?: Link[];
  /**
   * The cells that a forcing chain fills, in order, and the cell or unit in which it reaches a contradiction.
   */
  forcing?: { cells: number[]; contradiction: readonly number[] };
  /** The cells of each almost locked set. */
  sets?: number[][];
  /** The fin cells of a finned fish. */
  fins?: number[];
}

const EMPTY_HIGHLIGHT: CellHighlight = { candidateMask: 0, keyMask: 0, struckMask: 0 };

const NO_NOTES: readonly number[] = CELLS.map(() => 0);

/** Returns an illustration that highlights `cells` with `role` and displays no candidates. */
export const highlightCells = (cells: readonly number[], role: CellHighlight['role']): Illustration =>
  Object.fromEntries(cells.map((cell) => [cell, { ...EMPTY_HIGHLIGHT, role }]));

/** Returns the cells that `premise` refers to: a single cell, or all the cells of a unit. */
const listPremiseCells = (premise: Premise): readonly number[] =>
  'cell' in premise ? [premise.cell] : UNITS[premise.unit];

/**
 * Returns whether `step` cannot be verified from the digits alone, because it eliminates candidates or
 * depends on earlier eliminations.
 */
function needsCandidates({ digits, candidates }: Position, step: Step): boolean {
  if (step.eliminations.length) return true;
  const basicCandidates = createPosition(digits).candidates;
  return step.premises.some((premise) => {
    const premiseMask = 'digit' in premise ? getDigitMask(premise.digit) : ALL_DIGITS_MASK;
    return listPremiseCells(premise).some((cell) => basicCandidates[cell] & ~candidates[cell] & premiseMask);
  });
}

/**
 * Returns `highlights` with the candidates of `position` added. If `step` needs candidates, every empty cell
 * displays them, because the player's `notes` may be incomplete; otherwise only target cells do. In a
 * highlighted cell, a note that is not a candidate is struck out.
 */
function addCandidates(
  highlights: Illustration,
  position: Position,
  step: Step,
  notes: readonly number[],
): Illustration {
  const showsAllCandidates = needsCandidates(position, step);
  const illustration = { ...highlights };
  for (const cell of CELLS) {
    const highlight = highlights[cell];
    if (position.digits[cell] || !(highlight || showsAllCandidates)) continue;
    const conflictingMask = highlight ? notes[cell] & ~position.candidates[cell] : 0;
    const showsCandidates = showsAllCandidates || highlight?.role === 'target';
    illustration[cell] = {
      ...EMPTY_HIGHLIGHT,
      ...highlight,
      candidateMask: showsCandidates ? position.candidates[cell] | conflictingMask : 0,
      struckMask: (highlight?.struckMask ?? 0) | conflictingMask,
    };
  }
  return illustration;
}

/** Builds the diagram that highlights the units in which to look for `step`, without revealing the step. */
export function buildSearchAreaDiagram(position: Position, step: Step, notes = NO_NOTES): StepDiagram {
  const areaCells = step.focusUnits.flatMap((unit) => UNITS[unit]);
  return { illustration: addCandidates(highlightCells(areaCells, 'area'), position, step, notes) };
}

/** Builds the diagram that highlights the cells and candidates that justify `step` or are changed by it. */
export function buildStepDiagram(position: Position, step: Step, notes = NO_NOTES): StepDiagram {
  const { links, forcing, sets, fins, circledCandidates = step.candidates } = step;
  const highlights: Illustration = {};
  const highlightCell = (cell: number, role: CellHighlight['role']) => {
    highlights[cell] = { ...EMPTY_HIGHLIGHT, ...highlights[cell], role };
    return highlights[cell];
  };
  for (const cell of step.units.flatMap((unit) => UNITS[unit])) highlightCell(cell, 'area');
  for (const cell of step.cells) highlightCell(cell, 'pattern');
  for (const { cell, digit } of circledCandidates)
    highlightCell(cell, 'pattern').keyMask |= getDigitMask(digit);
  for (const { cell, digit } of step.eliminations)
    highlightCell(cell, 'target').struckMask |= getDigitMask(digit);
  for (const { cell, digit } of step.placements) highlightCell(cell, 'target').keyMask |= getDigitMask(digit);

  return {
    illustration: addCandidates(highlights, position, step, notes),
    links,
    sets,
    fins,
    forcing: forcing && {
      cells: circledCandidates.map(({ cell }) => cell),
      contradiction: listPremiseCells(forcing.contradiction),
    },
  };
}
