/** The client script of the page on which the computer guesses the player's number. */

import { restoreFocus } from '../bulls/focus.ts';
import { PressQueue } from '../bulls/press-queue.ts';
import { addButtonListeners } from '../buttons.ts';
import { showScriptControls } from '../script-visibility.ts';
import { addPressListener, addVisibilityListener } from '../sync/page-events.ts';
import { serializeForm } from '../sync/postback.ts';

const queue = new PressQueue({
  onPage(updateForm) {
    updateForm();
    restoreFocus();
  },
});

showScriptControls(document);
addButtonListeners();
addVisibilityListener(() => queue.syncFromServer());
addPressListener('[value=undo]', (button) => {
  // An answer applies to the guess that is displayed, so only Undo may be queued behind a pending press.
  if (!queue.presses.length || button.value === 'undo')
    queue.addPress({ button, fields: serializeForm(button) });
});
