import { BaseBox } from './BaseBox.ts';
import { SudokuTextBox } from './SudokuTextBox.ts';

/** One of the board's nine boxes: a 3×3 container of text boxes. */
export class Box extends BaseBox<SudokuTextBox, number> {
  /** The nine text boxes, in row-major order. */
  readonly #items: SudokuTextBox[] = [];

  /** Returns the text box at (`row`, `col`), first creating a blank text box if none has been set there. */
  getItem(row: number, col: number): SudokuTextBox {
    const index = this.getItemIndex(row, col);
    this.#items[index] ??= new SudokuTextBox();
    return this.#items[index];
  }

  /** Replaces the text box at (`row`, `col`) with `item`. */
  setItem(item: SudokuTextBox, row: number, col: number): void {
    this.#items[this.getItemIndex(row, col)] = item;
  }

  /** Returns the solution's digit for the text box at (`row`, `col`). */
  getItemValue(row: number, col: number): number {
    return this.getItem(row, col).getTextBoxValue();
  }
}
