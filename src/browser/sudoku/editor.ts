/**
 * Translates keyboard, pointer and pad input into board edits. It is independent of the game and the server.
 *
 * There are two input methods, with no mode switch. Cell first: with a cell selected, a pad digit is entered
 * in that cell. Digit first: with no cell selected, or after a long press, the digit is *held* and is entered
 * in each cell that is then tapped.
 */

import {
  type BoardState,
  createEraseEdits,
  createNoteEdits,
  type Edit,
  getEntryDigit,
} from '../../sudoku/board/board-state.ts';
import { addTextInputListener, parseKeyCommand } from './keyboard-input.ts';
import { renderBoard } from './render-board.ts';
import { CellSelection, listCellInputs } from './selection.ts';

/** The duration of a long press, which holds a pad digit even if a cell is selected. */
const LONG_PRESS_MS = 450;

/** The owner of the board that an editor edits. */
interface EditorHost {
  /** Returns the current board. */
  getBoard(): BoardState;
  /** Applies `edits` as one move. The host must then call the editor's `render`. */
  applyEdits(edits: Edit[]): void;
  /** Undoes or redoes a move. Omitted if the host has no undo history. */
  applyHistoryStep?(direction: 'undo' | 'redo'): void;
}

/**
 * Edits the `.board` in a form, using the form's `#pad` and its optional `#erase` and `#notes-mode` buttons.
 */
export class Editor {
  /** The selected cells, to which input applies. */
  readonly selection: CellSelection;

  readonly #form: HTMLElement;
  readonly #host: EditorHost;
  #isNotesMode = false;
  /** The digit that a tap on a cell enters, or 0 if no digit is held. */
  #heldDigit = 0;
  /** The digit last toggled as a note in the selected cells, or 0. It is highlighted as an entry would be. */
  #lastNoteDigit = 0;

  constructor(form: HTMLElement, host: EditorHost) {
    this.#form = form;
    this.#host = host;
    this.selection = new CellSelection(form, {
      onChange: () => {
        this.#lastNoteDigit = 0;
        this.render();
      },
      onPointerSelect: () => this.#heldDigit && this.#enterDigit(this.#heldDigit),
    });
    document.addEventListener('keydown', (event) => this.#onKeyDown(event));
    addTextInputListener(form, (input, digit) => {
      if (this.selection.getCellIndex(input) < 0) return;
      if (digit) this.#enterTypedDigit(digit);
      else if (digit === 0) this.#eraseSelection();
      // Rendering replaces any other typed text with the cell's entry.
      this.render();
    });
    this.#addButtonListeners();
  }

  /** Renders the host's board with the selection and the highlighted digit. */
  render(): void {
    const { selection } = this;
    const board = this.#host.getBoard();
    const { value, readOnly } = listCellInputs(this.#form)[selection.cursor];
    const cursorDigit =
      selection.cells.size === 1 ? getEntryDigit(readOnly ? value : board.entries[selection.cursor]) : 0;
    const highlightedDigit = this.#heldDigit || cursorDigit || this.#lastNoteDigit;
    renderBoard(this.#form, {
      board,
      selection,
      highlightedDigit,
      heldDigit: this.#heldDigit,
      isNotesMode: this.#isNotesMode,
    });
  }

  /** Clears the selection, the held digit and notes mode, as for a new puzzle. */
  resetInputState(): void {
    this.#isNotesMode = false;
    this.#holdDigit(0);
  }

  /** Releases the held digit, if any, so that the next tap on a cell enters nothing. */
  releaseHeldDigit(): void {
    if (this.#heldDigit) this.#holdDigit(0);
  }

  /** Returns the selected cells that are not read-only. */
  #listEditableCells(): number[] {
    const inputs = listCellInputs(this.#form);
    return [...this.selection.cells].filter((cell) => !inputs[cell].readOnly);
  }

  #applyEdits(edits: Edit[]): void {
    if (edits.length) this.#host.applyEdits(edits);
  }

  /**
   * Enters `digit` in the selected cells. Toggles a note instead if `asNote` is true, notes mode is on or
   * several cells are selected, provided that the form supports notes.
   */
  #enterDigit(digit: number, asNote = false): void {
    const board = this.#host.getBoard();
    const cells = this.#listEditableCells();
    const isMultiSelection = this.selection.cells.size > 1;
    if (this.#form.querySelector('#notes-mode') && (asNote || isMultiSelection || this.#isNotesMode)) {
      this.#lastNoteDigit = digit;
      // A note replaces an entry only in a single selected cell, never in a multi-cell selection or with a
      // held digit.
      const targetCells =
        isMultiSelection || this.#heldDigit ? cells.filter((cell) => !board.entries[cell]) : cells;
      this.#applyEdits(createNoteEdits(board, targetCells, digit));
    } else {
      this.#applyEdits(
        cells.flatMap((cell) => {
          const existingDigit = this.#heldDigit && getEntryDigit(board.entries[cell]);
          // A held digit erases an equal entry. It leaves a different digit unchanged, since the player may
          // have tapped that cell only to highlight its digit.
          return existingDigit && existingDigit !== digit
            ? []
            : { cell, entry: existingDigit ? '' : `${digit}` };
        }),
      );
    }
  }

  /** Enters a `digit` typed on the keyboard in the selected cells, and releases any held digit. */
  #enterTypedDigit(digit: number, asNote = false): void {
    this.#heldDigit = 0;
    this.#enterDigit(digit, asNote);
    this.render();
  }

  #eraseSelection(): void {
    this.#lastNoteDigit = 0;
    this.#applyEdits(createEraseEdits(this.#host.getBoard(), this.#listEditableCells()));
  }

  /** Holds `digit` (0 for none), and clears the selection. */
  #holdDigit(digit: number): void {
    this.#heldDigit = digit;
    this.selection.deselectAll();
  }

  #toggleNotesMode(): void {
    this.#isNotesMode = !this.#isNotesMode && this.#form.querySelector('#notes-mode') !== null;
    this.render();
  }

  /**
   * Returns whether the board should handle a key `event`. The focus need not be on the board, so that the
   * player can keep typing after pressing a button such as Hint.
   */
  #shouldHandleKey(event: KeyboardEvent, isArrow: boolean): boolean {
    const target = event.target as HTMLElement;
    if (this.selection.getCellIndex(target) >= 0) return true;
    if (!this.#form.contains(target) && target !== document.body) return false;
    // Leave all keys to other form fields, Space to buttons, and the arrow keys to scrollable regions.
    if (target.matches('input, textarea, select') || event.key === ' ') return false;
    if (isArrow && target.matches('[role=group][tabindex]')) return false;
    return listCellInputs(this.#form).some(({ readOnly }) => !readOnly);
  }

  #onKeyDown(event: KeyboardEvent): void {
    const { selection } = this;
    const command = parseKeyCommand(event);
    if (!command || !this.#shouldHandleKey(event, command.type === 'move')) return;
    event.preventDefault();

    if (command.type === 'undo' || command.type === 'redo') this.#host.applyHistoryStep?.(command.type);
    else if (command.type === 'notes') this.#toggleNotesMode();
    else if (command.type === 'cancel') {
      this.releaseHeldDigit();
      if (selection.cells.size > 1) selection.selectCell(selection.cursor);
    } else if (!selection.cells.size) {
      // With no cell selected, the first key only selects the first empty cell.
      selection.selectCell(
        Math.max(
          listCellInputs(this.#form).findIndex(({ value }) => !value),
          0,
        ),
      );
    } else if (command.type === 'move')
      selection.moveCursor(command.rowOffset, command.columnOffset, command.extend);
    else {
      // Move the focus from any button back to the board, so that Space erases instead of pressing that
      // button again.
      selection.focusCursor();
      if (command.type === 'digit') this.#enterTypedDigit(command.digit, command.asNote);
      else this.#eraseSelection();
    }
  }

  /** Adds the click and long-press listeners of the pad, Erase and Notes buttons. */
  #addButtonListeners(): void {
    const findEditorButton = ({ target }: Event) =>
      (target as Element).closest<HTMLButtonElement>('#pad button, #erase, #notes-mode');
    let longPressTimer: ReturnType<typeof setTimeout> | undefined;
    let wasLongPress = false;

    this.#form.addEventListener('pointerdown', (event) => {
      const digit = Number(findEditorButton(event)?.value);
      wasLongPress = false;
      clearTimeout(longPressTimer);
      if (!digit) return;
      longPressTimer = setTimeout(() => {
        wasLongPress = true;
        this.#holdDigit(digit);
      }, LONG_PRESS_MS);
    });
    for (const eventType of ['pointerup', 'pointercancel'])
      document.addEventListener(eventType, () => clearTimeout(longPressTimer));
    // Pressing an editor button must not take the focus from the selected cell.
    this.#form.addEventListener('mousedown', (event) => findEditorButton(event) && event.preventDefault());

    this.#form.addEventListener('click', (event) => {
      const button = findEditorButton(event);
      if (!button || (wasLongPress && event.detail)) return;
      const digit = Number(button.value);
      if (button.id === 'notes-mode') this.#toggleNotesMode();
      else if (button.id === 'erase') this.#eraseSelection();
      else if (this.#heldDigit || !this.#listEditableCells().length)
        this.#holdDigit(digit === this.#heldDigit ? 0 : digit);
      else this.#enterDigit(digit);
    });
  }
}
