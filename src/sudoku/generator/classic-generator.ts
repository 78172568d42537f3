/**
 * The classic generator, which may put givens in any cell.
 *
 * Few random selections of givens have a unique solution, and few of those need exactly the level's techniques. So
 * instead of sampling repeatedly, the generator samples once and then runs a local search: it moves one given at a
 * time, and keeps each move that does not increase the distance from the level (see `level-distance.ts`).
 */

import { pickRandom, type Random, shuffleInPlace } from '../../core/random.ts';
import type { Task } from '../../core/task.ts';
import { CELLS } from '../grid/grid.ts';
import { pickLinePermutation } from '../grid/grid-transforms.ts';
import { type GeneratedPuzzle, shufflePuzzle } from './generated-puzzle.ts';
import { AMBIGUOUS_DISTANCE, type LevelMeasurement, measureLevelDistance } from './level-distance.ts';
import { LEVELS, type Level } from './levels.ts';
import { PuzzleDraft } from './puzzle-draft.ts';
import { generateFromSourceGrids, type SourceGrid } from './source-grids.ts';
import { countSetsWithoutGiven } from './unavoidable-sets.ts';

/** Move limit for one source grid. Beyond this many moves, restarting is faster than continuing the search. */
const MAX_SEARCH_MOVES = 5000;

/**
 * The search yields after this many moves: under a millisecond, or a few milliseconds before the JIT compiler has
 * warmed up.
 */
const MOVES_BETWEEN_YIELDS = 100;

/** Returns a task that generates a puzzle at `level`, with its givens in random cells. */
export function generateClassicPuzzle(level: Level, random: Random): Task<GeneratedPuzzle> {
  return generateFromSourceGrids(
    (source, searchRandom) => searchSourceGrid(source, level, searchRandom),
    random,
  );
}

/** Searches for givens from `source` that form a puzzle at `level`. Returns `undefined` if the search fails. */
function* searchSourceGrid(
  source: SourceGrid,
  level: Level,
  random: Random,
): Task<GeneratedPuzzle | undefined> {
  const rules = LEVELS[level];

  // Select the initial givens: visit the cells in random order and add each cell that the per-box and per-digit
  // limits allow, until the level's given count is reached.
  const draft = new PuzzleDraft(source.solution, rules);
  const givens: number[] = [];
  for (const cell of shuffleInPlace([...CELLS], random)) {
    if (givens.length === rules.givenCount || !draft.canAddGiven(cell)) continue;
    draft.addGiven(cell);
    givens.push(cell);
  }
  // Occasionally the limits exclude every remaining cell before the given count is reached.
  if (givens.length < rules.givenCount) return undefined;

  // Move one given at a time until the distance from the level is 0.
  let bestMeasurement = yield* measureDraft(draft, level, source);
  for (let moveCount = 1; bestMeasurement.distance > 0; moveCount++) {
    if (moveCount > MAX_SEARCH_MOVES) return undefined;
    if (moveCount % MOVES_BETWEEN_YIELDS === 0) yield;

    // Pick a given, and an empty cell to move the given to. If the puzzle is too hard, skip cells that the level's
    // techniques already solve, because a given there would not make the puzzle easier.
    const givenIndex = random(givens.length);
    const fromCell = givens[givenIndex];
    const toCell = pickRandom(CELLS, random);
    if (draft.puzzle[toCell] || bestMeasurement.partialSolution?.[toCell]) continue;

    // Make the move if the limits allow, and undo it if the distance increases. Accepting moves that leave the
    // distance unchanged lets the search cross a plateau.
    draft.removeGiven(fromCell);
    if (draft.canAddGiven(toCell)) {
      draft.addGiven(toCell);
      const measurement = yield* measureDraft(draft, level, source);
      if (measurement.distance <= bestMeasurement.distance) {
        givens[givenIndex] = toCell;
        bestMeasurement = measurement;
        continue;
      }
      draft.removeGiven(toCell);
    }
    draft.addGiven(fromCell);
  }

  // Shuffling preserves the given counts and the required techniques, so only the final puzzle is shuffled.
  const generated = { puzzle: draft.puzzle, solution: source.solution };
  return shufflePuzzle(generated, pickLinePermutation(random), pickLinePermutation(random), random);
}

/**
 * Measures the distance of `draft` from `level`. If a known unavoidable set of `source` contains no given, the
 * draft has multiple solutions and the solver is skipped. Each further such set adds 1 to the distance.
 */
function* measureDraft(draft: PuzzleDraft, level: Level, source: SourceGrid): Task<LevelMeasurement> {
  const missedSetCount = countSetsWithoutGiven(
    source.unavoidableSets,
    draft.givenCells,
    source.unavoidableSets.length,
  );
  return missedSetCount
    ? { distance: AMBIGUOUS_DISTANCE + missedSetCount - 1 }
    : yield* measureLevelDistance(draft.puzzle, level, source);
}
