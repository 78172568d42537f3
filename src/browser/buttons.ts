/** Client-side behaviour of the controls that pages share: Share, Copy, and Escape to close a pop-up. */

/** How long a Copy button shows the label "Copied". */
const COPIED_LABEL_MS = 1500;

/** Adds the listeners to `document`, so that they also handle controls that are inserted later. */
export function addButtonListeners(): void {
  document.addEventListener('click', (event) => {
    const control = (event.target as Element).closest<HTMLElement>('button, summary');
    if (control?.matches('[data-copy]')) copyText(control);
    // The Web Share API exists only on HTTPS and localhost, and not in every browser.
    if (control?.matches('[data-share]:not([open]) > summary') && 'share' in navigator) {
      event.preventDefault();
      void shareText(control.parentElement as HTMLDetailsElement);
    }
  });
  document.addEventListener('keydown', ({ key }) => {
    const summary = key === 'Escape' && document.querySelector<HTMLElement>('.popup[open] > summary');
    if (!summary) return;
    summary.click();
    summary.focus();
  });
}

/** Returns the textarea that holds the text which `control` shares or copies. */
const getShareTextArea = (control: Element) =>
  control.closest('[data-share]')?.querySelector('textarea') as HTMLTextAreaElement;

/** Opens the system's share sheet. If sharing fails, opens `details` so that the player can copy the text. */
async function shareText(details: HTMLDetailsElement): Promise<void> {
  try {
    await navigator.share({ text: getShareTextArea(details).value });
  } catch (error) {
    // These two errors are not failures: dismissing the share sheet throws AbortError, and pressing Share
    // while the sheet is open throws InvalidStateError.
    details.open = !['AbortError', 'InvalidStateError'].includes((error as Error).name);
  }
}

/** Copies the share text to the clipboard, and briefly changes the label of `button` to confirm it. */
function copyText(button: HTMLElement): void {
  getShareTextArea(button).select();
  // Unlike `navigator.clipboard`, `execCommand` also works over plain HTTP, as on a home network.
  if (!document.execCommand('copy')) return;
  button.textContent = 'Copied';
  setTimeout(() => button.replaceChildren('Copy'), COPIED_LABEL_MS);
}
