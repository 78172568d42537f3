/** Shows the status of the game form's requests: the busy button and the connection banner. */

import { form } from './postback.ts';

/** Marks `busyButton`, if given, as waiting for the server, and unmarks all other buttons. */
export function setBusyButton(busyButton?: HTMLButtonElement): void {
  for (const button of form.querySelectorAll('button[aria-busy]')) button.removeAttribute('aria-busy');
  busyButton?.setAttribute('aria-busy', 'true');
}

/** Shows `text` and `extraElements` in the connection banner. Clears the banner if `text` is empty. */
export function setConnectionWarning(text = '', ...extraElements: HTMLElement[]): void {
  const banner = document.getElementById('connection') as HTMLElement;
  const bannerText = [text, ...extraElements.map(({ textContent }) => textContent)].join('');
  // Skip unchanged text, which a screen reader would otherwise announce again on each retry.
  if (banner.textContent !== bannerText) banner.replaceChildren(...(text ? [text, ...extraElements] : []));
}

/** Warns that the game or its player no longer exists, with a link to start another game. */
export function showGameGoneWarning(): void {
  const link = document.createElement('a');
  link.href = `/${location.pathname.split('/')[1]}`;
  link.textContent = 'Start another';
  setConnectionWarning('This game was deleted, or this browser was signed out. ', link);
}
