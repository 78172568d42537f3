import { Number as SudokuNumber } from './Number.ts';

/**
 * A cell's stored status: why its solution digit is shown (`given`, `hint`, `solution`), or the result of
 * checking its entry (`correct`, `wrong`). Most cells have the empty string, which means no mark.
 */
export type Mark = '' | 'given' | 'hint' | 'solution' | 'correct' | 'wrong';

/** The player-visible state of a cell. Contains the solution's digit only if that digit is shown. */
export interface TextBox {
  /** The solution's digit if that digit is shown, and otherwise the text that the player typed. */
  text: string;
  /** The player's notes as a digit mask. 0 while `text` is not empty, because the text hides the notes. */
  notes: number;
  /** The cell's mark. An unmarked cell is `entry` if it has typed text, and otherwise `empty`. */
  state: Exclude<Mark, ''> | 'empty' | 'entry';
}

/** Converts a text box's `state` to the mark that is stored. `empty` and `entry` mean no mark. */
export const toMark = (state: TextBox['state']): Mark =>
  state === 'empty' || state === 'entry' ? '' : state;

/** One cell of the board: the player's input, the solution's digit, and whether that digit is shown. */
export class SudokuTextBox {
  /** The text that the player typed, the player's notes as a digit mask, and the cell's mark. */
  readonly #textBox: { typed: string; notes: number; mark: Mark };
  /** Whether the solution's digit is shown. A cell that shows the solution's digit is also locked. */
  #visible = false;
  /** The solution's digit. `getTextBox` exposes the digit only while `#visible` is true. */
  readonly #number = new SudokuNumber();

  /** Creates a cell from a stored game's `typed` text, `notes` mask and `mark`, with the solution's digit hidden. */
  constructor(typed = '', notes = 0, mark: Mark = '') {
    this.#textBox = { typed, notes, mark };
  }

  /** Returns the player-visible state of this cell, which is the only data that templates receive about it. */
  getTextBox(): TextBox {
    const { typed, notes, mark } = this.#textBox;
    if (this.#visible) {
      // A shown digit that is neither a given nor a hint can only have been revealed by the Solution button.
      const state = mark === 'given' || mark === 'hint' ? mark : 'solution';
      return { text: String(this.#number.getNumber()), notes: 0, state };
    }
    // The solution's digit is hidden, so ignore any `given`, `hint` or `solution` mark set while it was shown.
    const isChecked = mark === 'correct' || mark === 'wrong';
    return { text: typed, notes: typed ? 0 : notes, state: isChecked ? mark : typed ? 'entry' : 'empty' };
  }

  /** Returns the solution's digit, regardless of what the player typed. */
  getTextBoxValue(): number {
    return this.#number.getNumber();
  }

  /** Stores `digit` as the solution's digit for this cell. */
  setTextBoxValue(digit: number): void {
    this.#number.setNumber(digit);
  }

  /** Returns whether the solution's digit is shown, which also means that the cell is locked. */
  getVisibility(): boolean {
    return this.#visible;
  }

  /**
   * Shows the solution's digit and locks the cell if `visible` is true, and otherwise hides the digit. The typed
   * text is preserved in both cases.
   */
  setVisibility(visible: boolean): void {
    this.#visible = visible;
  }

  /** Marks the typed entry as different from the solution's digit. */
  setWrongNumber(): void {
    this.#textBox.mark = 'wrong';
  }

  /** Marks the typed entry as equal to the solution's digit. */
  setCorrectNumber(): void {
    this.#textBox.mark = 'correct';
  }

  /** Shows the solution's digit and locks the cell, with the `hint` mark to distinguish it from a given. */
  setHint(): void {
    this.#textBox.mark = 'hint';
    this.setVisibility(true);
  }
}
