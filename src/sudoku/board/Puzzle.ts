import { BaseBox } from './BaseBox.ts';
import { Box } from './Box.ts';

/** The whole board: a 3×3 container of boxes. */
export class Puzzle extends BaseBox<Box, string> {
  /** The nine boxes, in row-major order. */
  readonly #items: Box[] = [];

  /** Returns the box at (`row`, `col`), first creating a blank box if none has been set there. */
  getItem(row: number, col: number): Box {
    const index = this.getItemIndex(row, col);
    this.#items[index] ??= new Box();
    return this.#items[index];
  }

  /** Replaces the box at (`row`, `col`) with `item`. */
  setItem(item: Box, row: number, col: number): void {
    this.#items[this.getItemIndex(row, col)] = item;
  }

  /** Returns the solution's nine digits for the box at (`row`, `col`), as a string in row-major order. */
  getItemValue(row: number, col: number): string {
    const box = this.getItem(row, col);
    return [0, 1, 2]
      .flatMap((itemRow) => [0, 1, 2].map((itemCol) => box.getItemValue(itemRow, itemCol)))
      .join('');
  }
}
