/** The client script of the import page. It uses the board editor to enter givens, without a game. */

import { applyEdit, createBoardState, getEntryDigit } from '../../sudoku/board/board-state.ts';
import { showScriptControls } from '../script-visibility.ts';
import { Editor } from '../sudoku/editor.ts';
import { listCellInputs } from '../sudoku/selection.ts';

const form = document.getElementById('givens') as HTMLFormElement;
const puzzleTextArea = document.getElementById('puzzle') as HTMLTextAreaElement;
const inputs = listCellInputs(form);
const board = { ...createBoardState('.'.repeat(81)), entries: inputs.map(({ value }) => value) };

const editor = new Editor(form, {
  getBoard: () => board,
  applyEdits(edits) {
    for (const edit of edits) applyEdit(board, edit);
    editor.render();
    // Store the digits in the URL, so that they survive a reload or Back.
    history.replaceState(null, '', `?grid=${board.entries.map(getEntryDigit).join('')}`);
  },
});

// Redirect a paste of more than one character to the textarea, which accepts a whole puzzle.
form.addEventListener('paste', (event) => {
  const text = event.clipboardData?.getData('text') ?? '';
  if (text.trim().length <= 1) return;
  event.preventDefault();
  puzzleTextArea.value = text;
  puzzleTextArea.focus();
});

// The editor overwrites each cell's `aria-label`, so mark a suspected typo with `aria-description` instead.
for (const input of form.querySelectorAll('.suspect input'))
  input.setAttribute('aria-description', 'suspect');
showScriptControls(document);
editor.render();
