import { expect } from 'vitest';

/** Returns the case count for a seeded test: `slowCount` if a `.slow.test.ts` file is running, else `fastCount`. */
export const getSampleSize = (fastCount, slowCount) =>
  expect.getState().testPath.endsWith('.slow.test.ts') ? slowCount : fastCount;
