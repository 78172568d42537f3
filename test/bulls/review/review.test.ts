import { describe, expect, test } from 'vitest';
import { reviewByBruteForce } from '../../../bench/brute-force-review.ts';
import { reviewBullsGame } from '../../../src/bulls/review/review.ts';
import { runToCompletion } from '../../../src/core/task.ts';

const parseGuesses = (text) => text.split(' ').map((guess) => ({ guess }));
const SEVEN_GUESSES = parseGuesses('2375 8946 1055 2253 7375 2775 7725');

describe('reviewBullsGame for a game won in seven guesses', () => {
  const rows = runToCompletion(reviewBullsGame('standard', '7725', SEVEN_GUESSES));

  test('reports the number of possible secrets before and after each guess', () => {
    expect(rows.map(({ countBefore }) => countBefore)).toEqual([10_000, 276, 132, 18, 5, 1, 1]);
    expect(rows.map(({ countAfter }) => countAfter)).toEqual([276, 132, 18, 5, 1, 1, 1]);
  });

  test('reports the only possible secret as the best guess when the player guessed another number', () => {
    expect(rows[5]).toEqual({
      countBefore: 1,
      countAfter: 1,
      guess: '2775',
      bulls: 2,
      cows: 2,
      couldBeSecret: false,
      expectedRemaining: 1,
      probabilityAsGood: 1,
      probabilityAsBad: 1,
      best: { guess: '7725', expectedRemaining: 1 },
    });
  });

  test("reports the player's guess as the best when no guess is better", () => {
    expect(rows[0].best).toEqual({ guess: '2375', expectedRemaining: rows[0].expectedRemaining });
  });
});

describe('reviewBullsGame', () => {
  test('computes the expected remaining secrets as the mean size of the part that holds the secret', () => {
    const partSizes = [360, 1440, 1260, 264, 9, 480, 720, 216, 8, 180, 72, 6, 24, 1];
    const [row] = runToCompletion(reviewBullsGame('traditional', '4567', parseGuesses('0123')));
    expect(row.expectedRemaining).toBe(partSizes.reduce((sum, size) => sum + size * size, 0) / 5040);
  });

  test('narrows the possible secrets by each digit that help reveals', () => {
    const rows = runToCompletion(
      reviewBullsGame('standard', '0347', [{ digitIndex: 2 }, { digitIndex: 0 }, { guess: '1347' }]),
    );
    expect(rows).toMatchObject([
      { digitIndex: 2, digit: '4', countBefore: 10_000, countAfter: 1000 },
      { digitIndex: 0, digit: '0', countBefore: 1000, countAfter: 100 },
      { countBefore: 100, countAfter: 1, couldBeSecret: false },
    ]);
  });

  test('returns no rows for a game without clues', () => {
    expect(runToCompletion(reviewBullsGame('standard', '0347', []))).toEqual([]);
  });

  test('returns one row per guess when the same guess is repeated 500 times', () => {
    const rows = runToCompletion(reviewBullsGame('standard', '1234', Array(500).fill({ guess: '0000' })));
    expect(rows).toHaveLength(500);
    expect(rows[499]).toMatchObject({
      countBefore: 9 ** 4,
      countAfter: 9 ** 4,
      expectedRemaining: 9 ** 4,
      couldBeSecret: false,
    });
    expect(rows[499].best.guess).toBe('1234');
  });

  test('matches the brute-force review for a game that starts with two revealed digits', () => {
    const clues = [{ digitIndex: 0 }, { digitIndex: 2 }, ...parseGuesses('1234 5678 9043 0347')];
    expect(runToCompletion(reviewBullsGame('standard', '0347', clues))).toEqual(
      reviewByBruteForce('standard', '0347', clues),
    );
  });

  test('returns the same rows when several review tasks are interleaved', () => {
    const games = [
      ['standard', '7725', SEVEN_GUESSES],
      ['standard', '0347', parseGuesses('1234 5678 9043 0642')],
      ['traditional', '9047', parseGuesses('0123 4567 8901')],
    ];
    const tasks = games.map((game) => reviewBullsGame(...game));
    let steps = tasks.map((task) => task.next());
    while (steps.some(({ done }) => !done))
      steps = steps.map((step, index) => (step.done ? step : tasks[index].next()));
    expect(steps.map(({ value }) => value)).toEqual(
      games.map((game) => runToCompletion(reviewBullsGame(...game))),
    );
  });
});
