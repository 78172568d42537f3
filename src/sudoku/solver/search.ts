import type { Grid } from '../grid/grid.ts';
import { GuessSelector, getGuessLayer, getGuessOffset } from './guess.ts';
import * as position from './position.ts';
import { CONSISTENT, propagateConstraints } from './propagate.ts';

const {
  ALL_LAYERS,
  LAST_GUESS,
  readSolution,
  isCellSetEmpty,
  loadGrid,
  OPEN_CELLS,
  BIVALUE_CELLS,
  POSITION_SIZE,
  placeDigit,
  removeCells,
} = position;

/** The maximum stack depth. Each position has one more filled cell than the one below it, from 0 to 81. */
const MAX_POSITIONS = 82;

/** Why a search returned: it found a solution, exhausted the search tree, or reached its step limit. */
type StopReason = 'solution' | 'end' | 'pause';

/**
 * A resumable depth-first search for a grid's solutions. The stack holds the unexplored positions. A guess
 * replaces the top position with two: one with the guessed candidate placed, one with it eliminated.
 */
export class SolutionSearch {
  readonly #stack = new Int32Array(MAX_POSITIONS * POSITION_SIZE);
  readonly #guessSelector = new GuessSelector();
  /** The start index of the top position in `#stack`. Negative when the stack is empty. */
  #topBase = -POSITION_SIZE;
  /** Whether the top position is the initial grid, in which every layer still needs propagation. */
  #isAtRoot = false;

  /** Starts a search on `grid`, discarding any search in progress. */
  startSearch(grid: Grid): void {
    loadGrid(this.#stack, grid);
    this.#guessSelector.reset();
    this.#topBase = 0;
    this.#isAtRoot = true;
  }

  /** Resumes the search until the next solution, exploring at most `maxSteps` positions. */
  findNextSolution(maxSteps = Number.POSITIVE_INFINITY): StopReason {
    const stack = this.#stack;
    for (let step = 0; step < maxSteps; step++) {
      const base = this.#topBase;
      if (base < 0) return 'end';
      const isAtRoot = this.#isAtRoot;
      this.#isAtRoot = false;
      this.#topBase -= POSITION_SIZE;

      const outcome = propagateConstraints(
        stack,
        base,
        isAtRoot ? ALL_LAYERS : 1 << getGuessLayer(stack[base + LAST_GUESS]),
      );
      if (outcome !== CONSISTENT) this.#guessSelector.recordFailure(stack[base + LAST_GUESS], outcome);
      else if (isCellSetEmpty(stack, base + OPEN_CELLS)) return 'solution';
      else this.#branchOnGuess(base);
    }
    return 'pause';
  }

  /**
   * Returns the solution that `findNextSolution` has just found, written to `output` (default: a new grid).
   */
  getSolution(output: Grid = new Uint8Array(81)): Grid {
    return readSolution(this.#stack, this.#topBase + POSITION_SIZE, output);
  }

  /** Selects a guess, eliminates it in the position at `base`, and pushes a copy with the guess placed. */
  #branchOnGuess(base: number): void {
    const stack = this.#stack;
    const guess = this.#guessSelector.selectGuess(stack, base);
    stack[base + LAST_GUESS] = guess;
    this.#topBase = base + POSITION_SIZE;
    // For so few elements, a loop is faster than `copyWithin`. The bivalue and trivalue masks are not copied,
    // because propagation recomputes them.
    for (let index = base; index < base + BIVALUE_CELLS; index++) stack[index + POSITION_SIZE] = stack[index];
    removeCells(stack, base + getGuessLayer(guess), 1 << getGuessOffset(guess));
    placeDigit(stack, this.#topBase + getGuessLayer(guess), getGuessOffset(guess));
  }
}
