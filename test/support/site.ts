/** Runs the site inside the test process, with a controlled clock and random source. */
import { once } from 'node:events';
import { expect, onTestFinished } from 'vitest';
import { createApp } from '../../src/app/create-app.ts';
import { createHttpServer } from '../../src/app/http-server.ts';
import { createLogger } from '../../src/app/logger.ts';
import { createSeededRandom } from '../../src/core/random.ts';
import { openStorage } from '../../src/storage/storage.ts';
import { createEmptyDatabase } from './database.ts';
import { Player } from './player.ts';

/** The time at which a test site's clock starts by default: noon on a Wednesday, in the local time zone. */
export const NOON = new Date(2027, 0, 6, 12).getTime();
/** The milliseconds in a minute. */
export const MINUTE_MS = 60_000;
/** The milliseconds in a day. */
export const DAY_MS = 24 * 60 * MINUTE_MS;

/**
 * Creates a random source that consumes scripted values before it falls back to `seed`. A call with the bound 10,000
 * picks a Bulls and Cows secret, and takes the next of `secrets`. A call with a bound of at most 4 picks the digit
 * that `help` reveals, and takes the next of `reveals`.
 */
export function createScriptedRandom({ secrets = [], reveals = [], seed = 1 }) {
  const random = createSeededRandom(seed);
  return (bound) => {
    if (bound === 10_000 && secrets.length) return Number(secrets.shift());
    return bound <= 4 && reveals.length ? reveals.shift() : random(bound);
  };
}

/**
 * Starts the real site on a loopback port, and closes it after the test. Uses the database at `databaseUrl`, or a new
 * one. `secrets`, `reveals` and `seed` go to `createScriptedRandom`, and other options override the app's settings.
 *
 * A test moves the clock by assigning to the returned site's `time`, and reads the log lines from its `logs`.
 */
export async function openSite({ databaseUrl, secrets = [], reveals, seed, time = NOON, ...settings } = {}) {
  const site = { databaseUrl: databaseUrl ?? (await createEmptyDatabase()), time, secrets, logs: [] };
  const now = () => site.time;
  site.storage = await openStorage(site.databaseUrl, now);
  const app = createApp(
    {
      storage: site.storage,
      random: createScriptedRandom({ secrets, reveals, seed }),
      now,
      logger: createLogger({ write: (line) => site.logs.push(line) }),
    },
    {
      trustProxy: 0,
      rateLimit: 0,
      sessionSecret: await site.storage.getOrCreateSessionSecret(),
      ...settings,
    },
  );
  const server = createHttpServer(app).listen(0, '127.0.0.1');
  await once(server, 'listening');
  site.baseUrl = `http://127.0.0.1:${server.address().port}`;
  site.createPlayer = (cookie) => new Player(site.baseUrl, cookie);
  site.close = async () => {
    if (!server.listening) return;
    server.close().closeAllConnections();
    await site.storage.close();
  };
  onTestFinished(site.close);
  return site;
}

/** How long `forceRaceCondition` waits for all the concurrent requests to arrive. */
const BARRIER_TIMEOUT_MS = 10_000;

/**
 * Blocks the next game saves and transactions of `sites` until `requestCount` are waiting, so that every request has
 * read before any request writes. After `BARRIER_TIMEOUT_MS` the waiting calls proceed anyway, and the test fails.
 */
export function forceRaceCondition(sites, requestCount) {
  let waitingCount = 0;
  const { promise: barrier, resolve: releaseBarrier } = Promise.withResolvers();
  const timer = setTimeout(() => releaseBarrier(waitingCount), BARRIER_TIMEOUT_MS);
  const blockMethod = (object, methodName) => {
    const originalMethod = object[methodName].bind(object);
    object[methodName] = async (...args) => {
      if (++waitingCount === requestCount) releaseBarrier(requestCount);
      await barrier;
      return originalMethod(...args);
    };
  };
  for (const { storage } of sites) {
    blockMethod(storage.games, 'save');
    blockMethod(storage, 'runTransaction');
  }
  onTestFinished(async () => {
    releaseBarrier(waitingCount);
    clearTimeout(timer);
    expect(await barrier, 'number of requests that reached the barrier').toBe(requestCount);
  });
}
