/** Updates the DOM of a board and its pad from a board state, writing only the values that differ. */

import {
  type BoardState,
  findConflictingCells,
  getEntryDigit,
  isLocked,
} from '../../sudoku/board/board-state.ts';
import { formatCellLabel } from '../../sudoku/board/cell-label.ts';
import { SudokuTextBox, type TextBox } from '../../sudoku/board/SudokuTextBox.ts';
import type { NoteRemovals } from '../../sudoku/game/note-removals.ts';
import { arePeers, listDigits } from '../../sudoku/grid/grid.ts';
import { type CellSelection, listCellInputs } from './selection.ts';

/** The state from which a board and its pad are rendered. */
interface BoardRenderState {
  board: BoardState;
  selection: CellSelection;
  /** The digit whose entries and notes are highlighted, or 0. */
  highlightedDigit: number;
  /** The digit that a tap on a cell enters, or 0. */
  heldDigit: number;
  isNotesMode: boolean;
}

/** Sets attribute `name` to `value` only if it differs, since a screen reader announces every write. */
export function setAttribute(element: Element | null, name: string, value: unknown): void {
  if (element?.getAttribute(name) !== `${value}`) element?.setAttribute(name, `${value}`);
}

/** Sets the `text` of `element` only if it differs, since a screen reader announces every write. */
export function setText(element: Element | null, text: string): void {
  if (element?.textContent !== text) element?.replaceChildren(text);
}

/** Renders the board, the pad and the Notes button in `form`. */
export function renderBoard(
  form: HTMLElement,
  { board, selection, highlightedDigit, heldDigit, isNotesMode }: BoardRenderState,
): void {
  const table = form.querySelector('.board') as HTMLElement;
  const inputs = listCellInputs(form);
  // The board state omits a locked cell's digit, so read it from the server-rendered input.
  const textBoxes = inputs.map(({ value, dataset }, cell) =>
    isLocked(board.marks[cell])
      ? { text: value, notes: 0, state: dataset.state as TextBox['state'] }
      : new SudokuTextBox(board.entries[cell], board.notes[cell], board.marks[cell]).getTextBox(),
  );
  const digits = textBoxes.map(({ text }) => getEntryDigit(text));
  const conflictingCells = 'clashes' in table.dataset ? findConflictingCells(digits) : [];
  // An illustrated explanation shows its own candidates and colours, so the player's notes and highlights are
  // not rendered.
  const showsPlayerNotes = !('illustrated' in table.dataset);
  const { cells, cursor } = selection;

  setAttribute(table, 'data-lit', showsPlayerNotes ? highlightedDigit : 0);
  for (const [cell, input] of inputs.entries()) {
    const { classList } = input.parentElement as HTMLElement;
    const hasConflict = conflictingCells.includes(cell);
    renderCellText(input, textBoxes[cell]);
    if (showsPlayerNotes) {
      renderCellNotes(input, textBoxes[cell].notes);
      setAttribute(input, 'aria-label', formatCellLabel(cell, textBoxes[cell], hasConflict));
    }
    classList.toggle('clash', hasConflict);
    classList.toggle('selected', cells.has(cell));
    classList.toggle('peer', showsPlayerNotes && !heldDigit && cells.size === 1 && arePeers(cell, cursor));
    classList.toggle('twin', showsPlayerNotes && highlightedDigit > 0 && digits[cell] === highlightedDigit);
    // The client script provides the pad, so suppress a phone's virtual keyboard.
    setAttribute(input, 'inputmode', 'none');
    // A locked cell is selectable too, to highlight its digit.
    input.removeAttribute('aria-disabled');
    // Roving tabindex: the board is one tab stop, and the arrow keys move within it.
    setAttribute(input, 'tabindex', cell === cursor ? 0 : -1);
  }

  for (const button of form.querySelectorAll<HTMLButtonElement>('#pad [value]')) {
    const digit = Number(button.value);
    const remainingCount = Math.max(9 - digits.filter((cellDigit) => cellDigit === digit).length, 0);
    button.classList.toggle('done', !remainingCount);
    setAttribute(button, 'aria-label', `${digit}, ${remainingCount} left`);
    setAttribute(button, 'aria-pressed', digit === heldDigit);
    setText(button.querySelector('small'), `${remainingCount}`);
  }
  form.querySelector('#pad')?.classList.toggle('pencil', isNotesMode || cells.size > 1);
  setAttribute(form.querySelector('#notes-mode'), 'aria-pressed', isNotesMode);
}

function renderCellText(input: HTMLInputElement, { text, state }: TextBox): void {
  if (input.value !== text) input.value = text;
  input.parentElement?.classList.replace(input.dataset.state as string, state);
  setAttribute(input, 'data-state', state);
}

function renderCellNotes(input: HTMLInputElement, noteMask: number): void {
  const digits = listDigits(noteMask);
  const notesElement = input.nextElementSibling;
  if ((notesElement?.textContent ?? '') === digits.join('')) return;
  notesElement?.remove();
  const markup = digits.map((digit) => `<i class="n${digit}">${digit}</i>`).join('');
  if (markup) input.insertAdjacentHTML('afterend', `<span class="notes" aria-hidden="true">${markup}</span>`);
}

/** Removes from an explanation's illustration each note in `removals` that the player has since removed. */
export function renderNoteRemovals(form: HTMLElement, removals: NoteRemovals, { notes }: BoardState): void {
  for (const [cell, input] of listCellInputs(form).entries()) {
    for (const digit of listDigits((removals[cell] ?? 0) & ~notes[cell])) {
      input.nextElementSibling?.querySelector(`.n${digit}`)?.remove();
      setAttribute(
        input,
        'aria-label',
        formatCellLabel(cell, { text: '', state: 'empty', notes: notes[cell] }),
      );
    }
  }
}

/** Removes an explanation's illustration from the board, so that the next render shows the player's notes. */
export function removeIllustration(form: HTMLElement): void {
  const table = form.querySelector('.board') as HTMLElement;
  if (!('illustrated' in table.dataset)) return;
  delete table.dataset.illustrated;
  for (const element of form.querySelectorAll('.overlay, .board .notes')) element.remove();
  for (const input of listCellInputs(form)) setAttribute(input.parentElement, 'class', input.dataset.state);
}
