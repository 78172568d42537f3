/**
 * Sends button presses in order, each with the game version from the previous response, and retries failures.
 */

import { fetchGamePage, form, getFormField, morphGameForm, postGameForm } from '../sync/postback.ts';
import { setBusyButton, setConnectionWarning, showGameGoneWarning } from '../sync/request-status.ts';
import type { RequestResult } from '../sync/transport.ts';

/** The delay before each retry. The last delay repeats indefinitely. */
const RETRY_DELAYS_MS = [500, 1000, 2000, 4000];

/** A button press, with the form's fields at the time of the press. */
export interface QueuedPress {
  button: HTMLButtonElement;
  fields: URLSearchParams;
}

/** Returns the non-empty guess text of each of `presses`. */
export const listGuesses = (presses: QueuedPress[]): string[] =>
  presses.flatMap(({ fields }) => fields.get('input') || []);

/** The callbacks through which a queue updates its page. */
interface PressQueueListener {
  /**
   * Called when a new page arrives. It must call `updateForm`, and preserve any client state across that
   * call.
   */
  onPage(updateForm: () => void): void;
  /** Called with the `presses` that were discarded and will never be sent. */
  onDiscard?(presses: QueuedPress[]): void;
}

/**
 * Returns a key that differs between two renderings of a game form. It combines the game's path, its version,
 * and whether it has a countdown, which is removed when the daily game's day ends.
 */
function getFormStateKey(gameForm: HTMLElement): string {
  const version = gameForm.querySelector<HTMLInputElement>('[name=version]')?.value;
  return [gameForm.dataset.address, version, gameForm.querySelector('[data-countdown]') !== null].join();
}

/** A queue of the button presses that await a response from the server. */
export class PressQueue {
  /** The pending presses, oldest first. The first is in flight. */
  readonly presses: QueuedPress[] = [];
  readonly #listener: PressQueueListener;
  #isRetrying = false;
  #isSyncing = false;

  constructor(listener: PressQueueListener) {
    this.#listener = listener;
  }

  /** Returns whether a press of `button` is pending. */
  hasPendingPress(button: HTMLButtonElement): boolean {
    return this.presses.some((press) => press.button === button);
  }

  /** Queues `press`, and starts sending if the queue was empty. */
  addPress(press: QueuedPress): void {
    if (this.presses.push(press) === 1) void this.#sendQueuedPresses();
    else if (this.#isRetrying) this.#showPendingWarning();
  }

  /**
   * Fetches the game's page to show changes from other tabs and devices. Leaves an up-to-date form untouched.
   */
  async syncFromServer(): Promise<void> {
    if (document.hidden || this.presses.length || this.#isSyncing) return;
    const initialStateKey = getFormStateKey(form);
    this.#isSyncing = true;
    const result = await fetchGamePage(form.dataset.address as string);
    this.#isSyncing = false;
    // Discard the response if a button was pressed during the fetch, since that press gets a newer page.
    if (this.presses.length || getFormStateKey(form) !== initialStateKey) return;
    // An unplayed game may merely have expired, in which case the next press starts a new one.
    if (result.kind === 'gone' && getFormField('version').value !== '0') showGameGoneWarning();
    if (result.kind === 'page' && getFormStateKey(result.newForm) !== initialStateKey) {
      this.#listener.onPage(() => morphGameForm(result));
    }
  }

  /** Sends the queued presses one at a time. Discards the remaining presses after a non-retryable error. */
  async #sendQueuedPresses(): Promise<void> {
    while (this.presses.length) {
      const { button, fields } = this.presses[0];
      setBusyButton(button);
      const result = await this.#postWithRetry(fields);
      setBusyButton();
      if (result.kind !== 'page') {
        if (result.kind === 'failed') setConnectionWarning(result.reason);
        else showGameGoneWarning();
        this.#discardPresses();
        return;
      }
      this.presses.shift();
      setConnectionWarning();
      this.#listener.onPage(() => morphGameForm(result));
      // Presses that were queued for one game must not be applied to the next game.
      if (fields.get('game') !== getFormField('game').value) this.#discardPresses();
    }
  }

  /**
   * Posts `fields`, retrying until the result is not a retryable failure. Every attempt posts identical
   * fields, so the server applies them once even if only its response was lost.
   */
  async #postWithRetry(fields: URLSearchParams): Promise<RequestResult> {
    fields.set('version', getFormField('version').value);
    fields.set('reply', 'page');
    for (let retryCount = 0; ; retryCount++) {
      const result = await postGameForm(fields);
      this.#isRetrying = result.kind === 'failed' && result.isRetryable;
      if (!this.#isRetrying) return result;
      this.#showPendingWarning();
      await new Promise((resolve) =>
        setTimeout(resolve, RETRY_DELAYS_MS[Math.min(retryCount, RETRY_DELAYS_MS.length - 1)]),
      );
    }
  }

  /** Warns that the pending presses are held only in memory, and are lost if the page closes. */
  #showPendingWarning(): void {
    const pendingText = listGuesses(this.presses).join(', ') || 'your last press';
    setConnectionWarning(
      `The server cannot be reached. Still sending ${pendingText}, but only while this page stays open.`,
    );
  }

  #discardPresses(): void {
    const discardedPresses = this.presses.splice(0);
    this.#listener.onDiscard?.(discardedPresses);
  }
}
