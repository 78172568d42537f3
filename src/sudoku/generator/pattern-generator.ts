/**
 * The pattern generator, whose givens form a picture.
 *
 * The pattern fixes the cells of the givens, so the generator can only vary the shuffle (row and column
 * permutation) of the source grid. It samples random shuffles and applies three tests to each, cheapest first. To
 * avoid moving 81 digits per shuffle, it leaves the source grid unchanged and computes which source cells the
 * shuffle would map onto the pattern.
 */

import { pickRandom, type Random } from '../../core/random.ts';
import type { Task } from '../../core/task.ts';
import type { CellSet } from '../grid/cell-set.ts';
import { type Grid, getColumnIndex, getRowIndex } from '../grid/grid.ts';
import { type LinePermutation, pickLinePermutation } from '../grid/grid-transforms.ts';
import { type GeneratedPuzzle, shufflePuzzle } from './generated-puzzle.ts';
import { measureLevelDistance } from './level-distance.ts';
import { getPatternLevelError, LEVELS, type Level } from './levels.ts';
import { listPatternCells, PATTERN_NAMES, type PatternName } from './patterns.ts';
import { generateFromSourceGrids, type SourceGrid } from './source-grids.ts';
import { countSetsWithoutGiven } from './unavoidable-sets.ts';

/** The number of row orders tried with each column order: enough to amortize computing the column masks. */
const ROW_ORDERS_PER_COLUMN_ORDER = 25;

/**
 * Limits the search of one source grid to 20,000 shuffles (this value × `ROW_ORDERS_PER_COLUMN_ORDER`). Some grids
 * rarely fit some patterns, and switching to another grid is then faster.
 */
const MAX_COLUMN_ORDERS = 800;

/** The cost of grading one puzzle, where a cost of 1 is the time to reject one shuffle by the two cheaper tests. */
const GRADING_COST = 100;

/**
 * The search yields after this accumulated cost (the time to reject 3,000 shuffles): under a millisecond, or a few
 * milliseconds before the JIT compiler has warmed up.
 */
const COST_BETWEEN_YIELDS = 3000;

/** A generated puzzle whose givens form a pattern. */
interface GeneratedPatternPuzzle extends GeneratedPuzzle {
  /** The key of the pattern in `PATTERNS`. */
  pattern: PatternName;
}

/**
 * Generates a puzzle at `level` whose givens form a random pattern. Throws a `RangeError` if `level` is not in
 * `PATTERN_LEVELS`.
 */
export function* generatePatternPuzzle(level: Level, random: Random): Task<GeneratedPatternPuzzle> {
  // A guard only: callers check `getPatternLevelError` first and report the message to the user themselves.
  const levelError = getPatternLevelError(level);
  if (levelError) throw new RangeError(levelError);

  // Pick the pattern once, outside the retry loop, so that patterns that are slow to generate are equally likely.
  const pattern = pickRandom(PATTERN_NAMES, random);
  const cells = listPatternCells(pattern, level);
  const generated = yield* generateFromSourceGrids(
    (source, searchRandom) => searchShuffles(source, cells, level, searchRandom),
    random,
  );
  return { ...generated, pattern };
}

/**
 * Searches for a shuffle of `source` in which givens at `cells` form a puzzle at `level`. Returns `undefined` if
 * none is found within `MAX_COLUMN_ORDERS`.
 */
function* searchShuffles(
  source: SourceGrid,
  cells: number[],
  level: Level,
  random: Random,
): Task<GeneratedPuzzle | undefined> {
  const { solution, unavoidableSets } = source;
  const puzzle = new Uint8Array(81);
  let cost = 0;
  for (let columnAttempt = 0; columnAttempt < MAX_COLUMN_ORDERS; columnAttempt++) {
    // A shuffle is a column order and a row order. It needs no transposition, because the source grids include the
    // transposed grids.
    const columnOrder = pickLinePermutation(random);
    const columnMasks = getColumnMasks(cells, columnOrder);
    for (let rowAttempt = 0; rowAttempt < ROW_ORDERS_PER_COLUMN_ORDER; rowAttempt++) {
      const rowOrder = pickLinePermutation(random);
      const givenCells = getSourceGivenCells(columnMasks, rowOrder);

      // Test 1: every unavoidable set must contain a given, or the puzzle has multiple solutions.
      if (countSetsWithoutGiven(unavoidableSets, givenCells, 1)) continue;

      // Test 2: no digit may exceed the per-digit limit. The pattern's layout already satisfies the per-box limit.
      if (!copyGivens(solution, givenCells, puzzle, LEVELS[level].maxGivensPerDigit)) continue;

      // Test 3: the puzzle must have a unique solution and need exactly the level's techniques. The shuffle is
      // applied to the digits only after this test passes.
      const { distance } = yield* measureLevelDistance(puzzle, level, source);
      if (distance === 0) return shufflePuzzle({ puzzle, solution }, rowOrder, columnOrder, random);
      cost += GRADING_COST;
    }

    // Yield to the scheduler by estimated cost, because grading is much slower than the other two tests.
    cost += ROW_ORDERS_PER_COLUMN_ORDER;
    if (cost >= COST_BETWEEN_YIELDS) {
      cost = 0;
      yield;
    }
  }
  return undefined;
}

/** Returns a 9-bit mask for each pattern row: the source columns that `columnOrder` maps onto the row's `cells`. */
function getColumnMasks(cells: number[], columnOrder: LinePermutation): number[] {
  const columnMasks = [0, 0, 0, 0, 0, 0, 0, 0, 0];
  for (const cell of cells) columnMasks[getRowIndex(cell)] |= 1 << columnOrder.indexOf(getColumnIndex(cell));
  return columnMasks;
}

/**
 * Returns the source cells that become givens: each source row gets the column mask of the pattern row that
 * `rowOrder` maps it to.
 */
function getSourceGivenCells(columnMasks: number[], rowOrder: LinePermutation): CellSet {
  return [
    columnMasks[rowOrder[0]] | (columnMasks[rowOrder[1]] << 9) | (columnMasks[rowOrder[2]] << 18),
    columnMasks[rowOrder[3]] | (columnMasks[rowOrder[4]] << 9) | (columnMasks[rowOrder[5]] << 18),
    columnMasks[rowOrder[6]] | (columnMasks[rowOrder[7]] << 9) | (columnMasks[rowOrder[8]] << 18),
  ];
}

/**
 * Overwrites `puzzle` with the digits of `solution` at `givenCells`. Returns `false`, leaving `puzzle` incomplete,
 * as soon as a digit occurs more than `maxGivensPerDigit` times.
 */
function copyGivens(solution: Grid, givenCells: CellSet, puzzle: Grid, maxGivensPerDigit: number): boolean {
  const givenCountByDigit = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
  puzzle.fill(0);
  for (let band = 0; band < 3; band++) {
    // Each iteration takes the lowest set bit of the band's mask and then clears that bit.
    for (let remainingBits = givenCells[band]; remainingBits; remainingBits &= remainingBits - 1) {
      const cell = band * 27 + 31 - Math.clz32(remainingBits & -remainingBits);
      puzzle[cell] = solution[cell];
      if (++givenCountByDigit[solution[cell]] > maxGivensPerDigit) return false;
    }
  }
  return true;
}
