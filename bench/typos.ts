/** Times the diagnosis of a puzzle with one mistyped given, and counts the suspect cells that the diagnosis reports. */
import assert from 'node:assert/strict';
import { createSeededRandom } from '../src/core/random.ts';
import { runToCompletion } from '../src/core/task.ts';
import { generateClassicPuzzle } from '../src/sudoku/generator/classic-generator.ts';
import { findConflict } from '../src/sudoku/grid/grid.ts';
import { listGivenCells } from '../src/sudoku/import/typo-corrections.ts';
import { diagnoseTypos, validatePuzzle } from '../src/sudoku/import/validate-puzzle.ts';
import { computeMean, computePercentile, formatTime, printTable, timeCall } from './timing.ts';

const PUZZLE_COUNT = 30;
const TYPOS_PER_PUZZLE = 30;

const random = createSeededRandom('typos');

printTable(
  (['easy', 'medium', 'hard'] as const).map((level) => {
    const timesMs: number[] = [];
    const suspectCounts: number[] = [];
    for (let puzzleNumber = 1; puzzleNumber <= PUZZLE_COUNT; puzzleNumber++) {
      const { puzzle } = runToCompletion(generateClassicPuzzle(level, random));
      const givenCells = listGivenCells(puzzle);
      while (timesMs.length < puzzleNumber * TYPOS_PER_PUZZLE) {
        const cell = givenCells[random(givenCells.length)];
        const grid = puzzle.with(cell, 1 + random(9));
        // Skip a typo that causes a conflict, which needs no search, or that yields another valid puzzle.
        const validation = findConflict(grid) ? undefined : runToCompletion(validatePuzzle(grid));
        if (!validation || 'setup' in validation) continue;
        const { result, elapsedMs } = timeCall(() => runToCompletion(diagnoseTypos(grid, validation)));
        assert(result.suspects.includes(cell), `The suspects do not include the mistyped cell ${cell}.`);
        timesMs.push(elapsedMs);
        suspectCounts.push(result.suspects.length);
      }
    }
    return {
      level,
      'typos without a conflict': timesMs.length,
      mean: formatTime(computeMean(timesMs)),
      p99: formatTime(computePercentile(timesMs, 99)),
      'median suspects': computePercentile(suspectCounts, 50),
      'p90 suspects': computePercentile(suspectCounts, 90),
    };
  }),
);
