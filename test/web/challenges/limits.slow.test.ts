import { expect, it, vi } from 'vitest';
import { MAX_PARTICIPANTS } from '../../../src/services/challenges/access.ts';
import { MAX_CHALLENGES_PER_OWNER } from '../../../src/services/challenges/create-challenge.ts';
import { enterLines } from '../../support/bulls.ts';
import { createChallengeAs, fetchResultRows, joinChallengeAs } from '../../support/challenges.ts';
import { openSite } from '../../support/site.ts';

it('admits at most 500 participants across two servers, and personalizes the cached table for each', async () => {
  const site = await openSite();
  const servers = [site, await openSite({ databaseUrl: site.databaseUrl })];
  const page = await createChallengeAs(site.createPlayer(), { kind: 'bulls', secret: '4711' });
  const games = [];
  while (games.length <= MAX_PARTICIPANTS) {
    games.push(
      ...(await Promise.all(
        Array.from({ length: 12 }, (_, index) => joinChallengeAs(servers[index % 2].createPlayer(), page)),
      )),
    );
  }
  expect(games.filter(({ status }) => status === 200)).toHaveLength(MAX_PARTICIPANTS);
  expect(games.find(({ status }) => status === 403).getText('#barred')).toContain('the limit is 500 players');
  expect(new Set((await fetchResultRows(page)).map((row) => row[1])).size).toBe(MAX_PARTICIPANTS);

  const [winnerGame, , unfinishedGame] = games;
  await enterLines(winnerGame, '4711');
  const getChallengePage = ({ player }) => player.get(page.path);
  await expect
    .poll(async () => (await getChallengePage(unfinishedGame)).getText('#summary'), { timeout: 10_000 })
    .toContain('1 finished');
  const [winnerView, playingView] = await Promise.all([
    getChallengePage(winnerGame),
    getChallengePage(unfinishedGame),
  ]);
  expect([winnerView.queryAll('#results a').length, playingView.queryAll('#results a').length]).toEqual([
    1, 0,
  ]);
  expect([
    ...winnerView.getTexts('#results [aria-current] td:first-child'),
    ...playingView.getTexts('#results [aria-current] td:first-child'),
  ]).toEqual(['1', '']);

  // Removing a participant lets another player join, after which the challenge is too full to restore the
  // first.
  await page.player.post(page.path, { remove: 7 });
  expect((await joinChallengeAs(site.createPlayer(), page)).status).toBe(200);
  expect((await page.player.post(page.path, { restore: 7 })).getText('header .notice')).toContain('full');
}, 120_000);

it('admits 500 players who join at one moment', async () => {
  const site = await openSite({ rateLimit: 1200 });
  const page = await createChallengeAs(site.createPlayer());
  const games = await Promise.all(
    Array.from({ length: MAX_PARTICIPANTS }, () => joinChallengeAs(site.createPlayer(), page)),
  );
  expect([...new Set(games.map(({ status }) => status))], site.logs[0]).toEqual([200]);
  expect(await fetchResultRows(page)).toHaveLength(MAX_PARTICIPANTS);
});

it('shares one participants query among concurrent polls of a large table', async () => {
  const site = await openSite();
  const page = await createChallengeAs(site.createPlayer(), { kind: 'bulls' });
  const games = await Promise.all(
    Array.from({ length: 61 }, () => joinChallengeAs(site.createPlayer(), page)),
  );
  const pollingPlayers = games.slice(0, 10);
  const { challenges, participants } = site.storage;
  const findChallengeSpy = vi.spyOn(challenges, 'findByCode');
  const findByPlayerSpy = vi.spyOn(participants, 'findByPlayer');
  const listByChallenge = participants.listByChallenge.bind(participants);
  const listByChallengeSpy = vi.spyOn(participants, 'listByChallenge').mockImplementation(async (code) => {
    await vi.waitUntil(() => findChallengeSpy.mock.settledResults.length === pollingPlayers.length, 10_000);
    return listByChallenge(code);
  });

  const pollUrl = page.queryAll('#live')[0].getAttribute('data-source');
  const tables = await Promise.all(pollingPlayers.map(({ player }) => player.get(pollUrl)));
  expect(new Set(tables.map((table) => table.getText('#results [aria-current] th'))).size).toBe(
    pollingPlayers.length,
  );
  expect([listByChallengeSpy.mock.calls.length, findByPlayerSpy.mock.calls.length]).toEqual([1, 0]);
}, 60_000);

it('limits an owner to 200 challenges', async () => {
  const owner = (await openSite()).createPlayer();
  for (let challengeCount = 0; challengeCount < MAX_CHALLENGES_PER_OWNER; challengeCount++) {
    expect((await owner.send('post', '/challenges/new', 'kind=bulls')).status).toBe(303);
  }
  expect((await createChallengeAs(owner, { kind: 'bulls' })).getText('.problem')).toContain(
    'Delete one to make another',
  );
}, 60_000);
