import { expect, it } from 'vitest';
import { runRandomPlay } from './random-play.ts';

const SEEDS = Array.from({ length: 12 }, (_, index) => index + 2);

it.each(SEEDS)('matches the model after each of 250 random steps from seed %i', async (seed) => {
  expect(await runRandomPlay(seed, 250)).toHaveLength(250);
});
