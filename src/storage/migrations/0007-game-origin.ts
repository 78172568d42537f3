/** Infers whether the site generated a stored Sudoku, which releases 1.0.0 and 1.1.0 did not record. */

/** For each level, the exact number of givens that the generators left, and the most in one box and of one digit. */
const LEVEL_LIMITS: Partial<Record<string, [total: number, perBox: number, perDigit: number]>> = {
  beginner: [45, 6, 6],
  easy: [32, 4, 4],
  medium: [30, 4, 5],
  hard: [28, 5, 5],
  expert: [26, 5, 5],
};

/**
 * The most swappable rectangles in any of the ten solved grids that the generators shuffled. Shuffling preserves the
 * number, and a random grid has about eleven.
 */
const MAX_RECTANGLE_COUNT = 3;

/** Counts the rectangles of `solution` that lie in two boxes and hold two digits, which could be swapped. */
function countSwappableRectangles(solution: string): number {
  let rectangleCount = 0;
  for (let top = 0; top < 81; top += 9) {
    for (let bottom = top + 9; bottom < 81; bottom += 9) {
      for (let left = 0; left < 9; left++) {
        const right = solution.indexOf(solution[top + left], bottom) - bottom;
        const isInTwoBoxes =
          Math.floor(top / 27) === Math.floor(bottom / 27) || Math.floor(left / 3) === Math.floor(right / 3);
        if (right > left && isInTwoBoxes && solution[top + right] === solution[bottom + left])
          rectangleCount++;
      }
    }
  }
  return rectangleCount;
}

/** Returns whether a released generator could have produced a setup. If not, it was imported or shared. */
export function mayBeGenerated({
  puzzle,
  solution,
  grade,
}: Record<'puzzle' | 'solution' | 'grade', string>): boolean {
  const limits = LEVEL_LIMITS[grade];
  const [countsByBox, countsByDigit] = [new Uint8Array(9), new Uint8Array(9)];
  let givenCount = 0;
  for (let cell = 0; cell < 81; cell++) {
    if (puzzle[cell] === '.') continue;
    givenCount++;
    countsByBox[Math.floor(cell / 27) * 3 + Math.floor((cell % 9) / 3)]++;
    countsByDigit[Number(puzzle[cell]) - 1]++;
  }
  return (
    givenCount === limits?.[0] &&
    Math.max(...countsByBox) <= limits[1] &&
    Math.max(...countsByDigit) <= limits[2] &&
    countSwappableRectangles(solution) <= MAX_RECTANGLE_COUNT
  );
}
