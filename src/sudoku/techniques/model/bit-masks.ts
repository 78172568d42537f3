/**
 * Operations on 9-bit masks, which represent a cell's digits, a unit's cells or a grid's lines. There are
 * only 512 such masks, so their properties are precomputed in lookup tables.
 */

const ALL_BIT_INDEXES = [0, 1, 2, 3, 4, 5, 6, 7, 8];

/** Indexed by mask: the indexes (0 to 8) of the mask's set bits, in ascending order. */
export const BIT_INDEXES: readonly (readonly number[])[] = Array.from({ length: 512 }, (_, mask) =>
  ALL_BIT_INDEXES.filter((bitIndex) => mask & (1 << bitIndex)),
);

/** Indexed by mask: the number of set bits. */
export const BIT_COUNTS = Uint8Array.from(BIT_INDEXES, (bitIndexes) => bitIndexes.length);

/** Returns the digit in `digitMask`, which must have at most one bit set. Returns 0 for an empty mask. */
export const getSingleDigit = (digitMask: number): number => 32 - Math.clz32(digitMask);

/** A selection of N out of nine masks whose union has exactly N bits set. */
interface LockedSet {
  /** Has bit `i` set if mask `i` of the nine is selected. */
  selectionMask: number;
  /** The bitwise OR of the selected masks. */
  unionMask: number;
}

/**
 * Returns the locked sets of `size` masks among the nine masks that begin at `masks[startIndex]`.
 *
 * Naked subsets, hidden subsets and fish all use this pigeonhole argument. If each mask must be assigned one of
 * its bits, and no two masks the same bit, then a locked set uses every bit of its union, and those bits can be
 * eliminated from the other masks. A locked set that shares no bit with another mask eliminates nothing, and is
 * omitted.
 */
export function findLockedSets(
  masks: readonly number[],
  startIndex: number,
  size: number,
): readonly LockedSet[] {
  // Skip masks with one bit, which are singles, and masks with more than `size` bits, which cannot fit.
  let eligibleMask = 0;
  for (let index = 0; index < 9; index++) {
    const bitCount = BIT_COUNTS[masks[startIndex + index]];
    if (bitCount >= 2 && bitCount <= size) eligibleMask |= 1 << index;
  }
  if (BIT_COUNTS[eligibleMask] < size) return NO_LOCKED_SETS;

  let lockedSets = NO_LOCKED_SETS;
  for (const selectionMask of SUBMASKS_BY_SIZE[size][eligibleMask]) {
    const unionMask = uniteMasks(masks, startIndex, selectionMask);
    if (BIT_COUNTS[unionMask] === size && uniteMasks(masks, startIndex, ~selectionMask & 511) & unionMask) {
      lockedSets = [...lockedSets, { selectionMask, unionMask }];
    }
  }
  return lockedSets;
}

/** The shared empty result of `findLockedSets`, which avoids an allocation in the common case. */
const NO_LOCKED_SETS: readonly LockedSet[] = [];

/** At `[size][mask]`: the submasks of `mask` that have exactly `size` bits set, for sizes 0 to 4. */
export const SUBMASKS_BY_SIZE = [0, 1, 2, 3, 4].map((size) => {
  const masksOfSize = [...BIT_COUNTS.keys()].filter((mask) => BIT_COUNTS[mask] === size);
  return BIT_INDEXES.map((_, mask) => masksOfSize.filter((submask) => (submask & mask) === submask));
});

/** Returns the bitwise OR of `masks[startIndex + i]` for every bit `i` that is set in `selectionMask`. */
export function uniteMasks(masks: readonly number[], startIndex: number, selectionMask: number): number {
  let unionMask = 0;
  for (let remainingBits = selectionMask; remainingBits; remainingBits &= remainingBits - 1)
    unionMask |= masks[startIndex + 31 - Math.clz32(remainingBits & -remainingBits)];
  return unionMask;
}
