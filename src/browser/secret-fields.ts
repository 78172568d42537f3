/** Keeps keys out of the back-forward cache, which would show them to the next person who presses Back. */

/** Erases each `[data-secret]` element when the page is left: an input's value, or any other element's content. */
export function eraseSecretsOnPageHide(): void {
  addEventListener('pagehide', () => {
    for (const element of document.querySelectorAll('[data-secret]')) {
      if (element instanceof HTMLInputElement) element.value = element.defaultValue = '';
      else element.replaceChildren();
    }
  });
}
