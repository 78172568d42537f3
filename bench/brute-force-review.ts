/**
 * A brute-force review of a Bulls and Cows game, which scores every guess against every possible secret. It is the
 * speed reference in the `review` benchmark, and the oracle for `reviewBullsGame` there and in the tests.
 *
 * For a fair comparison, it uses the same packed scores as `reviewBullsGame`, and also reuses its last search for the
 * best guess while clues eliminate no secret.
 */
import type { RatedGuess } from '../src/bulls/review/best-guess.ts';
import type { Clue, Luck, ReviewRow } from '../src/bulls/review/review.ts';
import type { RulesName } from '../src/bulls/scoring/rules.ts';
import {
  type Code,
  computePackedScore,
  type PackedScore,
  scoreGuess,
  toCode,
  WINNING_SCORE,
} from '../src/bulls/scoring/score.ts';
import { listAllCodes } from '../src/bulls/strategy/all-codes.ts';
import { runToCompletion } from '../src/core/task.ts';

/** Returns the rows that `reviewBullsGame` must produce for `rules`, `secret` and `clues`. */
export function reviewByBruteForce(rules: RulesName, secret: string, clues: readonly Clue[]): ReviewRow[] {
  const guesses = runToCompletion(listAllCodes(rules));
  let secrets = guesses;
  let lastSearch: { secretCount: number; bestGuesses: RatedGuess[] } | undefined;

  return clues.map((clue) => {
    const secretsBefore = secrets;
    if ('digitIndex' in clue) {
      secrets = secretsBefore.filter(({ text }) => text[clue.digitIndex] === secret[clue.digitIndex]);
      return {
        countBefore: secretsBefore.length,
        countAfter: secrets.length,
        digitIndex: clue.digitIndex,
        digit: secret[clue.digitIndex],
      };
    }
    if (lastSearch?.secretCount !== secretsBefore.length)
      lastSearch = {
        secretCount: secretsBefore.length,
        bestGuesses: findBestGuesses(guesses, secretsBefore),
      };
    const guess = toCode(clue.guess);
    const actualScore = computePackedScore(toCode(secret), guess);
    secrets = secretsBefore.filter(
      (possibleSecret) => computePackedScore(possibleSecret, guess) === actualScore,
    );
    return {
      countBefore: secretsBefore.length,
      countAfter: secrets.length,
      ...computeLuck(secretsBefore, guess, actualScore),
      ...scoreGuess(secret, clue.guess),
      ...rateGuess(secretsBefore, guess),
      couldBeSecret: secretsBefore.some(({ text }) => text === clue.guess),
      best: lastSearch.bestGuesses.find((best) => best.guess === clue.guess) ?? lastSearch.bestGuesses[0],
    };
  });
}

/**
 * Returns the `guesses` that minimize the expected number of remaining `secrets`. If any of those guesses could be the
 * secret, returns only the ones that could.
 */
function findBestGuesses(guesses: readonly Code[], secrets: readonly Code[]): RatedGuess[] {
  const ratedGuesses = guesses.map((guess) => rateGuess(secrets, guess));
  const minRemaining = ratedGuesses.reduce(
    (min, { expectedRemaining }) => Math.min(min, expectedRemaining),
    secrets.length,
  );
  const bestGuesses = ratedGuesses.filter(({ expectedRemaining }) => expectedRemaining === minRemaining);
  const secretTexts = new Set(secrets.map(({ text }) => text));
  const possibleWinners = bestGuesses.filter(({ guess }) => secretTexts.has(guess));
  return possibleWinners.length > 0 ? possibleWinners : bestGuesses;
}

/**
 * Returns the fractions of `secrets` for which `guess` would leave at most, and at least, as many possible secrets as
 * `actualScore` does.
 */
function computeLuck(secrets: readonly Code[], guess: Code, actualScore: PackedScore): Luck {
  const scores = secrets.map((secret) => computePackedScore(secret, guess));
  const remainingByScore = Array(WINNING_SCORE + 1).fill(0);
  for (const score of scores) if (score !== WINNING_SCORE) remainingByScore[score]++;
  return {
    probabilityAsGood:
      scores.filter((score) => remainingByScore[score] <= remainingByScore[actualScore]).length /
      secrets.length,
    probabilityAsBad:
      scores.filter((score) => remainingByScore[score] >= remainingByScore[actualScore]).length /
      secrets.length,
  };
}

/** The number of secrets with each score. `rateGuess` reuses this array to avoid allocation, and leaves it zeroed. */
const partitionSizes = new Int32Array(WINNING_SCORE + 1);

/** Returns `guess` with the expected number of `secrets` that remain possible after it is scored. */
function rateGuess(secrets: readonly Code[], guess: Code): RatedGuess {
  for (let index = 0; index < secrets.length; index++)
    partitionSizes[computePackedScore(secrets[index], guess)]++;
  let sumOfSquares = 0;
  for (let score = 0; score <= WINNING_SCORE; score++) {
    sumOfSquares += partitionSizes[score] ** 2;
    partitionSizes[score] = 0;
  }
  return { guess: guess.text, expectedRemaining: sumOfSquares / secrets.length };
}
