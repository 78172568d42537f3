/**
 * Base class for a 3×3 container of items. Sudoku has this shape at two levels: a `Box` holds 3×3 cells, and a
 * `Puzzle` holds 3×3 boxes. `row` and `col` range from 0 to 2 in every method.
 */
export abstract class BaseBox<Item, Value> {
  /** Returns the item at (`row`, `col`). */
  abstract getItem(row: number, col: number): Item;

  /** Replaces the item at (`row`, `col`) with `item`. */
  abstract setItem(item: Item, row: number, col: number): void;

  /** Returns the solution's value for the item at (`row`, `col`). */
  abstract getItemValue(row: number, col: number): Value;

  /**
   * Converts (`row`, `col`) to a row-major index from 0 to 8. Throws a `RangeError` unless both are 0, 1 or 2,
   * because column 3 would otherwise silently address the next row.
   */
  protected getItemIndex(row: number, col: number): number {
    if ((row === 0 || row === 1 || row === 2) && (col === 0 || col === 1 || col === 2)) return row * 3 + col;
    throw new RangeError(`row and col must each be 0, 1 or 2, but row is ${row} and col is ${col}.`);
  }
}
