/**
 * The offline cache of game pages and their assets. A page caches itself, so that one visit is enough, and
 * the service worker only reads the cache. Browsers provide the Cache API only on HTTPS and localhost.
 */

import { MAX_SAVED_GAMES } from './saved-games.ts';

/** The name of the cache. It must not change, because browsers hold pages that earlier releases cached. */
export const CACHE_NAME = 'sudoku';

/** Matches the URL paths of the assets that a page needs offline. Each path contains a content hash. */
const ASSET_PATH_PATTERN = /\/assets\/\w+\/[\w-]+\.(?:js|css|svg)/g;

/** The response header in which a cached page lists its asset paths, separated by spaces. */
const ASSETS_HEADER = 'Page-Assets';

/**
 * The last queued operation. Operations run in sequence, so that pruning never deletes assets that another
 * operation is adding.
 */
let lastOperation = Promise.resolve();

/**
 * Runs `operation` after all earlier operations, and ignores its errors: if the cache is unavailable, blocked
 * or full, the game merely needs the network to open.
 */
function enqueueOperation(operation: () => Promise<unknown>): void {
  lastOperation = lastOperation.then(operation).then(
    () => {},
    () => {},
  );
}

/** Returns whether a request is for an asset rather than a page. */
export const isAssetRequest = ({ url }: Request): boolean => new URL(url).pathname.startsWith('/assets/');

/** Caches a game page's `html` under each of `paths`, with its assets, which come from the HTTP cache. */
export const cachePage = (paths: string[], html: string): void =>
  enqueueOperation(async () => {
    const cache = await caches.open(CACHE_NAME);
    const assetPaths = [...new Set(html.match(ASSET_PATH_PATTERN))];
    await Promise.all(
      assetPaths.map(async (assetPath) => (await cache.match(assetPath)) ?? cache.add(assetPath)),
    );
    const headers = {
      'Content-Type': 'text/html; charset=utf-8',
      'Content-Security-Policy': "default-src 'self'; frame-ancestors 'none'",
      [ASSETS_HEADER]: assetPaths.join(' '),
    };
    for (const path of new Set(paths)) await cache.put(path, new Response(html, { headers }));
    await pruneCache(cache);
  });

/**
 * Deletes all but the newest `MAX_SAVED_GAMES` pages, and the assets that no remaining page lists. A page
 * from an earlier release therefore keeps that release's assets.
 */
async function pruneCache(cache: Cache): Promise<void> {
  const requests = await cache.keys();
  const retainedUrls = new Set<string>();
  for (const page of requests.filter((request) => !isAssetRequest(request)).slice(-MAX_SAVED_GAMES)) {
    const assetPaths = (await cache.match(page))?.headers.get(ASSETS_HEADER)?.split(' ') ?? [];
    for (const url of [page.url, ...assetPaths]) retainedUrls.add(new URL(url, page.url).href);
  }
  for (const request of requests) if (!retainedUrls.has(request.url)) await cache.delete(request);
}

/** Deletes the cached pages at `paths`. */
export const deleteCachedPages = (paths: string[]): void =>
  enqueueOperation(async () => {
    const cache = await caches.open(CACHE_NAME);
    await Promise.all(paths.map((path) => cache.delete(path)));
  });

/** Deletes the whole cache. */
export const clearPageCache = (): void => enqueueOperation(() => caches.delete(CACHE_NAME));

/**
 * Registers the service worker after the queued cache operations finish, so that the page is available
 * offline as soon as the worker is active.
 */
export const installServiceWorker = (): void =>
  enqueueOperation(() => navigator.serviceWorker.register('/service-worker.js'));
