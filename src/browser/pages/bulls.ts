/** The client script of Bulls and Cows. It makes the keypad type digits, and submits without page loads. */

import { restoreFocus } from '../bulls/focus.ts';
import {
  addKeypadListeners,
  appendDigit,
  focusNameInput,
  getGuessInput,
  isMarkMode,
  setMarkMode,
  showNextMark,
} from '../bulls/keypad.ts';
import { listGuesses, PressQueue, type QueuedPress } from '../bulls/press-queue.ts';
import { addButtonListeners } from '../buttons.ts';
import { startCountdown } from '../countdown.ts';
import { showScriptControls } from '../script-visibility.ts';
import { addPressListener, addVisibilityListener } from '../sync/page-events.ts';
import { form, getFormField, serializeForm } from '../sync/postback.ts';

/**
 * An Enter within this time after a guess, with the input still empty, is ignored as an accidental repeat.
 */
const DOUBLE_PRESS_MS = 400;

/** The delay between a win and focusing the name input, so that a repeated Enter does not submit the name. */
const NAME_FOCUS_DELAY_MS = 1200;

const queue = new PressQueue({ onPage, onDiscard: restoreGuesses });
let lastGuessTime = Number.NEGATIVE_INFINITY;

showScriptControls(document);
setMarkMode(false);
addKeypadListeners();
addButtonListeners();
startCountdown();
addVisibilityListener(() => queue.syncFromServer());
addPressListener('[name=mark]', onPress);
form.addEventListener('keydown', (event) => {
  if (event.key !== 'Enter' || !(event.target instanceof HTMLInputElement)) return;
  if (event.repeat || (!event.target.value && event.timeStamp - lastGuessTime < DOUBLE_PRESS_MS))
    event.preventDefault();
});

/** Handles a submit button: types a digit locally, or queues the press for the server. */
function onPress(submitter: HTMLButtonElement): void {
  // Enter activates a hidden, unnamed default button; treat it as Guess or Save.
  const button = submitter.name ? submitter : (form.querySelector('#send, #save') as HTMLButtonElement);
  const { name, value } = button;
  const fields = serializeForm(button);
  const guessInput = getGuessInput();
  if (name === 'mark' && !isMarkMode()) {
    appendDigit(value);
  } else if (value === 'guess' && guessInput) {
    if (!guessInput.value && queue.hasPendingPress(button)) return;
    // Clear the input immediately, so that the player can type the next guess.
    guessInput.value = '';
    lastGuessTime = performance.now();
    setMarkMode(false);
    queue.addPress({ button, fields });
  } else if (name === 'mark' || !queue.hasPendingPress(button)) {
    if (name === 'mark') showNextMark(value);
    // A partly typed guess is not sent with this press, and stays in the input.
    fields.delete('input');
    queue.addPress({ button, fields });
  }
}

/** Calls `updateForm`, then restores the typed guess, mark mode, pending scratch marks and the focus. */
function onPage(updateForm: () => void): void {
  const [gameId, typedText, previousLineCount] = [
    getFormField('game').value,
    getGuessInput()?.value,
    countTranscriptLines(),
  ];
  updateForm();
  const guessInput = getGuessInput();
  if (guessInput && typedText && getFormField('game').value === gameId) guessInput.value = typedText;
  setMarkMode(isMarkMode() && getFormField('game').value === gameId);
  for (const { button } of queue.presses) if (button.name === 'mark') showNextMark(button.value);
  // Scroll to the latest line only if the line count changed, so that a scratch mark keeps the scroll
  // position.
  if (countTranscriptLines() !== previousLineCount) document.getElementById('log')?.scrollTo(0, 0);
  restoreFocus();
  // On a touch screen, focusing the name input would open a virtual keyboard over the win panel.
  if (form.querySelector('#naming:focus') && matchMedia('(pointer: fine)').matches) {
    setTimeout(() => form.querySelector('#naming:focus') && focusNameInput(), NAME_FOCUS_DELAY_MS);
  }
}

const countTranscriptLines = () => form.querySelectorAll('#transcript li').length;

/** Puts the guesses of discarded `presses` back in the guess input, if the input is empty. */
function restoreGuesses(presses: QueuedPress[]): void {
  const guessInput = getGuessInput();
  if (guessInput && !guessInput.value) guessInput.value = listGuesses(presses).join(' ');
}
