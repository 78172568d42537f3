/** Serves the web app manifest and the service worker, which make the site installable and usable offline. */

import type { RequestHandler } from 'express';
import { getAssetUrl, sendAsset } from '../rendering/assets.ts';

/** The background colour of the pages and of the icons. */
const BACKGROUND_COLOR = '#f8f2e6';

/** Serves the web app manifest. The icons are maskable: their artwork fits the circular safe zone of any launcher. */
export const serveManifest: RequestHandler = (_request, response) => {
  response
    .type('application/manifest+json')
    .set('Cache-Control', 'no-cache')
    .json({
      name: 'Ninefour',
      start_url: '/',
      display: 'standalone',
      background_color: BACKGROUND_COLOR,
      icons: [192, 512].map((size) => ({
        src: getAssetUrl(`icon-${size}.png`),
        sizes: `${size}x${size}`,
        type: 'image/png',
        purpose: 'any maskable',
      })),
    });
};

/** Serves the service worker. Its URL has no content hash, because browsers check the same URL for updates. */
export const serveServiceWorker: RequestHandler = (request, response) =>
  sendAsset(request, response, 'service-worker.js', 'no-cache');
