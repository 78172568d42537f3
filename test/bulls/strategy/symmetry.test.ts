import { expect, test } from 'vitest';
import { computePackedScore, toCode, WINNING_SCORE } from '../../../src/bulls/scoring/score.ts';
import { listAllCodes } from '../../../src/bulls/strategy/all-codes.ts';
import { filterByScore, partitionSecrets } from '../../../src/bulls/strategy/partition.ts';
import { listDistinctGuesses } from '../../../src/bulls/strategy/symmetry.ts';
import { runToCompletion } from '../../../src/core/task.ts';

test.each([
  ['standard', ['0000', '0001', '0011', '0012', '0123']],
  ['traditional', ['0123']],
])('keeps one first guess per pattern of repeated digits under the %s rules', (rules, expected) => {
  const codes = runToCompletion(listAllCodes(rules));
  expect(runToCompletion(listDistinctGuesses(codes, codes)).map(({ text }) => text)).toEqual(expected);
});

test.each([
  ['standard', '7725', ['2375']],
  ['standard', '1100', ['0011']],
  ['standard', '9081', ['0123', '4567']],
  ['standard', '3456', ['1122', '3344', '5566']],
  ['traditional', '1032', ['0123']],
  ['traditional', '5187', ['0123', '1456']],
])(
  'keeps a guess for every distribution of part sizes under the %s rules with secret %s after %j',
  (rules, secret, playedGuesses) => {
    const codes = runToCompletion(listAllCodes(rules));
    const secrets = playedGuesses
      .map(toCode)
      .reduce(
        (remaining, guess) => filterByScore(remaining, guess, computePackedScore(toCode(secret), guess)),
        codes,
      );
    const collectPartitions = (guesses) =>
      new Set(
        guesses.map((guess) => {
          const parts = partitionSecrets(secrets, guess);
          return Array.from(
            { length: WINNING_SCORE + 1 },
            (_, packedScore) => parts.get(packedScore)?.length,
          ).join();
        }),
      );
    const distinct = runToCompletion(listDistinctGuesses(codes, secrets));
    expect(distinct.length).toBeLessThan(codes.length);
    expect(collectPartitions(distinct)).toEqual(collectPartitions(codes));
  },
);

test('does not treat two digits as swappable merely because their counts match at every index', () => {
  // Swapping the digits 0 and 1 would map 0022 to 1122, which is not in `secrets`.
  const secrets = ['0022', '1133', '2244', '2255'].map(toCode);
  const distinct = runToCompletion(
    listDistinctGuesses(runToCompletion(listAllCodes('standard')), secrets),
  ).map(({ text }) => text);
  expect(distinct).toEqual(expect.arrayContaining(['0000', '1111']));
});
