import { type CellSet, toggleCell } from '../grid/cell-set.ts';
import { type Grid, getBoxIndex } from '../grid/grid.ts';
import type { LevelRules } from './levels.ts';

/** A mutable selection of givens, with the per-box and per-digit counts that a level limits. */
export class PuzzleDraft {
  /** The givens as a grid, with 0 for each empty cell. */
  readonly puzzle: Grid = new Uint8Array(81);
  /** The cells of the givens as a bit set, for fast overlap tests against unavoidable sets. */
  readonly givenCells: CellSet = [0, 0, 0];
  /** The number of givens in each box, by box index. */
  readonly #givenCountByBox = new Uint8Array(9);
  /** The number of givens with each digit, indexed by the digit. Index 0 is unused. */
  readonly #givenCountByDigit = new Uint8Array(10);
  /** The solved grid that supplies the digits of the givens. */
  readonly #solution: Grid;
  /** The level's rules, which hold the per-box and per-digit limits. */
  readonly #rules: LevelRules;

  /** Creates a draft with no givens. */
  constructor(solution: Grid, rules: LevelRules) {
    this.#solution = solution;
    this.#rules = rules;
  }

  /** Returns whether `cell` is empty, and both its box and its solution digit are below their limits on givens. */
  canAddGiven(cell: number): boolean {
    return (
      !this.puzzle[cell] &&
      this.#givenCountByBox[getBoxIndex(cell)] < this.#rules.maxGivensPerBox &&
      this.#givenCountByDigit[this.#solution[cell]] < this.#rules.maxGivensPerDigit
    );
  }

  /** Makes the empty `cell` a given, with its digit from the solution. */
  addGiven(cell: number): void {
    this.puzzle[cell] = this.#solution[cell];
    this.#updateCounts(cell, 1);
  }

  /** Removes the given in `cell`. */
  removeGiven(cell: number): void {
    this.puzzle[cell] = 0;
    this.#updateCounts(cell, -1);
  }

  /** Updates `givenCells` and the counts after a given in `cell` was added (`delta` 1) or removed (`delta` -1). */
  #updateCounts(cell: number, delta: 1 | -1): void {
    toggleCell(this.givenCells, cell);
    this.#givenCountByBox[getBoxIndex(cell)] += delta;
    this.#givenCountByDigit[this.#solution[cell]] += delta;
  }
}
