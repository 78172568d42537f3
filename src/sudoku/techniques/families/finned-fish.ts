/**
 * Finned fish: a fish pattern whose base lines have extra candidate cells, the *fins*, all in one box. Either
 * a fin contains the digit or the plain fish applies, so the digit is eliminated from the box's other cells
 * in the cover lines. The fish is *sashimi* if a base line has only one candidate cell besides its fins.
 */

import { UNITS } from '../../grid/grid.ts';
import { BIT_COUNTS, BIT_INDEXES, SUBMASKS_BY_SIZE, uniteMasks } from '../model/bit-masks.ts';
import { memoizeByIndex } from '../model/candidate-index.ts';
import type { Deduction } from '../model/deduction.ts';
import type { TechniqueMethod } from '../model/technique-method.ts';
import { createFishDeduction, type DigitLines, type Fish, listDigitLines } from './fish.ts';

/** The mask of the three lines of each chute (band or stack). A band and a stack intersect in one box. */
const CHUTE_MASKS = [0o7, 0o70, 0o700];

/**
 * Indexed by `size - 2`: a memoized search that returns both the finned and the sashimi fish of that size.
 */
const FISH_FINDERS = [2, 3, 4].map((size) =>
  memoizeByIndex((index) => {
    const matches: { lines: DigitLines; fish: Fish }[] = [];
    for (const lines of listDigitLines(index))
      for (const fish of findFinnedFish(lines.locationMasks, size)) matches.push({ lines, fish });
    return matches;
  }),
);

/**
 * Returns a method that finds fish of `kind` with `size` base lines. A deduction's `units` are the base
 * lines, then the cover lines.
 */
export const createFinnedFishMethod = (size: number, kind: 'finned' | 'sashimi'): TechniqueMethod => ({
  findDeductions: (index) =>
    FISH_FINDERS[size - 2](index)
      .filter(({ lines, fish }) => isSashimi(lines, fish) === (kind === 'sashimi'))
      .map(({ lines, fish }) => addFins(createFishDeduction(index, lines, fish), size))
      .sort((a, b) => a.cells.length - b.cells.length),
});

/** Returns a copy of `deduction` with `fins` set to the fish's cells outside the cover lines. */
function addFins(deduction: Deduction, size: number): Deduction {
  const coveredCells = deduction.units.slice(size).flatMap((cover) => UNITS[cover]);
  return { ...deduction, fins: deduction.cells.filter((cell) => !coveredCells.includes(cell)) };
}

/**
 * Returns the finned fish with `size` base lines that eliminate a candidate. `locationMasks` holds one
 * digit's candidate cells in each of nine parallel lines.
 */
function findFinnedFish(locationMasks: readonly number[], size: number): Fish[] {
  // A base line needs at least two candidate cells, a fin and one other. Fins add at most two crossing lines.
  let eligibleLines = 0;
  for (let line = 0; line < 9; line++) {
    if (BIT_COUNTS[locationMasks[line]] >= 2 && BIT_COUNTS[locationMasks[line]] <= size + 2)
      eligibleLines |= 1 << line;
  }

  const matches: Fish[] = [];
  for (const bases of SUBMASKS_BY_SIZE[size][eligibleLines]) {
    const crossingLines = uniteMasks(locationMasks, 0, bases);
    if (BIT_COUNTS[crossingLines] <= size || BIT_COUNTS[crossingLines] > size + 2) continue;
    for (const band of CHUTE_MASKS) {
      const coversOutsideBand = uniteMasks(locationMasks, 0, bases & ~band);
      const eliminableLines = uniteMasks(locationMasks, 0, ~bases & band);
      for (const stack of CHUTE_MASKS) {
        // Every candidate cell outside the fins' box must be covered. The remaining cover lines intersect
        // that box.
        const requiredCovers = coversOutsideBand | (crossingLines & ~stack);
        if (BIT_COUNTS[requiredCovers] > size || !(eliminableLines & stack)) continue;
        for (const extraCovers of SUBMASKS_BY_SIZE[size - BIT_COUNTS[requiredCovers]][
          crossingLines & ~requiredCovers
        ]) {
          const covers = requiredCovers | extraCovers;
          const isValidFish =
            eliminableLines & covers & stack &&
            BIT_INDEXES[bases].every((line) => locationMasks[line] & covers);
          if (isValidFish)
            matches.push({
              bases,
              covers,
              eliminationLines: ~bases & band,
              eliminationCovers: covers & stack,
            });
        }
      }
    }
  }
  return matches;
}

/** Returns whether one of the base lines `bases` has only one candidate cell in the cover lines `covers`. */
const isSashimi = ({ locationMasks }: DigitLines, { bases, covers }: Fish): boolean =>
  BIT_INDEXES[bases].some((line) => BIT_COUNTS[locationMasks[line] & covers] === 1);
