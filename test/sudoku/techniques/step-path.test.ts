import { expect, test } from 'vitest';
import { createSeededRandom } from '../../../src/core/random.ts';
import { runToCompletion } from '../../../src/core/task.ts';
import { generateClassicPuzzle } from '../../../src/sudoku/generator/classic-generator.ts';
import { PATTERN_LEVELS } from '../../../src/sudoku/generator/levels.ts';
import { generatePatternPuzzle } from '../../../src/sudoku/generator/pattern-generator.ts';
import { parseGrid } from '../../../src/sudoku/grid/grid.ts';
import { solveGrid } from '../../../src/sudoku/solver/solve.ts';
import { TECHNIQUE_GRADES, TECHNIQUES } from '../../../src/sudoku/techniques/catalogue.ts';
import { findTechniqueSteps } from '../../../src/sudoku/techniques/find-steps.ts';
import { getLessonExample } from '../../../src/sudoku/techniques/lessons.ts';
import { applyStep, createPosition } from '../../../src/sudoku/techniques/model/position.ts';
import { findPathToPlacement } from '../../../src/sudoku/techniques/step-path.ts';
import { getSampleSize } from '../../support/sample-size.ts';
import { generateMinimalPuzzles, iterateSimplestSteps } from './sample-puzzles.ts';
import { findStepDefects } from './step-defects.ts';

const findGridPath = (grid) => findPathToPlacement(createPosition(grid));

/**
 * Repeatedly finds a path in `puzzle` and places the path's digit, until no path exists. Returns each path with
 * the grid that it starts from, and the final grid.
 */
function collectPaths(puzzle) {
  const grid = puzzle.slice();
  const paths = [];
  for (let path = runToCompletion(findGridPath(grid)); path; path = runToCompletion(findGridPath(grid))) {
    paths.push({ grid: grid.slice(), path });
    const [{ cell, digit }] = path.at(-1).placements;
    grid[cell] = digit;
  }
  return { paths, finalGrid: grid };
}

/** Applies `steps` to `grid` in order, and returns the defects of each step in the position where it applies. */
function findPathDefects(steps, grid, solution) {
  const position = createPosition(grid);
  return steps.flatMap((step) => {
    const defects = findStepDefects(step, position, solution);
    applyStep(position, step);
    return defects;
  });
}

const paths = generateMinimalPuzzles(getSampleSize(12, 120), 'path').flatMap(({ puzzle, solution }) =>
  collectPaths(puzzle).paths.map((gridPath) => ({ ...gridPath, solution })),
);
const multiStepPaths = paths.filter(({ path }) => path.length > 1);

/** Returns the steps of all paths through `puzzle`, and asserts that the paths end at `solution`. */
function collectSolvingSteps({ puzzle, solution }) {
  const { paths, finalGrid } = collectPaths(puzzle);
  expect(finalGrid).toEqual(solution);
  return paths.flatMap(({ path }) => path);
}

test.each([...PATTERN_LEVELS, 'expert'])(
  'solves a generated %s puzzle with no technique above its level and no chain of more than seven links',
  (level) => {
    const random = createSeededRandom(level);
    const allowedGrades = TECHNIQUE_GRADES.slice(0, TECHNIQUE_GRADES.indexOf(level) + 1);
    for (let count = 0; count < getSampleSize(4, 300); count++) {
      const generatePuzzle = count % 2 || level === 'expert' ? generateClassicPuzzle : generatePatternPuzzle;
      const steps = collectSolvingSteps(runToCompletion(generatePuzzle(level, random)));
      const grades = new Set(steps.map((step) => TECHNIQUES[step.technique].grade));
      expect(allowedGrades).toEqual(expect.arrayContaining([...grades]));
      expect(grades).toContain(level);
      expect(steps.filter(({ links }) => links.length > 7)).toEqual([]);
    }
  },
);

test('solves a generated Beginner puzzle with only full houses and hidden singles in boxes', () => {
  const random = createSeededRandom('beginner');
  for (let count = 0; count < getSampleSize(10, 300); count++) {
    const otherSteps = collectSolvingSteps(runToCompletion(generateClassicPuzzle('beginner', random))).filter(
      ({ technique }) => technique !== 'full-house',
    );
    expect(
      otherSteps.filter(({ technique, units }) => technique !== 'hidden-single' || units[0] < 18),
    ).toEqual([]);
  }
});

test('solves an extreme puzzle with paths that include a forcing chain', () => {
  const { digits } = getLessonExample('forcing-chain').position;
  const steps = collectSolvingSteps({ puzzle: digits, solution: solveGrid(digits).solution });
  expect(steps.map(({ technique }) => technique)).toContain('forcing-chain');
});

test('returns paths in which each step is valid after the preceding steps', () => {
  expect(paths.flatMap(({ path, grid, solution }) => findPathDefects(path, grid, solution))).toEqual([]);
});

test('places a digit only in the last step of a path', () => {
  for (const { path } of multiStepPaths) {
    expect(path.findIndex((step) => step.placements.length)).toBe(path.length - 1);
  }
});

test('returns minimal paths, in which omitting any step invalidates a later step', () => {
  expect(multiStepPaths.length).toBeGreaterThan(getSampleSize(10, 100));
  for (const { path, grid, solution } of multiStepPaths) {
    for (let index = 0; index < path.length - 1; index++) {
      expect(findPathDefects(path.toSpliced(index, 1), grid, solution)).not.toEqual([]);
    }
  }
});

test('prunes elimination steps that the placement does not depend on', () => {
  const isPruned = ({ path, grid }) => {
    const [...unpruned] = iterateSimplestSteps(grid);
    return unpruned.findIndex(({ step }) => step.placements.length) + 1 > path.length;
  };
  expect(multiStepPaths.some(isPruned)).toBe(true);
});

test('includes all eliminations of a step’s pattern, even those that a pruned step also makes', () => {
  for (const { path, grid } of multiStepPaths) {
    const position = createPosition(grid);
    for (const step of path) {
      if (!['expert', 'extreme'].includes(TECHNIQUES[step.technique].grade)) {
        expect(runToCompletion(findTechniqueSteps(step.technique, position))).toContainEqual(step);
      }
      applyStep(position, step);
    }
  }
});

test('returns the same path for the same grid, unchanged by a JSON round trip', () => {
  for (const { path, grid } of multiStepPaths) {
    expect(JSON.parse(JSON.stringify(runToCompletion(findGridPath(grid))))).toStrictEqual(path);
  }
});

test('returns undefined if the grid is full or the techniques reach no placement', () => {
  expect(runToCompletion(findGridPath(paths[0].solution))).toBeUndefined();
  expect(runToCompletion(findGridPath(parseGrid('')))).toBeUndefined();
});
