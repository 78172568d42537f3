import { gunzipSync } from 'node:zlib';
import { request } from 'undici';
import { expect, it } from 'vitest';
import { openSite } from '../../../support/site.ts';

it('transfers at most 30,000 bytes of response bodies on a first visit, without a compressing proxy', async () => {
  const { baseUrl } = await openSite();
  const fetchEncodedBody = async (path) => {
    const { statusCode, body } = await request(baseUrl + path, {
      headers: { 'accept-encoding': 'gzip, br' },
    });
    expect(statusCode, path).toBe(200);
    return Buffer.from(await body.arrayBuffer());
  };
  const pageBody = await fetchEncodedBody('/sudoku');
  const assetPaths = new Set(String(gunzipSync(pageBody)).match(/\/assets\/[\w/.-]+/g));
  const otherBodies = await Promise.all(
    [...assetPaths, '/manifest.webmanifest', '/service-worker.js'].map(fetchEncodedBody),
  );
  expect([...assetPaths]).toContainEqual(expect.stringMatching(/sudoku\.js$/));
  expect(Buffer.concat([pageBody, ...otherBodies]).length).toBeLessThanOrEqual(30_000);
});
