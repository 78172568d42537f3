/**
 * The events that make a game page contact the server: a button press, and the player leaving or returning.
 */

import { form } from './postback.ts';

/** Calls `listener` whenever the player may have left or returned to the page, or the network comes back. */
export function addVisibilityListener(listener: () => void): void {
  document.addEventListener('visibilitychange', listener);
  // A laptop's window stays visible while the player uses a phone, so `visibilitychange` alone misses the
  // return.
  for (const type of ['focus', 'online']) addEventListener(type, listener);
  window.addEventListener('pageshow', ({ persisted }) => persisted && listener());
}

/**
 * Two clicks within this distance have the same intended target, even if the element under the pointer
 * changed between them.
 */
const DOUBLE_CLICK_RADIUS_PX = 12;

/**
 * Calls `onPress` for each press of a submit button in the game form, and prevents the page load. Ignores the
 * second click of a double click, as the server would, unless the button matches `repeatableSelector`.
 */
export function addPressListener(
  repeatableSelector: string,
  onPress: (button: HTMLButtonElement) => void,
): void {
  let lastClick = { button: null as HTMLButtonElement | null, x: 0, y: 0 };
  // Listen on `window`, which the event reaches last, so that any other listener can cancel the press first.
  window.addEventListener('click', (event) => {
    const { detail, x, y } = event;
    const button = (event.target as Element).closest('button');
    // A touch screen may report quick taps on two adjacent keys as a double click, so also compare the
    // positions.
    const isAccidentalRepeat =
      button === lastClick.button
        ? !button?.matches(repeatableSelector)
        : Math.hypot(x - lastClick.x, y - lastClick.y) < DOUBLE_CLICK_RADIUS_PX;
    lastClick = { button, x, y };
    if (button?.type !== 'submit' || button.form !== form || event.defaultPrevented) return;
    event.preventDefault();
    // Dispatch a synthetic event: before a native submission the browser reads every field for validation and
    // autofill, which costs a phone one frame. The event must be cancelable, because Firefox submits the form
    // for a synthetic event too unless it is cancelled.
    const submitEvent = new SubmitEvent('submit', { submitter: button, cancelable: true });
    if (detail <= 1 || !isAccidentalRepeat) form.dispatchEvent(submitEvent);
  });
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    onPress(event.submitter as HTMLButtonElement);
  });
}
