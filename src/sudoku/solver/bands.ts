/**
 * Bit masks and lookup tables for the solver.
 *
 * A *band* is three rows, and so three adjacent boxes. A set of a band's 27 cells is a bit mask in one small
 * integer. A cell's bit index is its *offset*, from 0 to 26 in row-major order. A *triad* is the three cells
 * where a row intersects a box.
 *
 *      0  1  2 |  3  4  5 |  6  7  8
 *      9 10 11 | 12 13 14 | 15 16 17
 *     18 19 20 | 21 22 23 | 24 25 26
 *
 * Masks are written in octal: one octal digit is a triad and three are a row, with the top row last.
 *
 * The solver's other modules copy their imports from this module and `position.ts` into module-level
 * constants. V8 inlines a module's own constants into machine code, but loads an import at every use.
 */

/** The mask of all 27 cells of a band. */
export const ALL_BAND_CELLS = 0o777_777_777;

/** The mask of all nine columns, in the format that `getColumnMask` returns. */
export const ALL_COLUMNS = 0o777;

const FIRST_ROW = 0o000_000_777;
const FIRST_BOX = 0o007_007_007;
const FIRST_COLUMN = 0o001_001_001;
const FIRST_OF_EACH_TRIAD = 0o111_111_111;

/** Returns the index of the highest set bit of `mask`. */
export const getHighestBitIndex = (mask: number): number => 31 - Math.clz32(mask);

/** Returns the index of the lowest set bit of `mask`. Loops then clear that bit with `mask &= mask - 1`. */
export const getLowestBitIndex = (mask: number): number => 31 - Math.clz32(mask & -mask);

/**
 * Returns 1 if the non-negative `mask` has any bit set, else 0. Reads the sign bit of `-mask`, because a
 * branch would be mispredicted.
 */
export const toNonZeroBit = (mask: number): number => ((0 - mask) | 0) >>> 31;

/** Returns the number of set bits in `mask`, by summing groups of two, four and then eight bits. */
export function countBits(mask: number): number {
  const twoBitSums = mask - ((mask >> 1) & 0x55555555);
  const fourBitSums = (twoBitSums & 0x33333333) + ((twoBitSums >> 2) & 0x33333333);
  return Math.imul((fourBitSums + (fourBitSums >> 4)) & 0x0f0f0f0f, 0x01010101) >> 24;
}

/** Returns the 9-bit mask of the columns that contain any cell of the band mask `cells`. */
export const getColumnMask = (cells: number): number => (cells | (cells >> 9) | (cells >> 18)) & FIRST_ROW;

/** Returns the 9-bit mask of the triads that contain any of `cells`. A triad's bit is `3 * box + row`. */
export function getTriadMask(cells: number): number {
  const triadFlags = (cells | (cells >> 1) | (cells >> 2)) & FIRST_OF_EACH_TRIAD;
  // A row's three triad flags are three bits apart, so the shifts interleave the other two rows' flags.
  return (triadFlags | (triadFlags >> 8) | (triadFlags >> 16)) & 0o777;
}

const buildLookupTable = (size: number, computeEntry: (index: number) => number) =>
  Int32Array.from({ length: size }, (_, index) => computeEntry(index));

const mergeMasks = (masks: number[]) => masks.reduce((merged, mask) => merged | mask, 0);

/** Indexed by cell offset: the mask of the cell's row. */
export const ROW_MASKS = buildLookupTable(27, (offset) => FIRST_ROW << (offset - (offset % 9)));

/** Indexed by cell offset: the mask of the cell's box. */
export const BOX_MASKS = buildLookupTable(27, (offset) => FIRST_BOX << ((offset % 9) - (offset % 3)));

/** Indexed by cell offset: the mask of the cell's column, which is the same in every band. */
export const COLUMN_MASKS = buildLookupTable(27, (offset) => FIRST_COLUMN << (offset % 9));

const BAND_ROWS = [0, 9, 18].map((offset) => ROW_MASKS[offset]);
const BAND_BOXES = [0, 3, 6].map((offset) => BOX_MASKS[offset]);

/**
 * The cell masks of the six ways to assign a digit to three triads of a band. A digit occurs once in each row
 * and each box, so every solution uses one of these arrangements for each digit.
 */
const ARRANGEMENTS = ['012', '021', '102', '120', '201', '210'].map((boxByRow) =>
  mergeMasks(BAND_ROWS.map((row, index) => row & BAND_BOXES[Number(boxByRow[index])])),
);

/**
 * Indexed by the mask of triads in which a digit has candidates: the cells of all `ARRANGEMENTS` that are
 * still possible. One lookup applies all pointing and claiming between a band's rows and boxes.
 */
export const VIABLE_CELLS = buildLookupTable(512, (triads) =>
  mergeMasks(ARRANGEMENTS.filter((cells) => !(getTriadMask(cells) & ~triads))),
);

/**
 * Indexed by the mask of triads in which a digit has candidates: the cells of the triads that every possible
 * arrangement uses.
 */
export const REQUIRED_TRIAD_CELLS = buildLookupTable(512, (triads) =>
  mergeMasks(BAND_ROWS.map((row) => VIABLE_CELLS[triads] & row).filter((cells) => countBits(cells) === 3)),
);

/**
 * Indexed by the mask of columns in which a digit has candidates in a band: the cells of each column that is
 * the digit's only column in its box (the pointing technique).
 */
export const POINTING_CELLS = buildLookupTable(512, (columns) =>
  mergeMasks(
    BAND_BOXES.map((box) => (columns * FIRST_COLUMN) & box).filter((cells) => countBits(cells) === 3),
  ),
);

/**
 * Indexed by the mask of columns whose digit must be in this band: the other cells of those columns' boxes,
 * from which the digit is eliminated (the claiming technique).
 */
export const CLAIMING_ELIMINATIONS = buildLookupTable(512, (columns) =>
  mergeMasks(
    [0, 1, 2, 3, 4, 5, 6, 7, 8].map((offset) =>
      columns & (1 << offset) ? BOX_MASKS[offset] & ~COLUMN_MASKS[offset] : 0,
    ),
  ),
);
