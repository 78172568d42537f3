import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { reviewByBruteForce } from '../../../bench/brute-force-review.ts';
import { reviewBullsGame } from '../../../src/bulls/review/review.ts';
import { RULES_NAMES } from '../../../src/bulls/scoring/rules.ts';
import { runToCompletion } from '../../../src/core/task.ts';
import { listAllSecrets } from '../../support/computer-game.ts';

test('matches the brute-force review for a complete seven-guess game', () => {
  const clues = '2375 8946 1055 2253 7375 2775 7725'.split(' ').map((guess) => ({ guess }));
  expect(runToCompletion(reviewBullsGame('standard', '7725', clues))).toEqual(
    reviewByBruteForce('standard', '7725', clues),
  );
});

test.each(RULES_NAMES)('matches the brute-force review for random games under the %s rules', (rules) => {
  const secrets = listAllSecrets(rules);
  const codeArbitrary = fc.nat(secrets.length - 1).map((index) => secrets[index]);
  const clueArbitrary = fc.oneof(
    { arbitrary: fc.record({ guess: codeArbitrary }), weight: 4 },
    { arbitrary: fc.record({ digitIndex: fc.nat(3) }), weight: 1 },
  );
  // The brute-force review takes half a second for an opening guess, so each game starts with a revealed
  // digit.
  const expectMatchingReviews = (secret, digitIndex, laterClues) => {
    const clues = [{ digitIndex }, ...laterClues];
    expect(runToCompletion(reviewBullsGame(rules, secret, clues))).toEqual(
      reviewByBruteForce(rules, secret, clues),
    );
  };
  fc.assert(
    fc.property(
      codeArbitrary,
      fc.nat(3),
      fc.array(clueArbitrary, { minLength: 4, maxLength: 8 }),
      expectMatchingReviews,
    ),
    {
      seed: 94,
      numRuns: 12,
    },
  );
});
