/**
 * The client script of the Sudoku page. It connects the editor to the local game, and contains no game rules.
 */

import { addButtonListeners } from '../buttons.ts';
import { startCountdown } from '../countdown.ts';
import { showScriptControls } from '../script-visibility.ts';
import { createBrowserGame } from '../sudoku/browser-game.ts';
import { Editor } from '../sudoku/editor.ts';
import { PlayScreen } from '../sudoku/play-screen.ts';
import { addPressListener } from '../sync/page-events.ts';
import { form } from '../sync/postback.ts';

const game = createBrowserGame({
  onChange: () => screen.render(),
  prepareForm: (newForm) => screen.prepareForm(newForm),
});
const editor = new Editor(form, {
  getBoard: () => game.board,
  applyEdits: (edits) => game.applyEdits(edits),
  applyHistoryStep: (direction) => game[direction](),
});
const screen = new PlayScreen(form, game, editor);

showScriptControls(document);
screen.render();
addButtonListeners();
startCountdown();
// Enter in a cell activates the unnamed save button. Ignore it, since every move is saved automatically.
addPressListener('#undo, #redo, #explain', ({ name, value }) => name && game.pressButton(name, value));
