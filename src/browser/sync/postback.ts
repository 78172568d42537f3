/** Submits the game form with `fetch`, and updates the form in place from the server's response. */

import { Idiomorph } from 'idiomorph';
import { updateCountdowns } from '../countdown.ts';
import { showScriptControls } from '../script-visibility.ts';
import { postFields, type RequestResult, sendRequest } from './transport.ts';

/** The game form. Morphing changes its contents but keeps the element, so this reference stays valid. */
export const form = document.getElementById('game') as HTMLFormElement;

/** Returns the game form's input with `name`. */
export const getFormField = (name: string): HTMLInputElement =>
  form.elements.namedItem(name) as HTMLInputElement;

/**
 * Returns the fields that a submit button would post. Adds the button's own field explicitly, because
 * `FormData` omits the submitter before Chrome 112 and Safari 16.4.
 */
export function serializeForm({ name, value }: HTMLButtonElement): URLSearchParams {
  const fields = new URLSearchParams(new FormData(form) as unknown as string[][]);
  if (name) fields.append(name, value);
  return fields;
}

/** Returns the release identifier of the document that contains `element`. */
const getRelease = (element: HTMLElement) => element.ownerDocument.documentElement.dataset.release;

/**
 * Posts `fields` to the game form's URL. Reads the `action` attribute, because the buttons named "action"
 * shadow the form's `action` property.
 */
export const postGameForm = (fields: URLSearchParams): Promise<RequestResult> =>
  postFields(form.getAttribute('action') ?? '', fields).then(reloadIfReleaseChanged);

/** Fetches the game page at `path`. Like a post, the request fails if the form's player is no longer the browser's. */
export const fetchGamePage = (path: string): Promise<RequestResult> =>
  sendRequest(path, { headers: { 'Player-Tag': getFormField('player').value } }).then(reloadIfReleaseChanged);

/**
 * Returns `result`, unless it is a page rendered by another release. In that case, navigates to the page so
 * that it loads with its own client script.
 */
async function reloadIfReleaseChanged(result: RequestResult): Promise<RequestResult> {
  if (result.kind !== 'page' || getRelease(result.newForm) === getRelease(form)) return result;
  location.replace(result.url);
  // The page is unloading, so the promise never settles and the caller does not continue.
  return new Promise(() => {});
}

/**
 * Morphs the game form into `newForm`, and sets the address bar to `url`. Only nodes that differ change, so
 * the focus is kept and live regions announce only new text.
 */
export function morphGameForm({ newForm, url }: RequestResult & { kind: 'page' }): void {
  showScriptControls(newForm);
  updateCountdowns(newForm);
  Idiomorph.morph(form, newForm);
  updateLocation(url);
}

/** Sets the address bar to `url`. Skips an unchanged URL, because Safari limits the rate of `replaceState` calls. */
export function updateLocation(url: string): void {
  if (new URL(url, location.href).href !== location.href) history.replaceState(null, '', url);
}
