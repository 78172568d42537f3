/**
 * The solver's branching heuristic: selects a candidate to guess when constraint propagation makes no more
 * progress. The selection affects only speed, never correctness.
 */
import * as bands from './bands.ts';
import * as position from './position.ts';
import { NO_LAYER } from './propagate.ts';

const { BOX_MASKS, COLUMN_MASKS, getLowestBitIndex, ROW_MASKS, countBits } = bands;
const {
  LAYER_ABOVE,
  BAND_BY_LAYER,
  LAYER_BELOW,
  getCandidateMask,
  isCellSetEmpty,
  OPEN_CELLS,
  BIVALUE_CELLS,
  TRIVALUE_CELLS,
} = position;

/** A digit in a cell, encoded as `(layer << 5) | offset`. `position.ts` defines layers. */
type Guess = number;

const encodeGuess = (layer: number, offset: number): Guess => (layer << 5) | offset;

/** Returns the layer number of `guess`, which identifies the digit and the band. */
export const getGuessLayer = (guess: Guess): number => guess >> 5;

/** Returns the offset (0 to 26) of the cell of `guess` within its band. */
export const getGuessOffset = (guess: Guess): number => guess & 31;

/**
 * The number of contradictions after which a search counts as thrashing and switches to the slower heuristic.
 * The hardest known puzzles seldom reach this count.
 */
const THRASHING_THRESHOLD = 500;

/**
 * Selects guesses, weighted by earlier contradictions. Each contradiction increments the failure counts of
 * the last guessed cell and of the layer that became unsatisfiable. Later guesses prefer high failure counts,
 * because failing early keeps the search tree small.
 */
export class GuessSelector {
  readonly #failuresByCell = new Int32Array(81);
  readonly #failuresByLayer = new Int32Array(NO_LAYER + 1);
  #failureCount = 0;

  /** Clears the failure counts of the previous grid. */
  reset(): void {
    if (this.#failureCount === 0) return;
    this.#failuresByCell.fill(0);
    this.#failuresByLayer.fill(0);
    this.#failureCount = 0;
  }

  /**
   * Records that placing or eliminating `guess` caused a contradiction in `layer`, which may be `NO_LAYER`.
   */
  recordFailure(guess: Guess, layer: number): void {
    this.#failuresByCell[BAND_BY_LAYER[getGuessLayer(guess)] * 27 + getGuessOffset(guess)]++;
    this.#failuresByLayer[layer]++;
    this.#failureCount++;
  }

  /**
   * Returns the candidate to guess in the position at `stack[base]`, which must be propagated and unsolved.
   */
  selectGuess(stack: Int32Array, base: number): Guess {
    const cellSetStart =
      base + (isCellSetEmpty(stack, base + BIVALUE_CELLS) ? TRIVALUE_CELLS : BIVALUE_CELLS);
    if (this.#failureCount >= THRASHING_THRESHOLD || isCellSetEmpty(stack, cellSetStart))
      return this.#selectByBranchCount(stack, base);
    return this.#selectByPeerCount(stack, base, cellSetStart);
  }

  /**
   * Fast heuristic: returns a guess in the cell with the highest sum of open peers and failures, among the
   * cells in the three band masks that start at `stack[cellSetStart]`.
   */
  #selectByPeerCount(stack: Int32Array, base: number, cellSetStart: number): Guess {
    let bestGuess = 0;
    for (let band = 0; band < 3; band++) {
      const openCells = stack[base + OPEN_CELLS + band];
      const openBelow = stack[base + OPEN_CELLS + ((band + 1) % 3)];
      const openAbove = stack[base + OPEN_CELLS + ((band + 2) % 3)];
      for (let cells = stack[cellSetStart + band]; cells; cells &= cells - 1) {
        const offset = getLowestBitIndex(cells);
        const peerCount =
          countBits(openCells & (ROW_MASKS[offset] | BOX_MASKS[offset])) +
          countCellsInColumn(offset, openBelow, openAbove);
        // The low ten bits encode the cell and the higher bits its score, so one branchless maximum selects
        // both.
        const scoredGuess =
          ((peerCount + this.#failuresByCell[band * 27 + offset]) << 10) | encodeGuess(band * 9, offset);
        bestGuess -= (bestGuess - scoredGuess) & ((bestGuess - scoredGuess) >> 31);
      }
    }
    const firstLayer = getGuessLayer(bestGuess & 1023);
    const offset = getGuessOffset(bestGuess);
    return encodeGuess(
      firstLayer + getLowestBitIndex(getCandidateMask(stack, base + firstLayer, 1 << offset)),
      offset,
    );
  }

  /**
   * Slow heuristic: returns the candidate with the best ratio of failures to alternatives in its cell, row,
   * box or column. A sparse grid can be unsolvable for a local reason, such as three digits confined to two
   * cells, in a region with no bivalue cell. `#selectByPeerCount` would enumerate the rest of the grid before
   * reaching that region.
   */
  #selectByBranchCount(stack: Int32Array, base: number): Guess {
    let bestGuess = 0;
    let bestScore = 0;
    for (let band = 0; band < 3; band++) {
      for (let openCells = stack[base + OPEN_CELLS + band]; openCells; openCells &= openCells - 1) {
        const offset = getLowestBitIndex(openCells);
        const candidates = getCandidateMask(stack, base + band * 9, 1 << offset);
        for (let digits = candidates; digits; digits &= digits - 1) {
          const layer = band * 9 + getLowestBitIndex(digits);
          const branchCount = Math.min(
            countBits(candidates),
            getMinUnitCellCount(stack, base, layer, offset),
          );
          const score =
            (1 + this.#failuresByCell[band * 27 + offset] + this.#failuresByLayer[layer]) /
            (branchCount * branchCount);
          if (score > bestScore) {
            bestGuess = encodeGuess(layer, offset);
            bestScore = score;
          }
        }
      }
    }
    return bestGuess;
  }
}

/**
 * Returns how many of `firstBandCells` and `secondBandCells` are in the column of `offset`. The second mask
 * is shifted by one bit, so that one bit count covers both.
 */
const countCellsInColumn = (offset: number, firstBandCells: number, secondBandCells: number): number =>
  countBits((firstBandCells & COLUMN_MASKS[offset]) | ((secondBandCells & COLUMN_MASKS[offset]) << 1));

/**
 * Returns the minimum number of candidate cells that the digit of `layer` has in the row, box or column of
 * the cell at `offset`.
 */
function getMinUnitCellCount(stack: Int32Array, base: number, layer: number, offset: number): number {
  const cells = stack[base + layer];
  const columnCellCount =
    countBits(cells & COLUMN_MASKS[offset]) +
    countCellsInColumn(offset, stack[base + LAYER_BELOW[layer]], stack[base + LAYER_ABOVE[layer]]);
  return Math.min(
    countBits(cells & ROW_MASKS[offset]),
    countBits(cells & BOX_MASKS[offset]),
    columnCellCount,
  );
}
