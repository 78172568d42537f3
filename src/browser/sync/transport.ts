/** Sends requests to the server and classifies the responses. */

/** The time after which a request is aborted and treated as a network failure. */
const REQUEST_TIMEOUT_MS = 10_000;

/** The result of a request. */
export type RequestResult =
  /** The server saved the post and sent only the game's new `version`, with its `url` if that may have changed. */
  | { kind: 'saved'; version: string; url: string | null }
  /** The server sent a game page: `html` is the whole document, and `newForm` is its game form. */
  | { kind: 'page'; newForm: HTMLElement; html: string; url: string }
  /** The game or its player no longer exists. */
  | { kind: 'gone' }
  /** The request failed. `isRetryable` means that the same request may succeed later. */
  | { kind: 'failed'; reason: string; isRetryable: boolean };

/** The function that rejects each request in flight. */
const pendingRejections = new Set<() => void>();

// WebKit never settles a fetch that was in flight when its page entered the back-forward cache, even if its signal is
// aborted. Such a request would block every later one.
window.addEventListener('pageshow', ({ persisted }) => {
  if (persisted) for (const rejectRequest of pendingRejections) rejectRequest();
});

/** Fetches `url` and reads its body. Rejects on a network error, on a timeout, and if the page is left meanwhile. */
export function fetchText(url: string, init?: RequestInit): Promise<{ response: Response; text: string }> {
  return new Promise((resolve, reject) => {
    pendingRejections.add(reject);
    fetch(url, { ...init, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) })
      .then(async (response) => resolve({ response, text: await response.text() }))
      .catch(reject)
      .finally(() => pendingRejections.delete(reject));
  });
}

/** Posts `fields` to `url`. With `keepalive`, a move made just before the page closes is still delivered. */
export const postFields = (url: string, fields: URLSearchParams): Promise<RequestResult> =>
  sendRequest(url, { method: 'POST', body: fields, keepalive: true });

/**
 * Fetches `requestUrl` (a GET unless `init` sets a method), and classifies the response as `saved`, `page`, `gone` or
 * `failed`. A network error or a timeout gives a retryable `failed`.
 */
export async function sendRequest(requestUrl: string, init?: RequestInit): Promise<RequestResult> {
  try {
    const { response, text: html } = await fetchText(requestUrl, {
      ...init,
      headers: { ...init?.headers, 'X-Requested-With': 'fetch' },
    });
    const { status, headers, url } = response;
    const version = headers.get('Game-Version');
    if (version) return { kind: 'saved', version, url: headers.get('Content-Location') };

    const responseDocument = new DOMParser().parseFromString(html, 'text/html');
    const newForm = responseDocument.getElementById('game');
    if (newForm) return { kind: 'page', newForm, html, url: headers.get('Content-Location') ?? url };
    // Only the server's own error pages have `#reason`. Any other response is from a proxy or a captive
    // portal.
    const reason = responseDocument.getElementById('reason')?.textContent;
    // The post was for a player who is no longer the browser's. It can succeed when that player is back.
    if (reason && headers.has('Player-Changed')) {
      dispatchEvent(new Event('playerchange'));
      return { kind: 'failed', reason, isRetryable: true };
    }
    if (reason && status === 404) return { kind: 'gone' };
    if (reason) return { kind: 'failed', reason, isRetryable: [409, 429].includes(status) || status >= 500 };
  } catch {
    // A network error or a timeout is reported as the retryable failure below.
  }
  return { kind: 'failed', reason: 'The server cannot be reached.', isRetryable: true };
}
