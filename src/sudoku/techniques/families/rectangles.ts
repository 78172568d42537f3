/**
 * Unique rectangles. Four empty cells in two rows, two columns and two boxes cannot be solved with only two
 * digits, because swapping the two digits would give the puzzle a second solution. The rule applies even if
 * one of the two digits has been eliminated from a corner.
 */

import {
  ALL_DIGITS_MASK,
  CELLS,
  getBoxIndex,
  getColumnIndex,
  getDigitMask,
  getRowIndex,
  listDigits,
  UNITS,
  UNITS_BY_CELL,
} from '../../grid/grid.ts';
import { BIT_COUNTS, BIT_INDEXES, uniteMasks } from '../model/bit-masks.ts';
import {
  type CandidateIndex,
  getUnitCellMask,
  listCandidates,
  listCommonPeers,
  listCommonUnits,
  listUnitCells,
  memoizeByIndex,
} from '../model/candidate-index.ts';
import {
  type Candidate,
  createDeduction,
  type Deduction,
  type Premise,
  type RectangleType,
} from '../model/deduction.ts';
import type { TechniqueMethod } from '../model/technique-method.ts';

/** The four corner cells, in row-major order, of every rectangle that lies in exactly two boxes. */
const RECTANGLES = CELLS.flatMap((topLeft) =>
  CELLS.filter(
    (bottomRight) =>
      getRowIndex(bottomRight) > getRowIndex(topLeft) &&
      getColumnIndex(bottomRight) > getColumnIndex(topLeft),
  ).map((bottomRight) => [
    topLeft,
    getRowIndex(topLeft) * 9 + getColumnIndex(bottomRight),
    getRowIndex(bottomRight) * 9 + getColumnIndex(topLeft),
    bottomRight,
  ]),
).filter((corners) => new Set(corners.map(getBoxIndex)).size === 2);

/** Indexed by cell: the rectangles that have the cell as a corner. */
const RECTANGLES_BY_CELL = CELLS.map((cell) => RECTANGLES.filter((corners) => corners.includes(cell)));

/** A rectangle whose corners would allow two solutions if they contained only the digits of `pairMask`. */
interface Rectangle {
  corners: number[];
  /** The mask of the two digits that must not fill all four corners. */
  pairMask: number;
  /** The corners that have no candidate outside `pairMask`. There is at least one. */
  floor: number[];
  /** The corners that have a candidate outside `pairMask`. At least one must contain such a digit. */
  roof: number[];
  /** The mask of the `roof` cells' candidates that are outside `pairMask`. */
  extraMask: number;
}

/** A function that yields one type of deduction from `rectangle`. A deduction may have no eliminations. */
type RectangleRule = (index: CandidateIndex, rectangle: Rectangle) => Iterable<Deduction>;

/**
 * Returns a method that applies `rules`, in order, to every rectangle, and skips deductions with no effect.
 */
const createRectangleMethod = (...rules: RectangleRule[]): TechniqueMethod => ({
  *findDeductions(index) {
    for (const applyRule of rules) {
      for (const rectangle of findRectangles(index)) {
        for (const deduction of applyRule(index, rectangle))
          if (deduction.eliminations.length) yield deduction;
      }
    }
  },
});

/**
 * Unique rectangle, types 1 to 6. A deduction's `cells` are the four corners, then any other cells it uses.
 */
export const uniqueRectangleMethod = createRectangleMethod(
  findSingleRoofDeductions,
  findExtraDigitDeductions,
  findLockedRoofDeductions,
  findNakedSubsetDeductions,
  findDiagonalRoofDeductions,
);

/** Hidden rectangle: finds a pair digit confined to the rectangle in both lines opposite a floor corner. */
export const hiddenRectangleMethod = createRectangleMethod(findHiddenRectangleDeductions);

/** Returns the rectangles of `index` that have both a floor and a roof. Memoized for the last `index`. */
const findRectangles = memoizeByIndex((index): Rectangle[] => {
  const { candidates } = index;
  const rectangles: Rectangle[] = [];
  for (let cell = 0; cell < 81; cell++) {
    const pairMask = candidates[cell];
    if (BIT_COUNTS[pairMask] !== 2) continue;
    for (const corners of RECTANGLES_BY_CELL[cell]) {
      if (!corners.every((corner) => candidates[corner] & pairMask)) continue;
      // To avoid duplicates, add a rectangle only at its first corner whose candidates equal `pairMask`.
      if (
        corners.find((corner) => candidates[corner] === pairMask) !== cell ||
        !isPairUnplaced(index, corners, pairMask)
      )
        continue;
      const floor = corners.filter((corner) => !(candidates[corner] & ~pairMask));
      const roof = corners.filter((corner) => candidates[corner] & ~pairMask);
      if (roof.length)
        rectangles.push({
          corners,
          pairMask,
          floor,
          roof,
          extraMask: mergeCandidateMasks(index, roof) & ~pairMask,
        });
    }
  }
  return rectangles;
});

/**
 * Returns whether both digits of `pairMask` are still unplaced in all six units of the rectangle `corners`.
 * Two opposite corners cover all six units.
 */
const isPairUnplaced = (index: CandidateIndex, corners: number[], pairMask: number): boolean =>
  [...UNITS_BY_CELL[corners[0]], ...UNITS_BY_CELL[corners[3]]].every((unit) =>
    BIT_INDEXES[pairMask].every((bitIndex) => getUnitCellMask(index, unit, bitIndex + 1)),
  );

const mergeCandidateMasks = ({ candidates }: CandidateIndex, cells: number[]): number =>
  cells.reduce((digitMask, cell) => digitMask | candidates[cell], 0);

/**
 * Returns the units that contain both `roof` cells, or an empty array unless `roof` has exactly two cells.
 */
const listRoofUnits = ({ roof }: Rectangle): number[] => (roof.length === 2 ? listCommonUnits(roof) : []);

/** Returns whether every candidate for `digit` in `units` is in one of `cells`. */
const isDigitConfined = (
  index: CandidateIndex,
  digit: number,
  units: readonly number[],
  cells: number[],
): boolean =>
  units.every((unit) =>
    BIT_INDEXES[getUnitCellMask(index, unit, digit)].every((location) =>
      cells.includes(UNITS[unit][location]),
    ),
  );

/**
 * Yields type 1 deductions: if `rectangle` has one roof cell, both pair digits are eliminated from that cell.
 */
function* findSingleRoofDeductions(index: CandidateIndex, rectangle: Rectangle): Iterable<Deduction> {
  const { pairMask, roof } = rectangle;
  if (roof.length === 1)
    yield createRectangleDeduction(index, rectangle, 1, listCandidates(index, roof, pairMask), []);
}

/**
 * Yields type 2 and 5 deductions: if the roof cells have only one extra digit, one of them must contain it,
 * so the digit is eliminated from their common peers.
 */
function* findExtraDigitDeductions(index: CandidateIndex, rectangle: Rectangle): Iterable<Deduction> {
  const { roof, extraMask } = rectangle;
  if (roof.length < 2 || BIT_COUNTS[extraMask] !== 1) return;
  const eliminations = listCandidates(index, listCommonPeers(roof), extraMask);
  yield createRectangleDeduction(
    index,
    rectangle,
    2,
    eliminations,
    roof.map((cell) => ({ cell })),
  );
}

/**
 * Yields type 3 deductions: a roof cell must contain an extra digit, so the two roof cells count as one cell
 * of a naked subset.
 */
function* findNakedSubsetDeductions(index: CandidateIndex, rectangle: Rectangle): Iterable<Deduction> {
  const { pairMask, roof, extraMask } = rectangle;
  for (const unit of listRoofUnits(rectangle)) {
    const candidateMasks = UNITS[unit].map((cell) => index.candidates[cell]);
    const eligibleLocationMask = candidateMasks.reduce(
      (locationMask, digitMask, location) =>
        digitMask && !(digitMask & pairMask) ? locationMask | (1 << location) : locationMask,
      0,
    );
    // Enumerate the non-empty submasks of `eligibleLocationMask` in ascending order.
    for (
      let locationMask = -eligibleLocationMask & eligibleLocationMask;
      locationMask;
      locationMask = (locationMask - eligibleLocationMask) & eligibleLocationMask
    ) {
      const digitMask = extraMask | uniteMasks(candidateMasks, 0, locationMask);
      if (BIT_COUNTS[digitMask] !== BIT_COUNTS[locationMask] + 1) continue;
      const subset = [...roof, ...listUnitCells(unit, locationMask)];
      const eliminations = listCandidates(index, listCommonPeers(subset), digitMask);
      yield createRectangleDeduction(
        index,
        rectangle,
        3,
        eliminations,
        subset.map((cell) => ({ cell })),
      );
    }
  }
}

/**
 * Yields type 4 deductions: if a unit confines one pair digit to the two roof cells, the other pair digit is
 * eliminated from both.
 */
function* findLockedRoofDeductions(index: CandidateIndex, rectangle: Rectangle): Iterable<Deduction> {
  const { pairMask, roof } = rectangle;
  for (const unit of listRoofUnits(rectangle)) {
    for (const digit of listDigits(pairMask)) {
      if (
        BIT_COUNTS[getUnitCellMask(index, unit, digit)] !== 2 ||
        !isDigitConfined(index, digit, [unit], roof)
      )
        continue;
      yield createRectangleDeduction(
        index,
        rectangle,
        4,
        listCandidates(index, roof, pairMask & ~getDigitMask(digit)),
        [{ unit, digit }],
      );
    }
  }
}

/**
 * Yields type 6 deductions: if one pair digit must fill two opposite corners and the roof cells are opposite
 * each other, that digit is eliminated from the roof cells.
 */
function* findDiagonalRoofDeductions(index: CandidateIndex, rectangle: Rectangle): Iterable<Deduction> {
  const { corners, pairMask, roof } = rectangle;
  if (roof.length !== 2 || listRoofUnits(rectangle).length) return;
  for (const unitKindIndex of [0, 1]) {
    const lines = roof.map((cell) => UNITS_BY_CELL[cell][unitKindIndex]);
    for (const digit of listDigits(pairMask)) {
      if (!isDigitConfined(index, digit, lines, corners)) continue;
      const premises = lines.map((unit) => ({ unit, digit }));
      yield createRectangleDeduction(
        index,
        rectangle,
        6,
        listCandidates(index, roof, getDigitMask(digit)),
        premises,
      );
    }
  }
}

/**
 * Yields hidden rectangle deductions: if one pair digit is confined to the rectangle in the row and column of
 * the corner opposite a floor cell, the other pair digit is eliminated from that corner, where it would force
 * a rectangle of two digits.
 */
function* findHiddenRectangleDeductions(index: CandidateIndex, rectangle: Rectangle): Iterable<Deduction> {
  const { corners, pairMask, floor } = rectangle;
  for (const cell of floor) {
    const oppositeCorner = corners[3 - corners.indexOf(cell)];
    const lines = UNITS_BY_CELL[oppositeCorner].slice(0, 2);
    for (const digit of listDigits(pairMask)) {
      if (!isDigitConfined(index, digit, lines, corners)) continue;
      const eliminations = listCandidates(index, [oppositeCorner], pairMask & ~getDigitMask(digit));
      const premises = lines.map((unit) => ({ unit, digit }));
      yield createRectangleDeduction(
        index,
        { ...rectangle, floor: [cell] },
        'hidden',
        eliminations,
        premises,
      );
    }
  }
}

/**
 * Returns the deduction for a rectangle of `type`. Its premises are the `floor` cells, followed by
 * `premises`.
 */
function createRectangleDeduction(
  index: CandidateIndex,
  { corners, pairMask, floor }: Rectangle,
  type: RectangleType,
  eliminations: Candidate[],
  premises: Premise[],
): Deduction {
  const premiseCells = premises.flatMap((premise) => ('cell' in premise ? [premise.cell] : []));
  const otherCorners = corners.filter((cell) => !premiseCells.includes(cell));
  return createDeduction({
    eliminations,
    focusUnits: [UNITS_BY_CELL[corners[0]][2], UNITS_BY_CELL[corners[3]][2]],
    units: premises.flatMap((premise) => ('unit' in premise ? [premise.unit] : [])),
    cells: [...new Set([...corners, ...premiseCells])],
    candidates: [
      ...listCandidates(index, otherCorners, pairMask),
      ...listCandidates(index, premiseCells, ALL_DIGITS_MASK),
    ],
    premises: [...floor.map((cell) => ({ cell })), ...premises],
    rectangle: { type, pair: listDigits(pairMask), floor },
  });
}
