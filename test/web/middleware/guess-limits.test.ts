/** The limits on wrong keys and codes must not refuse the other browsers at the same IP address. */
import { expect, it } from 'vitest';
import { generateChallengeCode } from '../../../src/services/challenges/challenge-code.ts';
import { createChallengeAs } from '../../support/challenges.ts';
import { fetchPlayerKey, linkDevice } from '../../support/devices.ts';
import { openSite } from '../../support/site.ts';
import { openSamplePuzzle } from '../../support/sudoku.ts';

/** Calls `sendRequest` with each index below `requestCount` in sequence, and returns the distinct response statuses. */
async function collectDistinctStatuses(requestCount, sendRequest) {
  const statuses = new Set();
  for (let index = 0; index < requestCount; index++) statuses.add((await sendRequest(index)).status);
  return [...statuses];
}

/** Returns a browser at `site` that has a visitor cookie. */
const createVisitor = async (site) => (await site.createPlayer().get('/')).player;

it('does not count keys that lack a character', async () => {
  const site = await openSite({ rateLimit: 1200 });
  const key = await fetchPlayerKey((await openSamplePuzzle(site)).player);
  const sendShortKey = (index) => linkDevice(site.createPlayer(), String(index).padStart(19, 'A'));
  expect(await collectDistinctStatuses(30, sendShortKey)).toEqual([422]);
  expect((await linkDevice(site.createPlayer(), key)).status).toBe(200);
});

it('counts the wrong keys of each visitor separately', async () => {
  const site = await openSite({ rateLimit: 1200 });
  const key = await fetchPlayerKey((await openSamplePuzzle(site)).player);
  const guesser = await createVisitor(site);
  const sendWrongKey = (index) => linkDevice(guesser, String(index).padStart(20, 'A'));
  expect(await collectDistinctStatuses(21, sendWrongKey)).toEqual([422, 429]);
  expect((await linkDevice(await createVisitor(site), key)).status).toBe(200);
});

it('counts a deleted challenge’s code once, however many browsers reload it', async () => {
  const site = await openSite({ rateLimit: 1200 });
  const deletedPage = await createChallengeAs(site.createPlayer(), { kind: 'bulls' });
  const { path } = await createChallengeAs(site.createPlayer(), { kind: 'bulls' });
  await deletedPage.player.post(deletedPage.path, { action: 'delete' });
  const visitor = await createVisitor(site);
  const reloadDeletedPage = (index) => (index % 2 ? visitor : site.createPlayer()).get(deletedPage.path);
  expect(await collectDistinctStatuses(130, reloadDeletedPage)).toEqual([404]);
  for (const browser of [visitor, site.createPlayer()]) expect((await browser.get(path)).status).toBe(200);
});

it('refuses a visitor who guesses codes, and no other browser', async () => {
  const site = await openSite({ rateLimit: 1200 });
  const { path } = await createChallengeAs(site.createPlayer(), { kind: 'bulls' });
  const guesser = await createVisitor(site);
  const sendWrongCode = () => guesser.get(`/c/${generateChallengeCode()}`);
  expect(await collectDistinctStatuses(130, sendWrongCode)).toEqual([404, 429]);
  expect((await guesser.get(path)).status).toBe(429);
  expect((await site.createPlayer().get(path)).status).toBe(200);
});
