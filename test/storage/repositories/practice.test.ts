import { expect, it } from 'vitest';
import { openSite } from '../../support/site.ts';

/** Creates a player with `statsByTechnique` and returns the id, which is also stored as each exercise's `digits`. */
async function createPlayerWithPractice({ players, practice }, statsByTechnique) {
  const playerId = await players.create();
  for (const [technique, stats] of Object.entries(statsByTechnique)) {
    await practice.update(playerId, technique, () => ({ ...stats, exercise: { digits: playerId } }));
  }
  return playerId;
}

const createStats = (tried, solved, streak, isLearnt = false) => ({ tried, solved, streak, isLearnt });

it('sums the counts and keeps the target’s exercise when merging two players', async () => {
  const { storage } = await openSite();
  const sourceId = await createPlayerWithPractice(storage, {
    pointing: createStats(4, 3, 3),
    'x-wing': createStats(1, 0, 0),
  });
  const targetId = await createPlayerWithPractice(storage, {
    pointing: createStats(2, 1, 1),
    claiming: createStats(1, 1, 1),
  });
  await storage.runTransaction(({ practice }) => practice.merge(sourceId, targetId));
  expect(await storage.practice.getStatsByTechnique(targetId)).toEqual({
    claiming: createStats(1, 1, 1),
    pointing: createStats(6, 4, 3),
    'x-wing': createStats(1, 0, 0),
  });
  expect((await storage.practice.find(targetId, 'pointing')).exercise).toEqual({ digits: targetId });
  expect(await storage.practice.getStatsByTechnique(sourceId)).toEqual({});
});

it('deletes a player’s practice state with the player', async () => {
  const { storage } = await openSite();
  const playerId = await createPlayerWithPractice(storage, { pointing: createStats(1, 1, 1) });
  await storage.players.delete(playerId);
  expect(await storage.practice.find(playerId, 'pointing')).toBeUndefined();
});

it('keeps a technique learnt after a merge if either player had learnt it', async () => {
  const { storage } = await openSite();
  const [learnt, unlearnt] = [createStats(4, 3, 0, true), createStats(1, 1, 1)];
  const sourceId = await createPlayerWithPractice(storage, { pointing: learnt, claiming: unlearnt });
  const targetId = await createPlayerWithPractice(storage, { pointing: unlearnt, claiming: learnt });
  await storage.runTransaction(({ practice }) => practice.merge(sourceId, targetId));
  expect(await storage.practice.getStatsByTechnique(targetId)).toEqual({
    claiming: createStats(5, 4, 1, true),
    pointing: createStats(5, 4, 1, true),
  });
});
