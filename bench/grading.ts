/**
 * Times the built grader on third-party puzzles, and counts the puzzles that its techniques solve. If `BASELINE` is
 * the directory of another built checkout, also times that checkout's grader, in interleaved rounds.
 *
 *     [BASELINE=../other] node bench/grading.ts [data directory]
 */
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Task } from '../src/core/task.ts';
import { type Grid, parseGrid } from '../src/sudoku/grid/grid.ts';
import {
  computeMean,
  computePercentile,
  formatTime,
  printTable,
  runInterleavedRounds,
  timeTask,
} from './timing.ts';

/** Each puzzle set is split into this many batches. In each round, every grader grades one batch. */
const ROUND_COUNT = 10;

const PUZZLE_SET_NAMES = ['rated/medium', 'rated/hard', 'rated/diabolical', 'speed/top1465'];

type Grader = (puzzle: Grid) => Task<{ grade: string }>;

/** Loads the grader of the build in `distDirectory`. Release 1.1.0 exports it as `grade`. */
async function loadGrader(distDirectory: string): Promise<Grader> {
  const module = await import(pathToFileURL(resolve(distDirectory, 'sudoku/techniques/grade.js')).href);
  return module.gradePuzzle ?? module.grade;
}

/**
 * Returns `runRound`, which times `grader` on the next batch of `puzzles`, and the `stats` that the calls accumulate.
 * The first call is a warm-up, and is excluded from `stats`.
 */
function createGraderRunner(grader: Grader, puzzles: Grid[]) {
  const stats = { solvedCount: 0, sliceTimesMs: [] as number[] };
  let roundIndex = -1;
  function runRound(): number[] {
    const batch = puzzles.filter((_, index) => index % ROUND_COUNT === Math.max(roundIndex, 0));
    const roundStats = roundIndex++ < 0 ? { solvedCount: 0, sliceTimesMs: [] } : stats;
    return batch.map((puzzle) => {
      const { result, elapsedMs } = timeTask(grader(puzzle), roundStats.sliceTimesMs);
      if (result.grade !== 'beyond') roundStats.solvedCount++;
      return elapsedMs;
    });
  }
  return { stats, runRound };
}

/** Times each of `graders` on the puzzle set `setName`, and returns a table row for each grader. */
function measurePuzzleSet(setName: string, graders: Record<string, Grader>) {
  const text = readFileSync(join(process.argv[2] ?? '../shared/data', `${setName}.txt`), 'utf8');
  const puzzles = (text.match(/[\d.]{81}/g) ?? []).map(parseGrid);
  const runners = Object.entries(graders).map(([name, grader]) => ({
    name,
    ...createGraderRunner(grader, puzzles),
  }));
  const timesMs = runInterleavedRounds(
    ROUND_COUNT,
    Object.fromEntries(runners.map(({ name, runRound }) => [name, runRound])),
  );
  return runners.map(({ name, stats }) => ({
    set: setName,
    grader: name,
    solved: `${stats.solvedCount} of ${puzzles.length}`,
    mean: formatTime(computeMean(timesMs[name])),
    p99: formatTime(computePercentile(timesMs[name], 99)),
    'ratio to baseline': timesMs.baseline
      ? `${(computeMean(timesMs[name]) / computeMean(timesMs.baseline)).toFixed(2)}×`
      : '',
    'slice p99': formatTime(computePercentile(stats.sliceTimesMs, 99)),
    'longest slice': formatTime(computePercentile(stats.sliceTimesMs, 100)),
  }));
}

const graders: Record<string, Grader> = { ours: await loadGrader('dist') };
if (process.env.BASELINE) graders.baseline = await loadGrader(join(process.env.BASELINE, 'dist'));
printTable(PUZZLE_SET_NAMES.flatMap((setName) => measurePuzzleSet(setName, graders)));
