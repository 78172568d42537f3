/**
 * Times the review of a Bulls and Cows game against the brute-force review, and asserts that their rows are equal.
 *
 *     node bench/review.ts
 */
import assert from 'node:assert/strict';
import { MAX_GUESSES } from '../src/bulls/game/state.ts';
import { type Clue, type ReviewRow, reviewBullsGame } from '../src/bulls/review/review.ts';
import { RULES_NAMES, type RulesName } from '../src/bulls/scoring/rules.ts';
import { type Code, computePackedScore } from '../src/bulls/scoring/score.ts';
import { listAllCodes } from '../src/bulls/strategy/all-codes.ts';
import { filterByScore } from '../src/bulls/strategy/partition.ts';
import { createSeededRandom, pickRandom } from '../src/core/random.ts';
import { runToCompletion } from '../src/core/task.ts';
import { reviewByBruteForce } from './brute-force-review.ts';
import {
  computeMean,
  computePercentile,
  formatTime,
  printTable,
  runInterleavedRounds,
  timeCall,
  timeTask,
} from './timing.ts';

const ROUND_COUNT = 2;
const TYPICAL_GAME_COUNT = 20;
const WORST_CASE_GAME_COUNT = 5;

/** The number of guesses that `pickWorstCaseGuess` samples to find one that eliminates few secrets. */
const WORST_CASE_SAMPLE_SIZE = 1000;

/** The arguments of `reviewBullsGame` for one game. */
type ReviewInput = [rules: RulesName, secret: string, clues: Clue[]];

const random = createSeededRandom('review');
const toClues = (guesses: string[]) => guesses.map((guess) => ({ guess }));

/** Returns the review of `game`, and appends the duration of each slice of the task to `sliceTimesMs`. */
function runTimedReview(game: ReviewInput, sliceTimesMs: number[]): ReviewRow[] {
  return timeTask(reviewBullsGame(...game), sliceTimesMs).result;
}

/** Picks the next of `guesses`, given the `secrets` that are still possible and the actual `secret`. */
type GuessStrategy = (secrets: readonly Code[], guesses: readonly Code[], secret: Code) => Code;

/** Picks a possible secret two times in three, and otherwise any allowed guess. */
const pickTypicalGuess: GuessStrategy = (secrets, guesses) =>
  pickRandom(random(3) === 0 ? guesses : secrets, random);

/** Picks a guess that eliminates few secrets, so that the review must search many secrets again on every turn. */
const pickWorstCaseGuess: GuessStrategy = (secrets, guesses, secret) => {
  const countRemaining = (guess: Code) =>
    filterByScore(secrets, guess, computePackedScore(secret, guess)).length;
  const choices = Array.from({ length: WORST_CASE_SAMPLE_SIZE }, () => pickRandom(guesses, random))
    .map((guess) => ({ guess, remainingCount: countRemaining(guess) }))
    .filter((choice) => choice.remainingCount < secrets.length);
  return choices.sort((a, b) => b.remainingCount - a.remainingCount)[0]?.guess ?? secret;
};

/** Plays `gameCount` games under `rules`, each with a random secret and with guesses from `pickGuess`. */
function playGames(rules: RulesName, pickGuess: GuessStrategy, gameCount: number): ReviewInput[] {
  const guesses = runToCompletion(listAllCodes(rules));
  return Array.from({ length: gameCount }, () => {
    const secret = pickRandom(guesses, random);
    const playedGuesses: string[] = [];
    let secrets = guesses;
    while (playedGuesses.at(-1) !== secret.text && playedGuesses.length < MAX_GUESSES) {
      const guess = pickGuess(secrets, guesses, secret);
      playedGuesses.push(guess.text);
      secrets = filterByScore(secrets, guess, computePackedScore(secret, guess));
    }
    return [rules, secret.text, toClues(playedGuesses)];
  });
}

/** Creates a game that repeats `guess`, which should leave many secrets possible, `MAX_GUESSES` times. */
function createRepeatedGuessGame(rules: RulesName, secret: string, guess: string): ReviewInput {
  return [rules, secret, toClues(Array(MAX_GUESSES).fill(guess))];
}

/** Times both reviews on `games`, asserts that their results are equal, and returns a table row named `label`. */
function compareReviews(label: string, games: ReviewInput[]) {
  const sliceTimesMs: number[] = [];
  const rows = { ours: [] as ReviewRow[][], bruteForce: [] as ReviewRow[][] };
  const createRunner = (name: keyof typeof rows, reviewGame: (game: ReviewInput) => ReviewRow[]) => () => {
    const runs = games.map((game) => timeCall(() => reviewGame(game)));
    rows[name] = runs.map(({ result }) => result);
    return runs.map(({ elapsedMs }) => elapsedMs);
  };
  const { ours, bruteForce } = runInterleavedRounds(ROUND_COUNT, {
    ours: createRunner('ours', (game) => runTimedReview(game, sliceTimesMs)),
    bruteForce: createRunner('bruteForce', (game) => reviewByBruteForce(...game)),
  });
  assert.deepEqual(rows.ours, rows.bruteForce);
  return {
    games: label,
    count: games.length,
    guesses: computeMean(games.map(([, , clues]) => clues.length)).toFixed(1),
    mean: formatTime(computeMean(ours)),
    p99: formatTime(computePercentile(ours, 99)),
    'brute-force mean': formatTime(computeMean(bruteForce)),
    speedup: `${(computeMean(bruteForce) / computeMean(ours)).toFixed(1)}×`,
    'slice p99': formatTime(computePercentile(sliceTimesMs, 99)),
    'longest slice': formatTime(computePercentile(sliceTimesMs, 100)),
  };
}

// Time one review before the JIT compiler has warmed up, like the first review after a server starts.
const coldSliceTimesMs: number[] = [];
const firstGame: ReviewInput = [
  'standard',
  '7725',
  toClues(['2375', '8946', '1055', '2253', '7375', '2775', '7725']),
];
const coldRun = timeCall(() => runTimedReview(firstGame, coldSliceTimesMs));
assert.deepEqual(coldRun.result, reviewByBruteForce(...firstGame));
console.log(
  `The first review took ${formatTime(coldRun.elapsedMs)}. Its longest slice was ${formatTime(computePercentile(coldSliceTimesMs, 100))}.\n`,
);

printTable([
  ...RULES_NAMES.map((rules) =>
    compareReviews(`typical, ${rules}`, playGames(rules, pickTypicalGuess, TYPICAL_GAME_COUNT)),
  ),
  compareReviews('repeated guess, standard', [createRepeatedGuessGame('standard', '1234', '0000')]),
  compareReviews('repeated guess, traditional', [createRepeatedGuessGame('traditional', '1456', '0123')]),
  ...RULES_NAMES.map((rules) =>
    compareReviews(`worst case, ${rules}`, playGames(rules, pickWorstCaseGuess, WORST_CASE_GAME_COUNT)),
  ),
]);
