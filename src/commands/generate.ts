import { randomUUID } from 'node:crypto';
import { createSeededRandom } from '../core/random.ts';
import { SetupError } from '../core/setup-error.ts';
import { runToCompletion } from '../core/task.ts';
import { generateClassicPuzzle } from '../sudoku/generator/classic-generator.ts';
import { getPatternLevelError, type Level } from '../sudoku/generator/levels.ts';
import { generatePatternPuzzle } from '../sudoku/generator/pattern-generator.ts';
import { serializeGrid } from '../sudoku/grid/grid.ts';
import { type OutputRecord, printAllRecords } from './result-printer.ts';

/** The command's options. The same `seed`, `level` and `pattern` generate the same puzzles. */
type GenerateOptions = { level: Level; count: number; pattern?: boolean; seed?: string };

/** Runs `ninefour generate`: prints `options.count` new puzzles, one per line. */
export async function runGenerateCommand(options: GenerateOptions): Promise<void> {
  const levelError = options.pattern && getPatternLevelError(options.level);
  if (levelError) throw new SetupError(levelError);
  await printAllRecords(generateOutputRecords(options), options.count);
}

/** Generates `count` puzzles lazily, and yields an output record for each. */
function* generateOutputRecords({
  level,
  count,
  pattern,
  seed = randomUUID(),
}: GenerateOptions): Generator<OutputRecord> {
  const generatePuzzle = pattern ? generatePatternPuzzle : generateClassicPuzzle;
  const random = createSeededRandom(seed);
  for (let progress = 1; progress <= count; progress++)
    yield { output: serializeGrid(runToCompletion(generatePuzzle(level, random)).puzzle), progress };
}
