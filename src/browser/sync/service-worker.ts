/**
 * The service worker. It never writes to the cache, and serves a cached page only if the network fails or
 * times out.
 */

/// <reference lib="webworker" />

import { CACHE_NAME, isAssetRequest } from './page-cache.ts';

declare const self: ServiceWorkerGlobalScope;

/** The bundle of `offline-page.ts`, which the build embeds, since the offline page can load no script. */
declare const OFFLINE_PAGE_SCRIPT: string;

/** The status codes with which a proxy reports that it cannot reach the server. */
const GATEWAY_ERROR_STATUSES = [502, 504];

/**
 * How long to wait for the network before serving a cached page. With a weak signal, a request may hang for
 * minutes instead of failing.
 */
const NETWORK_TIMEOUT_MS = 4000;

// The worker is stateless, so a new version can replace the old one immediately.
self.addEventListener('install', () => self.skipWaiting());
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));

self.addEventListener('fetch', (event) => {
  const { request } = event;
  if (request.method !== 'GET') return;
  if (request.mode === 'navigate') event.respondWith(servePage(request));
  else if (isAssetRequest(request)) event.respondWith(serveAsset(request));
});

/** Returns the cached response to `request`, or undefined if there is none or the cache is unavailable. */
const findCachedResponse = (request: Request) =>
  caches
    .match(request, { cacheName: CACHE_NAME, ignoreSearch: true, ignoreVary: true })
    .catch(() => undefined);

/** Serves an asset cache-first, since an upgraded server no longer has the assets of an older cached page. */
const serveAsset = async (request: Request) => (await findCachedResponse(request)) ?? fetch(request);

/** Serves a page network-first. Falls back to the cached page, a proxy's error, or the offline page. */
async function servePage(request: Request): Promise<Response> {
  const networkResponse = fetch(request).catch(() => undefined);
  const cachedResponse = await findCachedResponse(request);
  const timeout = new Promise<undefined>(
    (resolve) => cachedResponse && setTimeout(resolve, NETWORK_TIMEOUT_MS),
  );
  const response = await Promise.race([networkResponse, timeout]);
  if (response && !GATEWAY_ERROR_STATUSES.includes(response.status)) return response;
  return cachedResponse ?? response ?? createOfflineResponse();
}

/**
 * Creates the offline response for a page that is not cached. It links to the most recently cached Sudoku,
 * and lets the player leave the browser.
 */
async function createOfflineResponse(): Promise<Response> {
  const requests = await (await caches.open(CACHE_NAME)).keys();
  const latestPage = requests.findLast((request) => !isAssetRequest(request));
  const stylesheet = requests.findLast(({ url }) => url.endsWith('/site.css'));
  const html = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark"><title>No network · Ninefour</title>
${stylesheet ? `<link rel="stylesheet" href="${stylesheet.url}">` : ''}
<main><h1>This page needs the network</h1><p>Ninefour cannot be reached just now. <a href="">Try again</a>.</p>
${latestPage ? `<p><a class="button" href="${latestPage.url}">Play your Sudoku offline</a></p>` : ''}
<form method="post" action="/devices" hidden><details class="ruled" id="confirm-leave"><summary>Leave this browser</summary>
<p id="question-leave">Only your key leads back to your games. Do you have a copy of it?</p>
<button class="danger" name="action" value="leave">Yes, leave</button></details></form></main>
<script type="module">${OFFLINE_PAGE_SCRIPT}</script>`;
  return new Response(html, { status: 503, headers: { 'Content-Type': 'text/html' } });
}
