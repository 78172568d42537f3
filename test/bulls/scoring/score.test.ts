import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { scoreGuess } from '../../../src/bulls/scoring/score.ts';
import { listAllSecrets } from '../../support/computer-game.ts';

/** Counts the `secrets` that give each score for `guess`, keyed by "bulls,cows". */
function countScores(secrets, guess) {
  const counts = {};
  for (const secret of secrets) {
    const { bulls, cows } = scoreGuess(secret, guess);
    counts[`${bulls},${cows}`] = (counts[`${bulls},${cows}`] ?? 0) + 1;
  }
  return counts;
}

describe('scoreGuess', () => {
  test.each([
    ['7725', '2375', 1, 2],
    ['2424', '4144', 1, 1],
    ['1234', '1122', 1, 1],
    ['0347', '0642', 2, 0],
    ['9999', '9999', 4, 0],
    ['9999', '9990', 3, 0],
    ['0999', '9990', 2, 2],
    ['0000', '9999', 0, 0],
  ])('scores secret %s and guess %s as %i bulls and %i cows', (secret, guess, bulls, cows) => {
    expect(scoreGuess(secret, guess)).toEqual({ bulls, cows });
  });

  test('gives the known score distribution for guess 1122 over secrets with digits 1 to 6', () => {
    const secrets = listAllSecrets('standard').filter((secret) => /^[1-6]+$/.test(secret));
    expect(countScores(secrets, '1122')).toEqual({
      '0,0': 256,
      '0,1': 256,
      '0,2': 96,
      '0,3': 16,
      '0,4': 1,
      '1,0': 256,
      '1,1': 208,
      '1,2': 36,
      '2,0': 114,
      '2,1': 32,
      '2,2': 4,
      '3,0': 20,
      '4,0': 1,
    });
  });

  test('gives the known score distribution for guess 0123 over secrets without repeated digits', () => {
    expect(countScores(listAllSecrets('traditional'), '0123')).toEqual({
      '0,0': 360,
      '0,1': 1440,
      '0,2': 1260,
      '0,3': 264,
      '0,4': 9,
      '1,0': 480,
      '1,1': 720,
      '1,2': 216,
      '1,3': 8,
      '2,0': 180,
      '2,1': 72,
      '2,2': 6,
      '3,0': 24,
      '4,0': 1,
    });
  });
});

describe('scoreGuess for any secret and guess', () => {
  const DIGITS = [...'0123456789'];
  const createPermutationArbitrary = (items) => fc.shuffledSubarray(items, { minLength: items.length });
  // The secret and the guess are sampled from the same subset of digits, so that repeats and matches are
  // common.
  const pairArbitrary = fc.subarray(DIGITS, { minLength: 1 }).chain((digits) => {
    const code = fc.string({ unit: fc.constantFrom(...digits), minLength: 4, maxLength: 4 });
    return fc.tuple(code, code);
  });
  const assertProperty = (property) => fc.assert(property, { seed: 94, numRuns: 2000 });

  test('counts one bull for each index at which the digits match', () => {
    assertProperty(
      fc.property(pairArbitrary, ([secret, guess]) => {
        const matchingDigits = [...secret].filter((digit, index) => digit === guess[index]);
        expect(scoreGuess(secret, guess).bulls).toBe(matchingDigits.length);
      }),
    );
  });

  test('counts one bull or cow for each digit occurrence that the secret and the guess share', () => {
    const countOccurrences = (code, digit) => code.split(digit).length - 1;
    assertProperty(
      fc.property(pairArbitrary, ([secret, guess]) => {
        const commonCounts = DIGITS.map((digit) =>
          Math.min(countOccurrences(secret, digit), countOccurrences(guess, digit)),
        );
        const { bulls, cows } = scoreGuess(secret, guess);
        expect(bulls + cows).toBe(commonCounts.reduce((a, b) => a + b));
      }),
    );
  });

  test('returns the same score when the secret and the guess are swapped', () => {
    assertProperty(
      fc.property(pairArbitrary, ([secret, guess]) => {
        expect(scoreGuess(guess, secret)).toEqual(scoreGuess(secret, guess));
      }),
    );
  });

  test('returns the same score when both codes get the same index permutation and digit relabelling', () => {
    assertProperty(
      fc.property(
        pairArbitrary,
        createPermutationArbitrary([0, 1, 2, 3]),
        createPermutationArbitrary(DIGITS),
        ([secret, guess], order, digitMap) => {
          const applySymmetry = (code) => order.map((index) => digitMap[code[index]]).join('');
          expect(scoreGuess(applySymmetry(secret), applySymmetry(guess))).toEqual(scoreGuess(secret, guess));
        },
      ),
    );
  });
});
