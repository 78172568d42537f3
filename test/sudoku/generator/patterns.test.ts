import { expect, test } from 'vitest';
import { LEVELS, PATTERN_LEVELS } from '../../../src/sudoku/generator/levels.ts';
import { listPatternCells, PATTERN_NAMES } from '../../../src/sudoku/generator/patterns.ts';
import { getBoxIndex, getColumnIndex, getRowIndex } from '../../../src/sudoku/grid/grid.ts';

const patternLevelPairs = PATTERN_NAMES.flatMap((name) => PATTERN_LEVELS.map((level) => [name, level]));

test.each(patternLevelPairs)(
  'keeps the %s layout at %s symmetric about its middle row and within the level’s limits',
  (name, level) => {
    const cells = listPatternCells(name, level);
    const mirroredCells = cells.map((cell) => (8 - getRowIndex(cell)) * 9 + getColumnIndex(cell));
    expect(new Set(mirroredCells)).toEqual(new Set(cells));
    expect(cells).toHaveLength(LEVELS[level].givenCount);
    for (let box = 0; box < 9; box++) {
      expect(cells.filter((cell) => getBoxIndex(cell) === box).length).toBeLessThanOrEqual(
        LEVELS[level].maxGivensPerBox,
      );
    }
  },
);

test('has a distinct layout for every pattern and level', () => {
  expect(new Set(patternLevelPairs.map(([name, level]) => listPatternCells(name, level).join())).size).toBe(
    patternLevelPairs.length,
  );
});
