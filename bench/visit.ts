/**
 * Measures a first visit to `/sudoku` on an emulated slow phone: the bytes transferred, the time until the board is
 * playable, and the latency of Undo. If `BASELINE` is the directory of another built checkout, also measures that
 * checkout's site, in interleaved rounds.
 */
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Page } from 'playwright-core';
import { launchChromium } from '../test/support/chromium.ts';
import { createTempPath, startSite } from './site/server.ts';
import { computePercentile, formatTime, printTable } from './timing.ts';

const ROUND_COUNT = 7;
const UNDOS_PER_VISIT = 2;

/** Lighthouse's mobile throttling: 150 ms of latency and a download rate of 1.6 Mbit/s. */
const NETWORK_CONDITIONS = {
  offline: false,
  latency: 150,
  downloadThroughput: 200_000,
  uploadThroughput: 93_750,
};
const CPU_SLOWDOWN = 4;

/** A wait that is long enough for a page's deferred work after loading, and for the response to a move. */
const SETTLE_MS = 500;

/** The time between pointer down and pointer up in a tap. */
const TAP_MS = 80;

/**
 * Starts a proxy that forwards requests unchanged to `targetUrl`, and sums the response body bytes by file. A proxy
 * also counts the requests that the service worker makes to fill its cache.
 */
async function startCountingProxy(targetUrl: string) {
  const bytesByFile = new Map<string, number>();
  const server = createServer((incoming, outgoing) => {
    const { url = '', method, headers } = incoming;
    const fileName = url.replace(/^\/assets\/\w+\//, '');
    const upstreamRequest = request(targetUrl + url, { method, headers }, (upstreamResponse) => {
      upstreamResponse.on('data', ({ length }) =>
        bytesByFile.set(fileName, (bytesByFile.get(fileName) ?? 0) + length),
      );
      upstreamResponse.pipe(
        outgoing.writeHead(Number(upstreamResponse.statusCode), upstreamResponse.headers),
      );
    });
    incoming.pipe(upstreamRequest.on('error', () => outgoing.destroy()));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { bytesByFile, server, baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

/**
 * A script for the page that exposes two promises, `playableMs` and `undoMs`. Its `waitForPaint` resolves to the time
 * just after the first frame in which `predicate` is true has been painted.
 */
const PAINT_TIMING_SCRIPT = `
  const waitForPaint = (predicate) => new Promise((resolve) => {
    const checkFrame = () => predicate() ? setTimeout(() => resolve(performance.now())) : requestAnimationFrame(checkFrame);
    requestAnimationFrame(checkFrame);
  });
  // In every release, the client script sets inputmode=none, which hides the virtual keyboard, once it handles input.
  window.playableMs = waitForPaint(() => document.querySelector('.board input[inputmode=none]'));
  addEventListener('click', ({ timeStamp }) => {
    window.undoMs = waitForPaint(() => !document.querySelector('[data-state=entry]')).then((time) => time - timeStamp);
  }, true);
`;

/** Types a digit on `page`, clicks Undo, and returns the time from the click until the cell is painted empty. */
async function timeUndo(page: Page): Promise<number> {
  await page.locator('[data-state=empty]').first().press('1');
  await page.waitForTimeout(SETTLE_MS);
  assert.equal(await page.locator('[data-state=entry]').count(), 1);
  await page.click('[value=undo]', { delay: TAP_MS });
  return page.evaluate<number>('undoMs');
}

const browser = await launchChromium();

/** Visits the site at `baseUrl` in a new browser context, with an empty cache, and returns the measurements. */
async function measureVisit(baseUrl: string) {
  const proxy = await startCountingProxy(baseUrl);
  const context = await browser.newContext({ viewport: { width: 375, height: 553 }, isMobile: true });
  const page = await context.newPage();
  const devtools = await context.newCDPSession(page);
  await devtools.send('Network.emulateNetworkConditions', NETWORK_CONDITIONS);
  await devtools.send('Emulation.setCPUThrottlingRate', { rate: CPU_SLOWDOWN });
  await page.addInitScript(PAINT_TIMING_SCRIPT);

  await page.goto(`${proxy.baseUrl}/sudoku`);
  const playableMs = await page.evaluate<number>('playableMs');
  await page.waitForLoadState('networkidle');
  // A headed browser also fetches the manifest and an icon to check installability, so trigger that check.
  await devtools.send('Page.getInstallabilityErrors');
  await page.waitForTimeout(SETTLE_MS);
  const bytesByFile = new Map(proxy.bytesByFile);
  const undoTimesMs: number[] = [];
  while (undoTimesMs.length < UNDOS_PER_VISIT) undoTimesMs.push(await timeUndo(page));

  await context.close();
  proxy.server.close().closeAllConnections();
  return {
    bytesByFile,
    totalBytes: [...bytesByFile.values()].reduce((sum, size) => sum + size),
    playableMs,
    undoTimesMs,
  };
}

const checkouts = process.env.BASELINE ? { this: '.', baseline: process.env.BASELINE } : { this: '.' };
const targets = await Promise.all(
  Object.entries(checkouts).map(async ([name, checkoutDirectory]) => ({
    name,
    server: await startSite(createTempPath('visit.db'), checkoutDirectory),
    visits: [] as Awaited<ReturnType<typeof measureVisit>>[],
  })),
);

for (let round = 0; round <= ROUND_COUNT; round++) {
  for (const { server, visits } of targets) {
    const result = await measureVisit(server.baseUrl);
    // Discard the first round, which warms up the server.
    if (round) visits.push(result);
  }
}

/** Returns the median time until the board was playable over the `visits` of one site. */
const computeMedianPlayableMs = ({ visits }: (typeof targets)[number]) =>
  computePercentile(
    visits.map(({ playableMs }) => playableMs),
    50,
  );

printTable(
  targets.map((target) => ({
    site: target.name,
    'max body bytes': Math.max(...target.visits.map(({ totalBytes }) => totalBytes)),
    'until playable': formatTime(computeMedianPlayableMs(target)),
    'ratio to last row': `${(computeMedianPlayableMs(target) / computeMedianPlayableMs(targets[targets.length - 1])).toFixed(2)}×`,
    'Undo, until painted': formatTime(
      computePercentile(
        target.visits.flatMap(({ undoTimesMs }) => undoTimesMs),
        50,
      ),
    ),
  })),
);
console.log();
printTable([...targets[0].visits[0].bytesByFile].map(([file, bytes]) => ({ file, bytes })));

await browser.close();
await Promise.all(targets.map(({ server }) => server.stop()));
