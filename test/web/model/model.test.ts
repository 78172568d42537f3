import { expect, it } from 'vitest';
import { runRandomPlay, STEP_NAMES } from './random-play.ts';

it('matches the model after each step of a random run that includes every step type', async () => {
  expect(new Set(await runRandomPlay(1, 200))).toEqual(new Set(STEP_NAMES));
});
