import { createSeededRandom, pickRandom, type Random } from '../../core/random.ts';
import type { Task } from '../../core/task.ts';
import type { CellSet } from '../grid/cell-set.ts';
import type { Grid } from '../grid/grid.ts';
import { transposeCells } from '../grid/grid-transforms.ts';
import type { GeneratedPuzzle } from './generated-puzzle.ts';
import { SOLVED_GRIDS } from './solved-grids.ts';
import { findUnavoidableSets } from './unavoidable-sets.ts';

/** A solved grid that a generator selects givens from, with the grid's unavoidable sets. */
export interface SourceGrid {
  /** The solved grid. All searches share this array, so it must not be modified. */
  solution: Grid;
  /** The known unavoidable sets of `solution`. Each search has its own copy and appends the sets that it finds. */
  unavoidableSets: CellSet[];
}

/** A generator's search of one source grid. The task returns `undefined` when it reaches its iteration limit. */
type GridSearch = (source: SourceGrid, random: Random) => Task<GeneratedPuzzle | undefined>;

/** Retry limit. Most searches succeed on the first grid, so this many failures mean an unsatisfiable request. */
const MAX_GRID_ATTEMPTS = 200;

/** Each of `SOLVED_GRIDS` and its transpose. A grid's unavoidable sets are computed on first use and cached here. */
const SOURCE_GRIDS: { solution: Grid; unavoidableSets?: readonly CellSet[] }[] = SOLVED_GRIDS.map((rows) =>
  Uint8Array.from(rows.flat()),
)
  .flatMap((grid) => [grid, transposeCells(grid)])
  .map((solution) => ({ solution }));

/**
 * Runs `searchGrid` on randomly picked source grids until a search returns a puzzle. Throws after
 * `MAX_GRID_ATTEMPTS` failures: the level's rules are never relaxed.
 */
export function* generateFromSourceGrids(searchGrid: GridSearch, random: Random): Task<GeneratedPuzzle> {
  // A search consumes thousands of random numbers, so it uses a fast pseudorandom source seeded from `random`.
  const searchRandom = createSeededRandom([random(2 ** 32), random(2 ** 32), random(2 ** 32)].join());
  for (let attempt = 0; attempt < MAX_GRID_ATTEMPTS; attempt++) {
    const source = pickRandom(SOURCE_GRIDS, searchRandom);
    if (!source.unavoidableSets) {
      source.unavoidableSets = findUnavoidableSets(source.solution);
      yield;
    }
    const generated = yield* searchGrid(
      { solution: source.solution, unavoidableSets: [...source.unavoidableSets] },
      searchRandom,
    );
    if (generated) return generated;
  }
  throw new Error(`No puzzle was found in ${MAX_GRID_ATTEMPTS} source grids (MAX_GRID_ATTEMPTS).`);
}
