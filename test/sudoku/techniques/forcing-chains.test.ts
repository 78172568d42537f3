import { expect, test } from 'vitest';
import { runToCompletion } from '../../../src/core/task.ts';
import { CELLS, DIGITS, UNITS } from '../../../src/sudoku/grid/grid.ts';
import { findTechniqueSteps } from '../../../src/sudoku/techniques/find-steps.ts';
import { clonePosition, placeDigit } from '../../../src/sudoku/techniques/model/position.ts';
import { parsePosition } from '../../../src/sudoku/techniques/model/position-text.ts';
import { PRACTICE_POSITIONS } from '../../../src/sudoku/techniques/practice-positions.generated.ts';
import { runTasksInterleaved } from '../../support/interleave-tasks.ts';
import { getSampleSize } from '../../support/sample-size.ts';
import { isValidProof, listPremiseCandidates } from './step-defects.ts';

const positions = PRACTICE_POSITIONS['forcing-chain'].map(parsePosition);

/** Returns one list of remaining candidates for each empty cell, and for each digit that a unit lacks. */
const listConstraintCandidates = (position) =>
  [
    ...CELLS.filter((cell) => !position.digits[cell]).map((cell) => ({ cell })),
    ...UNITS.flatMap((cells, unit) =>
      DIGITS.filter((digit) => cells.every((cell) => position.digits[cell] !== digit)).map((digit) => ({
        unit,
        digit,
      })),
    ),
  ].map((premise) => listPremiseCandidates(position, premise));

/**
 * Returns whether placing the given candidate, followed by at most `maxSingles` singles, reaches a
 * contradiction. Searches all sequences of singles exhaustively.
 */
function reachesContradiction(startPosition, { cell, digit }, maxSingles, visitedGrids = new Set()) {
  const position = clonePosition(startPosition);
  placeDigit(position, cell, digit);
  if (visitedGrids.size === visitedGrids.add(position.digits.join('')).size) return false;
  const candidateLists = listConstraintCandidates(position);
  if (candidateLists.some(({ length }) => length === 0)) return true;
  return (
    maxSingles > 0 &&
    candidateLists.some(
      (candidates) =>
        candidates.length === 1 &&
        reachesContradiction(position, candidates[0], maxSingles - 1, visitedGrids),
    )
  );
}

test('returns the forcing chain with the shortest proof first', () => {
  for (const position of positions.slice(0, getSampleSize(1, positions.length))) {
    const [{ forcing }] = runToCompletion(findTechniqueSteps('forcing-chain', position, 1));
    const candidates = CELLS.flatMap((cell) => listPremiseCandidates(position, { cell }));
    expect(reachesContradiction(position, forcing.assumption, forcing.placements.length)).toBe(true);
    expect(
      candidates.filter((candidate) =>
        reachesContradiction(position, candidate, forcing.placements.length - 1),
      ),
    ).toEqual([]);
  }
});

test('includes only the placements that a forcing chain’s contradiction depends on', () => {
  for (const position of positions.slice(0, getSampleSize(8, positions.length))) {
    const [{ forcing }] = runToCompletion(findTechniqueSteps('forcing-chain', position, 1));
    expect(isValidProof(forcing, position)).toBe(true);
    for (const omittedIndex of forcing.placements.keys()) {
      expect(
        isValidProof({ ...forcing, placements: forcing.placements.toSpliced(omittedIndex, 1) }, position),
      ).toBe(false);
    }
  }
});

test('returns the same steps whether searches are interleaved or run sequentially', () => {
  const createSearchTasks = () =>
    positions
      .slice(0, 3)
      .flatMap((position) =>
        ['grouped-chain', 'als-xz', 'forcing-chain'].map((id) => findTechniqueSteps(id, position, 5)),
      );
  const { results, roundCount } = runTasksInterleaved(createSearchTasks());
  expect(roundCount).toBeGreaterThan(10);
  expect(results).toEqual(createSearchTasks().map(runToCompletion));
});
