/**
 * Constraint propagation for the solver: applies singles and locked candidates to a position. Subsets are
 * omitted deliberately, because searching for them costs more than the guesses that they save.
 *
 * `changedLayers` is always the mask of the layers that have lost cells since they were last processed.
 */
import * as bands from './bands.ts';
import * as position from './position.ts';

const {
  ALL_COLUMNS,
  CLAIMING_ELIMINATIONS,
  REQUIRED_TRIAD_CELLS,
  getColumnMask,
  getLowestBitIndex,
  POINTING_CELLS,
  getTriadMask,
  VIABLE_CELLS,
  ALL_BAND_CELLS,
} = bands;
const {
  LAYER_ABOVE,
  BAND_BY_LAYER,
  LAYER_BELOW,
  getCandidateMask,
  OPEN_CELLS,
  BIVALUE_CELLS,
  TRIVALUE_CELLS,
  placeDigit,
  removeCells,
} = position;

/**
 * The propagation outcome for no contradiction. Any other outcome is `NO_LAYER`, or the number of the layer
 * whose digit has no valid arrangement left.
 */
export const CONSISTENT = -1;

/** The propagation outcome when a cell or a column has no candidates, which implicates no single layer. */
export const NO_LAYER = 27;

/** The value that a propagation rule returns, instead of a mask of changed layers, on a contradiction. */
const CONTRADICTION = -1;

/**
 * Applies the propagation rules, cheapest first, to the position at `stack[base]` until it stops changing or
 * has a contradiction. `changedLayerMask` holds the initially changed layers. Returns `CONSISTENT`, `NO_LAYER` or
 * the number of the unsatisfiable layer.
 */
export function propagateConstraints(stack: Int32Array, base: number, changedLayerMask: number): number {
  let changedLayers = changedLayerMask;
  while (changedLayers > 0) {
    const outcome = propagateLayers(stack, base, changedLayers);
    if (outcome !== CONSISTENT) return outcome;
    changedLayers = placeNakedSinglesInFirstBand(stack, base) || applyColumnClaiming(stack, base);
  }
  return changedLayers === CONTRADICTION ? NO_LAYER : CONSISTENT;
}

/**
 * Reduces each layer in `layerMask` to its viable cells and applies the resulting eliminations to other
 * layers, until none changes. Returns `CONSISTENT` or the number of the unsatisfiable layer.
 */
function propagateLayers(stack: Int32Array, base: number, layerMask: number): number {
  let changedLayers = layerMask;
  while (changedLayers) {
    // Process layers in batches, so that a layer accumulates several changes before it is processed again.
    for (let batch = changedLayers; batch; batch &= batch - 1) {
      const layer = getLowestBitIndex(batch);
      const triads = getTriadMask(stack[base + layer]);
      const cells = stack[base + layer] & VIABLE_CELLS[triads];
      if (!cells) return layer;

      // Pointing: if a box confines the digit to one column, eliminate the digit from that column in the
      // other two bands.
      const pointingCells = POINTING_CELLS[getColumnMask(cells)];
      changedLayers |= removeCells(stack, base + LAYER_BELOW[layer], pointingCells) << LAYER_BELOW[layer];
      changedLayers |= removeCells(stack, base + LAYER_ABOVE[layer], pointingCells) << LAYER_ABOVE[layer];

      // Where a pointing column intersects a required triad, place the digit and eliminate the cell's other
      // candidates.
      const band = BAND_BY_LAYER[layer];
      const placedCells = pointingCells & REQUIRED_TRIAD_CELLS[triads] & stack[base + OPEN_CELLS + band];
      if (placedCells) {
        stack[base + OPEN_CELLS + band] ^= placedCells;
        changedLayers |= removeCellsFromBand(stack, base + band * 9, placedCells) << (band * 9);
      }
      stack[base + layer] = cells;
      changedLayers &= ~(1 << layer);
    }
  }
  return CONSISTENT;
}

/**
 * Places naked singles in the first band that has any. Returns the mask of changed layers, or `CONTRADICTION`
 * if a cell has no candidates. Also updates `BIVALUE_CELLS` and `TRIVALUE_CELLS`.
 */
function placeNakedSinglesInFirstBand(stack: Int32Array, base: number): number {
  for (let band = 0; band < 3; band++) {
    // Count the candidates of 27 cells in parallel: `atLeastTwo` is the mask of cells with two or more, and
    // so on.
    const bandStart = base + band * 9;
    let atLeastOne = 0;
    let atLeastTwo = 0;
    let atLeastThree = 0;
    let atLeastFour = 0;
    for (let index = bandStart; index < bandStart + 9; index++) {
      const cells = stack[index];
      atLeastFour |= atLeastThree & cells;
      atLeastThree |= atLeastTwo & cells;
      atLeastTwo |= atLeastOne & cells;
      atLeastOne |= cells;
    }
    if (atLeastOne !== ALL_BAND_CELLS) return CONTRADICTION;
    stack[base + BIVALUE_CELLS + band] = atLeastTwo & ~atLeastThree;
    stack[base + TRIVALUE_CELLS + band] = atLeastThree & ~atLeastFour;

    const singles = stack[base + OPEN_CELLS + band] & ~atLeastTwo;
    if (!singles) continue;
    // Placing one single per digit is enough: the next call finds the remaining singles.
    const digits = getCandidateMask(stack, bandStart, singles);
    for (let remaining = digits; remaining; remaining &= remaining - 1) {
      const index = bandStart + getLowestBitIndex(remaining);
      placeDigit(stack, index, getLowestBitIndex(stack[index] & singles));
    }
    return digits << (band * 9);
  }
  return 0;
}

/**
 * Applies claiming: if a column confines a digit to one box, eliminates the digit from the rest of that box.
 * Returns the mask of changed layers, or `CONTRADICTION` if a column has no cell for a digit.
 */
function applyColumnClaiming(stack: Int32Array, base: number): number {
  let changedLayers = 0;
  for (let layer = 0; layer < 9; layer++) {
    const top = getColumnMask(stack[base + layer]);
    const middle = getColumnMask(stack[base + layer + 9]);
    const bottom = getColumnMask(stack[base + layer + 18]);
    if ((top | middle | bottom) !== ALL_COLUMNS) return CONTRADICTION;
    const topChanged = removeCells(stack, base + layer, CLAIMING_ELIMINATIONS[top & ~(middle | bottom)]);
    const middleChanged = removeCells(
      stack,
      base + layer + 9,
      CLAIMING_ELIMINATIONS[middle & ~(top | bottom)],
    );
    const bottomChanged = removeCells(
      stack,
      base + layer + 18,
      CLAIMING_ELIMINATIONS[bottom & ~(top | middle)],
    );
    changedLayers |= (topChanged | (middleChanged << 9) | (bottomChanged << 18)) << layer;
  }
  return changedLayers;
}

/**
 * Removes `cells` from the nine layers that start at `stack[bandStart]`. Returns the digit mask of the layers
 * that changed.
 */
function removeCellsFromBand(stack: Int32Array, bandStart: number, cells: number): number {
  // Unrolled manually, because V8 does not unroll loops and this is the solver's hottest code.
  return (
    removeCells(stack, bandStart, cells) |
    (removeCells(stack, bandStart + 1, cells) << 1) |
    (removeCells(stack, bandStart + 2, cells) << 2) |
    (removeCells(stack, bandStart + 3, cells) << 3) |
    (removeCells(stack, bandStart + 4, cells) << 4) |
    (removeCells(stack, bandStart + 5, cells) << 5) |
    (removeCells(stack, bandStart + 6, cells) << 6) |
    (removeCells(stack, bandStart + 7, cells) << 7) |
    (removeCells(stack, bandStart + 8, cells) << 8)
  );
}
