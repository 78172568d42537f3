/** Focus handling for the Bulls and Cows pages. */

import { form } from '../sync/postback.ts';

/** Focuses the form's `autofocus` element if a form update has removed or hidden the focused control. */
export function restoreFocus(): void {
  const focusedElement = document.activeElement;
  if (form.contains(focusedElement) && !focusedElement?.closest('details:not([open]) > div')) return;
  form.querySelector<HTMLElement>('[autofocus]')?.focus({ preventScroll: true });
}
