/**
 * ALS-XZ. An *almost locked set* is N cells of a unit with N + 1 candidate digits, so its solution omits
 * exactly one of those digits. A digit X shared by two sets is *restricted* if all its cells in one set are
 * peers of all its cells in the other. One set must then omit X and contain all its other digits, so any
 * other shared digit Z is in at least one of the sets. With two restricted digits, each set omits one of the
 * two, and so contains all its unrestricted digits.
 */

import {
  type CellSet,
  hasCommonCell,
  intersectCellSets,
  isCellSubset,
  listCells,
  uniteCellSets,
} from '../../grid/cell-set.ts';
import { ALL_DIGITS_MASK, getDigitMask, listDigits, UNITS } from '../../grid/grid.ts';
import { BIT_COUNTS, BIT_INDEXES, uniteMasks } from '../model/bit-masks.ts';
import {
  type CandidateIndex,
  getCellSetsByDigit,
  getUnitCellMask,
  listCandidates,
} from '../model/candidate-index.ts';
import {
  type Candidate,
  type Claim,
  createAlternatingLinks,
  createDeduction,
  type Deduction,
  type Link,
} from '../model/deduction.ts';
import type { TechniqueMethod } from '../model/technique-method.ts';
import { getUnitPart, type UnitPart } from '../model/unit-parts.ts';

/** The number of set comparisons between yields. This many take under a millisecond. */
const PAIRS_BETWEEN_YIELDS = 20_000;

/** N cells (`part`) of `unit` that together have N + 1 candidate digits (`digitMask`). */
interface AlmostLockedSet {
  unit: number;
  part: UnitPart;
  digitMask: number;
  /** Indexed by digit: the set's cells that have the digit as a candidate. */
  cellsByDigit: UnitPart[];
  /** Indexed by digit: the common peers of `cellsByDigit[digit]` that have the digit as a candidate. */
  peersByDigit: CellSet[];
  /** The mask of digits whose `peersByDigit` is not empty. Only these can be restricted or eliminated. */
  digitsWithPeers: number;
  /** The union of `peersByDigit` over all digits. */
  allPeers: CellSet;
}

/** Two almost locked sets and the mask of their restricted digits. */
type SetPair = [AlmostLockedSet, AlmostLockedSet, number];

/** ALS-XZ: finds pairs of almost locked sets with a restricted digit, in ascending order of cell count. */
export const alsXzMethod: TechniqueMethod = {
  *findDeductions(index) {
    const sets = findAlmostLockedSets(index);
    const pairs: SetPair[] = [];
    let comparisonCount = 0;
    for (let first = 0; first < sets.length; first++) {
      collectSetPairs(sets, first, pairs);
      comparisonCount += sets.length - first;
      if (comparisonCount < PAIRS_BETWEEN_YIELDS) continue;
      comparisonCount = 0;
      yield;
    }
    const countCells = ([a, b]: SetPair) => a.part.cells.length + b.part.cells.length;
    for (const pair of pairs.sort((a, b) => countCells(a) - countCells(b)))
      yield createAlsDeduction(index, pair);
  },
};

/** Returns the almost locked sets of `index` that have at least two digits in `digitsWithPeers`. */
function findAlmostLockedSets(index: CandidateIndex): AlmostLockedSet[] {
  const candidateCells = getCellSetsByDigit(index);
  const sets: AlmostLockedSet[] = [];
  for (let unit = 0; unit < 27; unit++) {
    const candidates = UNITS[unit].map((cell) => index.candidates[cell]);
    const emptyLocationMask = candidates.reduce(
      (locationMask, digitMask, location) => (digitMask ? locationMask | (1 << location) : locationMask),
      0,
    );
    for (
      let locationMask = emptyLocationMask;
      locationMask;
      locationMask = (locationMask - 1) & emptyLocationMask
    ) {
      const digitMask = uniteMasks(candidates, 0, locationMask);
      if (BIT_COUNTS[digitMask] !== BIT_COUNTS[locationMask] + 1) continue;
      const part = getUnitPart(unit, locationMask);
      // Skip a line's set that also lies in one box: the iteration for that box adds the same set.
      if (unit < 18 && part.isInIntersection) continue;

      const set: AlmostLockedSet = {
        unit,
        part,
        digitMask,
        cellsByDigit: new Array(10),
        peersByDigit: new Array(10),
        digitsWithPeers: 0,
        allPeers: [0, 0, 0],
      };
      for (const bitIndex of BIT_INDEXES[digitMask]) {
        const digit = bitIndex + 1;
        const digitCells = getUnitPart(unit, locationMask & getUnitCellMask(index, unit, digit));
        set.cellsByDigit[digit] = digitCells;
        set.peersByDigit[digit] = intersectCellSets(digitCells.commonPeers, candidateCells[digit]);
        if (!hasCommonCell(digitCells.commonPeers, candidateCells[digit])) continue;
        set.digitsWithPeers |= getDigitMask(digit);
        set.allPeers = uniteCellSets(set.allPeers, set.peersByDigit[digit]);
      }
      if (BIT_COUNTS[set.digitsWithPeers] > 1) sets.push(set);
    }
  }
  return sets;
}

/** Appends to `pairs` each pair of `sets[firstIndex]` and a later set that eliminates a candidate. */
function collectSetPairs(sets: AlmostLockedSet[], firstIndex: number, pairs: SetPair[]): void {
  const a = sets[firstIndex];
  for (let secondIndex = firstIndex + 1; secondIndex < sets.length; secondIndex++) {
    const b = sets[secondIndex];
    const sharedDigits = a.digitsWithPeers & b.digitsWithPeers;
    if (
      BIT_COUNTS[sharedDigits] < 2 ||
      hasCommonCell(a.part.cellSet, b.part.cellSet) ||
      !hasCommonCell(a.allPeers, b.part.cellSet)
    )
      continue;
    let restrictedMask = 0;
    for (const bitIndex of BIT_INDEXES[sharedDigits]) {
      if (isCellSubset(b.cellsByDigit[bitIndex + 1].cellSet, a.peersByDigit[bitIndex + 1]))
        restrictedMask |= 1 << bitIndex;
    }
    if (restrictedMask && listEliminations([a, b, restrictedMask]).length) pairs.push([a, b, restrictedMask]);
  }
}

/** Returns the candidates that the sets `a` and `b` eliminate, given their restricted digits. */
function listEliminations([a, b, restrictedMask]: SetPair): Candidate[] {
  const eliminations: Candidate[] = [];
  const isDoublyLinked = BIT_COUNTS[restrictedMask] > 1;
  const digitsInEitherSet = isDoublyLinked
    ? restrictedMask
    : a.digitsWithPeers & b.digitsWithPeers & ~restrictedMask;
  for (const bitIndex of BIT_INDEXES[digitsInEitherSet]) {
    const digit = bitIndex + 1;
    if (!hasCommonCell(a.peersByDigit[digit], b.peersByDigit[digit])) continue;
    for (const cell of listCells(intersectCellSets(a.peersByDigit[digit], b.peersByDigit[digit])))
      eliminations.push({ cell, digit });
  }
  if (!isDoublyLinked) return eliminations;

  for (const digit of listDigits((a.digitMask | b.digitMask) & ~restrictedMask)) {
    const peerSets = [a, b]
      .filter(({ digitMask }) => digitMask & getDigitMask(digit))
      .map((set) => set.peersByDigit[digit]);
    for (const cell of listCells(peerSets.reduce(uniteCellSets))) {
      if (!a.part.cells.includes(cell) && !b.part.cells.includes(cell)) eliminations.push({ cell, digit });
    }
  }
  return eliminations;
}

function createAlsDeduction(index: CandidateIndex, pair: SetPair): Deduction {
  const [a, b] = pair;
  const eliminations = listEliminations(pair);
  const cells = [...a.part.cells, ...b.part.cells];
  const units = [...new Set([a.unit, b.unit])];
  return createDeduction({
    eliminations,
    focusUnits: units,
    units: [...units],
    cells,
    candidates: listCandidates(index, cells, ALL_DIGITS_MASK),
    premises: cells.map((cell) => ({ cell })),
    links: createAlsLinks(pair, eliminations[0].digit),
    sets: [[...a.part.cells], [...b.part.cells]],
  });
}

/**
 * Returns the links of the chain Z, X, X, Z through the sets `a` and `b`. Any two digits of one set are
 * strongly linked. If Z is also restricted, the chain closes into a loop; otherwise Z is `eliminatedDigit`.
 */
function createAlsLinks([a, b, restrictedMask]: SetPair, eliminatedDigit: number): Link[] {
  const [x, secondRestricted] = listDigits(restrictedMask);
  const z = secondRestricted ?? eliminatedDigit;
  const createClaim = (set: AlmostLockedSet, digit: number): Claim => ({
    cells: [...set.cellsByDigit[digit].cells],
    digit,
  });
  const claims = [createClaim(a, z), createClaim(a, x), createClaim(b, x), createClaim(b, z)];
  return createAlternatingLinks(secondRestricted ? [...claims, claims[0]] : claims);
}
