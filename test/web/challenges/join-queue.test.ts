import { expect, it, vi } from 'vitest';
import { MAX_CONCURRENT_JOINS } from '../../../src/services/challenges/join-queue.ts';
import { createChallengeAs, fetchResultRows, joinChallengeAs } from '../../support/challenges.ts';
import { openSite } from '../../support/site.ts';
import { openSamplePuzzle } from '../../support/sudoku.ts';

const JOIN_COUNT = 20;

/**
 * Sends `JOIN_COUNT` joins of a new challenge at `site`, and blocks those that start at their first query until
 * `barrier` is resolved, or fails them if it is rejected. Resolves once the server has received all of them.
 */
async function startBlockedJoins(site) {
  const page = await createChallengeAs(site.createPlayer(), { kind: 'bulls' });
  const { challenges, participants } = site.storage;
  const barrier = Promise.withResolvers();
  const findChallengeSpy = vi.spyOn(challenges, 'findByCode');
  const countActive = participants.countActive.bind(participants);
  const countActiveSpy = vi.spyOn(participants, 'countActive').mockImplementation(async (code) => {
    if (page.path.replace('-', '').endsWith(code)) await barrier.promise;
    return countActive(code);
  });
  const responses = Promise.all(
    Array.from({ length: JOIN_COUNT }, () => joinChallengeAs(site.createPlayer(), page)),
  );
  await vi.waitUntil(
    () =>
      findChallengeSpy.mock.settledResults.filter(({ type }) => type === 'fulfilled').length === JOIN_COUNT,
    30_000,
  );
  return {
    page,
    barrier,
    countActiveSpy,
    statuses: responses.then((pages) => pages.map(({ status }) => status)),
  };
}

it('runs a few joins of a challenge at a time, and meanwhile serves moves and other challenges', async () => {
  const site = await openSite();
  const { page, barrier, countActiveSpy, statuses } = await startBlockedJoins(site);
  expect(countActiveSpy).toHaveBeenCalledTimes(MAX_CONCURRENT_JOINS);

  expect((await (await openSamplePuzzle(site)).press('save', { r1c1: '1' })).getValue('r1c1')).toBe('1');
  const otherPage = await createChallengeAs(site.createPlayer(), { kind: 'bulls' });
  expect((await joinChallengeAs(site.createPlayer(), otherPage)).status).toBe(200);

  barrier.resolve();
  expect(await statuses).toEqual(Array(JOIN_COUNT).fill(200));
  expect(await fetchResultRows(page)).toHaveLength(JOIN_COUNT);
});

it('fails the queued joins as soon as one finds the database down, and accepts joins afterwards', async () => {
  const site = await openSite();
  const { page, barrier, countActiveSpy, statuses } = await startBlockedJoins(site);
  barrier.reject(Object.assign(new Error('connection refused'), { code: 'ECONNREFUSED' }));
  expect(await statuses).toEqual(Array(JOIN_COUNT).fill(503));
  expect(countActiveSpy).toHaveBeenCalledTimes(MAX_CONCURRENT_JOINS);

  countActiveSpy.mockRestore();
  expect((await joinChallengeAs(site.createPlayer(), page)).status).toBe(200);
});
