/**
 * Times solving a puzzle and proving the solution unique, against `dancing-links`: both by calling the solver
 * directly and through the built `ninefour solve`, which adds parsing and I/O. Also checks for a memory leak.
 *
 *     node bench/solver.ts [data directory]
 */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { closeSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { DancingLinks } from 'dancing-links';
import {
  CELLS,
  findConflict,
  type Grid,
  getDigitMask,
  parseGrid,
  serializeGrid,
  UNITS_BY_CELL,
} from '../src/sudoku/grid/grid.ts';
import { solveGrid } from '../src/sudoku/solver/solve.ts';
import { createTempPath } from './site/server.ts';
import {
  computeMean,
  computePercentile,
  formatTime,
  printTable,
  runInterleavedRounds,
  timeCall,
} from './timing.ts';

/**
 * The number of puzzles to pass to `ninefour solve`, by puzzle set. Each count takes one or two seconds, and is
 * reached by repeating the set.
 */
const COMMAND_PUZZLE_COUNTS = { '17-clue': 400_000, top1465: 120_000, 'hardest-1106': 15_000 };
const ROUND_COUNT = 5;

/** Enough solves for a leak of a few bytes per solve to exceed the normal variation in heap size. */
const LEAK_CHECK_SOLVE_COUNT = 100_000;
const MAX_GROWTH_BYTES = 500_000;

/** Returns the solution of `puzzle`, or undefined unless there is exactly one. */
type Solver = (puzzle: Grid) => Grid | undefined;

/** Solves `puzzle` with this project's solver. */
const solveWithNinefour: Solver = (puzzle) => {
  const result = solveGrid(puzzle);
  return result.kind === 'one' ? result.solution : undefined;
};

/** The exact-cover row for each digit in each cell. Built once, so that `dancing-links` is not timed building it. */
const COVER_ROWS = Array.from({ length: 729 }, (_, candidateIndex) => {
  const cell = Math.floor(candidateIndex / 9);
  return {
    data: candidateIndex,
    columnIndices: [cell, ...UNITS_BY_CELL[cell].map((unit) => 81 + unit * 9 + (candidateIndex % 9))],
  };
});

/** Solves `puzzle` with `dancing-links` in its fastest setup: sparse rows, without those that conflict with a given. */
const solveWithDancingLinks: Solver = (puzzle) => {
  const givenMasksByUnit = new Array<number>(27).fill(0);
  for (const cell of CELLS) {
    if (puzzle[cell])
      for (const unit of UNITS_BY_CELL[cell]) givenMasksByUnit[unit] |= getDigitMask(puzzle[cell]);
  }
  const rows = [];
  for (const cell of CELLS) {
    const [row, column, box] = UNITS_BY_CELL[cell];
    const candidateMask = puzzle[cell]
      ? getDigitMask(puzzle[cell])
      : ~(givenMasksByUnit[row] | givenMasksByUnit[column] | givenMasksByUnit[box]);
    for (let digit = 1; digit <= 9; digit++) {
      if (candidateMask & getDigitMask(digit)) rows.push(COVER_ROWS[cell * 9 + digit - 1]);
    }
  }
  const solver = new DancingLinks<number>().createSolver({ columns: 324 });
  solver.addSparseConstraints(rows);
  const covers = solver.find(2);
  if (covers.length !== 1) return undefined;
  const solution = new Uint8Array(81);
  for (const { data } of covers[0]) solution[Math.floor(data / 9)] = (data % 9) + 1;
  return solution;
};

/** Returns the time that `solver` takes on each of `puzzles`. Validates the solutions after all the timing. */
function timeSolver(solver: Solver, puzzles: Grid[]): number[] {
  return puzzles
    .map((puzzle) => timeCall(() => solver(puzzle)))
    .map(({ result, elapsedMs }, index) => {
      assert(result, `${solver.name} found no unique solution for puzzle ${index + 1}`);
      const keepsGivens = puzzles[index].every((digit, cell) => digit === 0 || digit === result[cell]);
      const isFull = result.every((digit) => digit >= 1 && digit <= 9);
      assert(
        keepsGivens && isFull && !findConflict(result),
        `${solver.name} returned an invalid solution for puzzle ${index + 1}`,
      );
      return elapsedMs;
    });
}

const [inputPath, outputPath] = [createTempPath('puzzles.txt'), createTempPath('solutions.txt')];

/** Returns the time of `ninefour solve` on a file with `copyCount` copies of `puzzles`. Checks every output line. */
function timeCommand(puzzles: Grid[], copyCount: number): number {
  const serializeCopies = (grids: Grid[]) => `${grids.map(serializeGrid).join('\n')}\n`.repeat(copyCount);
  writeFileSync(inputPath, serializeCopies(puzzles));
  const outputDescriptor = openSync(outputPath, 'w');
  const { elapsedMs } = timeCall(() =>
    execFileSync(process.execPath, ['dist/cli.js', 'solve', inputPath], {
      stdio: ['ignore', outputDescriptor, 'inherit'],
    }),
  );
  closeSync(outputDescriptor);
  // `timeSolver` checks these solutions against the rules.
  const expectedOutput = serializeCopies(puzzles.map((puzzle) => solveWithNinefour(puzzle) as Grid));
  assert(
    readFileSync(outputPath, 'latin1') === expectedOutput,
    'The output of ninefour solve differs from the expected solutions.',
  );
  return elapsedMs;
}

/**
 * Returns the mean time per puzzle of `ninefour solve` on at least `puzzleCount` puzzles. Excludes startup by
 * subtracting the time of a run on one puzzle.
 */
function timeCommandPerPuzzle(puzzles: Grid[], puzzleCount: number): number {
  const copyCount = Math.ceil(puzzleCount / puzzles.length);
  return (
    (timeCommand(puzzles, copyCount) - timeCommand(puzzles.slice(0, 1), 1)) / (copyCount * puzzles.length - 1)
  );
}

/** Forces a full garbage collection, and returns the bytes still in use by the heap and array buffers. */
function measureLiveBytes(): number {
  setFlagsFromString('--expose-gc');
  // The second collection waits for the first to finish freeing typed arrays.
  runInNewContext('gc(); gc()');
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

const dataDirectory = process.argv[2] ?? '../shared/data';
const puzzleSets = Object.entries(COMMAND_PUZZLE_COUNTS).map(([name, puzzleCount]) => {
  const lines = readFileSync(join(dataDirectory, 'speed', `${name}.txt`), 'utf8')
    .trim()
    .split('\n');
  return { name, puzzleCount, puzzles: lines.map(parseGrid) };
});

printTable(
  puzzleSets.map(({ name, puzzleCount, puzzles }) => {
    const { ours, command, dancingLinks } = runInterleavedRounds(ROUND_COUNT, {
      ours: () => timeSolver(solveWithNinefour, puzzles),
      command: () => [timeCommandPerPuzzle(puzzles, puzzleCount)],
      dancingLinks: () => timeSolver(solveWithDancingLinks, puzzles),
    });
    return {
      set: name,
      puzzles: puzzles.length,
      mean: formatTime(computeMean(ours)),
      p99: formatTime(computePercentile(ours, 99)),
      'dancing-links mean': formatTime(computeMean(dancingLinks)),
      'dancing-links p99': formatTime(computePercentile(dancingLinks, 99)),
      ratio: `${(computeMean(dancingLinks) / computeMean(ours)).toFixed(1)}×`,
      'command mean': formatTime(computeMean(command)),
      'command ratio': `${(computeMean(dancingLinks) / computeMean(command)).toFixed(1)}×`,
    };
  }),
);

const puzzles = puzzleSets.flatMap((set) => set.puzzles);
// The first batch lets the heap release memory left over from the timing, which could otherwise mask a leak.
const [bytesBefore, bytesAfter] = [LEAK_CHECK_SOLVE_COUNT / 10, LEAK_CHECK_SOLVE_COUNT].map((solveCount) => {
  for (let index = 0; index < solveCount; index++) assert(solveWithNinefour(puzzles[index % puzzles.length]));
  return measureLiveBytes();
});
const growthBytes = bytesAfter - bytesBefore;
console.log(
  `\nLive memory changed by ${Math.round(growthBytes / 1000)} kB over ${LEAK_CHECK_SOLVE_COUNT} solves.`,
);
assert(
  growthBytes < MAX_GROWTH_BYTES,
  `Live memory grew by ${growthBytes} bytes; the limit is ${MAX_GROWTH_BYTES}.`,
);
