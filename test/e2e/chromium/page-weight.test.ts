/** Tests the number of bytes that the Sudoku page transfers. */

import { expect, it } from 'vitest';
import { openSite } from '../../support/site.ts';
import { openTab } from './browser.ts';

it('transfers at most 30,000 bytes with headers on a first visit, all same-origin, and no asset on a second', async ({
  annotate,
}) => {
  const site = await openSite();
  // The page's DevTools session does not report a service worker's requests, so service workers are blocked.
  const page = await openTab(site, 'about:blank', { serviceWorkers: 'block' });
  const devtools = await page.context().newCDPSession(page);
  const [urlsByRequestId, responses] = [new Map(), []];
  devtools.on('Network.requestWillBeSent', ({ requestId, request }) =>
    urlsByRequestId.set(requestId, request.url),
  );
  devtools.on('Network.loadingFinished', ({ requestId, encodedDataLength }) =>
    responses.push({ url: urlsByRequestId.get(requestId), size: encodedDataLength }),
  );
  await devtools.send('Network.enable');
  /** Loads the Sudoku page, and returns the URL and the size in bytes of each response that came over the network. */
  const listResponses = async () => {
    await page.goto('/sudoku', { waitUntil: 'networkidle' });
    return responses.splice(0).filter(({ size }) => size > 0);
  };
  const [firstResponses, secondResponses] = [await listResponses(), await listResponses()];
  const totalBytes = firstResponses.reduce((sum, { size }) => sum + size, 0);
  await annotate(`A first visit: ${totalBytes} bytes in ${firstResponses.length} responses.`);
  expect(totalBytes).toBeLessThanOrEqual(30_000);
  const listAssetUrls = (list) => list.map(({ url }) => url).filter((url) => url.includes('/assets/'));
  expect(listAssetUrls(firstResponses)).toContainEqual(expect.stringMatching(/sudoku\.js$/));
  expect(listAssetUrls(secondResponses)).toEqual([]);
  expect([...urlsByRequestId.values()].filter((url) => !url.startsWith(site.baseUrl))).toEqual([]);
});
