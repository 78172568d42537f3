/**
 * The Bulls and Cows keypad and the four digit slots of a guess. Without JavaScript, the keys only mark
 * digits, and the guess is typed in a text input.
 */

import { NEXT_PAD_MARK, type PadMark } from '../../bulls/game/pad-marks.ts';
import { form } from '../sync/postback.ts';

/** Whether the digit keys set scratch marks instead of typing digits. */
let markModeEnabled = false;

/** Returns the guess input that overlays the slots, or null if no game is in progress. */
export const getGuessInput = (): HTMLInputElement | null => form.querySelector('#input');

/** Returns whether the digit keys set scratch marks instead of typing digits. */
export const isMarkMode = (): boolean => markModeEnabled;

/** Turns mark mode on or off. Call it again after each form update, which resets the attributes set here. */
export function setMarkMode(isEnabled: boolean): void {
  markModeEnabled = isEnabled;
  form.querySelector('#marking')?.setAttribute('aria-pressed', String(isEnabled));
  // The keypad replaces a phone's virtual keyboard, which would cover the guesses.
  getGuessInput()?.setAttribute('inputmode', 'none');
}

/** Appends `digit` to the guess, unless all four slots are filled. */
export function appendDigit(digit: string): void {
  const guessInput = getGuessInput();
  if (guessInput && guessInput.value.length < 4) guessInput.value += digit;
}

/** Optimistically shows the next scratch mark of `digit`, on its key and in every guess. */
export function showNextMark(digit: string): void {
  for (const element of form.querySelectorAll<HTMLElement>(`[data-digit="${digit}"]`)) {
    element.dataset.mark = NEXT_PAD_MARK[element.dataset.mark as PadMark];
  }
}

/**
 * Handles the Mark and Erase buttons, and redirects typing anywhere on the page to the guess or name input.
 */
export function addKeypadListeners(): void {
  form.addEventListener('click', ({ target }) => {
    const guessInput = getGuessInput();
    const buttonId = (target as Element).closest('button')?.id;
    if (buttonId === 'marking') setMarkMode(!markModeEnabled);
    if (buttonId === 'erase' && guessInput) guessInput.value = guessInput.value.slice(0, -1);
  });
  // A clicked key must not take the focus, so that Enter still submits the guess.
  form.addEventListener('mousedown', (event) => {
    if ((event.target as Element).closest('#keypad button')) event.preventDefault();
  });
  document.addEventListener('keydown', ({ key, target, ctrlKey, metaKey, altKey }) => {
    if (ctrlKey || metaKey || altKey || (target as Element).matches('input, textarea')) return;
    const isTypingKey = /^(\S|Backspace|Process)$/u.test(key);
    const guessInput = getGuessInput();
    // The key's default action then applies to the newly focused input.
    if (isTypingKey || (key === 'Enter' && target === document.body))
      guessInput?.focus({ preventScroll: true });
    if (isTypingKey && !guessInput) focusNameInput();
  });
}

/** Focuses the name input, if any, and selects the suggested name so that typing replaces it. */
export function focusNameInput(): void {
  const nameInput = form.querySelector<HTMLInputElement>('#name');
  nameInput?.focus({ preventScroll: true });
  nameInput?.select();
}
