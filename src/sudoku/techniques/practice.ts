/**
 * Generates practice positions. Some techniques are too rare to search for on demand, so a stored position is
 * randomly transformed instead.
 */

import { pickRandom, type Random } from '../../core/random.ts';
import { type Grid, getDigitMask, listDigits } from '../grid/grid.ts';
import {
  permuteLines,
  pickDigitPermutation,
  pickLinePermutation,
  relabelDigits,
  transposeCells,
} from '../grid/grid-transforms.ts';
import { solveGrid } from '../solver/solve.ts';
import type { TechniqueId } from './catalogue.ts';
import type { Position } from './model/position.ts';
import { parsePosition } from './model/position-text.ts';
import { PRACTICE_POSITIONS } from './practice-positions.generated.ts';

/**
 * Returns a random position in which `technique` is the simplest step, and the position's solution. Each stored
 * position has over 10^12 transforms, so in practice no result repeats.
 */
export function generatePracticePosition(
  technique: TechniqueId,
  random: Random,
): { position: Position; solution: Grid } {
  const storedPosition = parsePosition(pickRandom(PRACTICE_POSITIONS[technique], random));
  const [isTransposed, rowPermutation, columnPermutation] = [
    random(2),
    pickLinePermutation(random),
    pickLinePermutation(random),
  ];
  const digitPermutation = pickDigitPermutation(random);
  const transformCells = <Cells extends Grid | Uint16Array>(cells: Cells) =>
    permuteLines(isTransposed ? transposeCells(cells) : cells, rowPermutation, columnPermutation);

  const digits = relabelDigits(transformCells(storedPosition.digits), digitPermutation);
  const candidates = transformCells(storedPosition.candidates).map((digitMask) =>
    listDigits(digitMask).reduce(
      (relabelledMask, digit) => relabelledMask | getDigitMask(digitPermutation[digit]),
      0,
    ),
  );
  const solveResult = solveGrid(digits);
  if (solveResult.kind !== 'one')
    throw new Error(`A practice position for technique ${technique} does not have exactly one solution.`);
  return { position: { digits, candidates }, solution: solveResult.solution };
}
