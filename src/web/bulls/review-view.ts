/**
 * The view model of a Bulls and Cows review: a verdict on each clue, and the statistics behind the verdicts.
 */

import type { GuessRow, ReviewRow } from '../../bulls/review/review.ts';
import { formatCount, formatList, formatNumber } from '../../core/english.ts';
import { listScoreIcons, type ScoreIcon } from './score-icons.ts';

/** The assessment of one guess or one use of `help`. A text that does not apply is empty. */
interface VerdictView {
  clueLabel: string;
  icons: ScoreIcon[];
  ratingText: string;
  adviceText: string;
  luckText: string;
}

/** The view model of `views/bulls/review.ejs`. */
export interface ReviewView {
  summary: string;
  verdicts: VerdictView[];
  chart: { label: string; bars: { label: string; count: string; percent: number }[] };
  /** For each guess, the formatted numbers of possible secrets, and the best alternative guess. */
  statistics: {
    guess: string;
    countBefore: string;
    countAfter: string;
    expectedRemaining: string;
    bestGuess: string;
  }[];
}

/** A guess is rated `good` if its `expectedRemaining` is at most this multiple of the best guess's. */
const MAX_GOOD_GUESS_RATIO = 1.25;

/** A score is lucky (or unlucky) if a score at least as good (or as bad) has at most this probability. */
const MAX_LUCK_PROBABILITY = 1 / 4;

const RATING_LABELS = {
  best: 'As good as any.',
  good: 'A good guess.',
  weak: 'There was a better guess:',
  wasted: 'Wasted:',
};

type GuessRating = keyof typeof RATING_LABELS;

/** Builds the view of a review. `rows` must not be empty. */
export function buildReviewView(rows: ReviewRow[]): ReviewView {
  const guessRows = rows.filter((row) => 'guess' in row);
  const secretCounts = [rows[0].countBefore, ...rows.map(({ countAfter }) => countAfter)];
  return {
    summary: summarizeGuesses(guessRows),
    verdicts: rows.map(buildVerdictView),
    chart: {
      label: `The possible secrets fell from ${secretCounts.map((count) => formatNumber(count)).join(' to ')}.`,
      // The scale is logarithmic, because each clue reduces the number of possible secrets by a factor.
      bars: secretCounts.map((count, index) => ({
        label: index ? getClueLabel(rows[index - 1]) : 'Start',
        count: formatNumber(count),
        percent: Math.round(2 + (78 * Math.log(count)) / Math.log(secretCounts[0])),
      })),
    },
    statistics: guessRows.map((row) => ({
      guess: row.guess,
      countBefore: formatNumber(row.countBefore),
      countAfter: formatNumber(row.countAfter),
      expectedRemaining: formatNumber(row.expectedRemaining, 1),
      bestGuess: `${row.best.guess}: ${formatNumber(row.best.expectedRemaining, 1)}`,
    })),
  };
}

const getClueLabel = (row: ReviewRow) => ('guess' in row ? row.guess : 'help');

function buildVerdictView(row: ReviewRow): VerdictView {
  const clueLabel = getClueLabel(row);
  if (!('guess' in row))
    return {
      clueLabel,
      icons: [],
      ratingText: '',
      adviceText: `Showed that digit ${row.digitIndex + 1} is ${row.digit}.`,
      luckText: '',
    };
  const rating = rateGuess(row);
  return {
    clueLabel,
    icons: listScoreIcons(row),
    ratingText: row.countBefore === 1 && row.couldBeSecret ? 'The only number left.' : RATING_LABELS[rating],
    adviceText: formatAdvice(row, rating),
    luckText: describeLuck(row),
  };
}

/** Rates `guess` against `best`. A guess that eliminates no secret is `wasted`. */
function rateGuess({ guess, countBefore, countAfter, expectedRemaining, best }: GuessRow): GuessRating {
  if (best.guess === guess) return 'best';
  if (countAfter === countBefore) return 'wasted';
  // A guess that ties with `best` on `expectedRemaining` lost the tie because it could not be the secret: it
  // is `weak`.
  return expectedRemaining > best.expectedRemaining &&
    expectedRemaining <= best.expectedRemaining * MAX_GOOD_GUESS_RATIO
    ? 'good'
    : 'weak';
}

/**
 * Returns the text that completes the label of a `wasted` or `weak` rating, or the empty string for other
 * ratings.
 */
function formatAdvice({ countBefore, expectedRemaining, best }: GuessRow, rating: GuessRating): string {
  if (rating === 'wasted')
    return countBefore === 1 ? 'only one number was left.' : 'its answer was already certain.';
  if (rating !== 'weak') return '';
  return expectedRemaining === best.expectedRemaining
    ? `one that can win, such as ${best.guess}.`
    : `${best.guess}.`;
}

const hasLuckyScore = (row: GuessRow) => row.probabilityAsGood <= MAX_LUCK_PROBABILITY;
const hasUnluckyScore = (row: GuessRow) => row.probabilityAsBad <= MAX_LUCK_PROBABILITY;

/**
 * Returns a sentence with the odds of the score in `row`, or the empty string if it was neither lucky nor
 * unlucky.
 */
function describeLuck(row: GuessRow): string {
  const formatOdds = (probability: number) => `1 in ${formatNumber(1 / probability)}`;
  if (hasLuckyScore(row)) return `Lucky: it goes this well ${formatOdds(row.probabilityAsGood)} times.`;
  return hasUnluckyScore(row) ? `Unlucky: it goes this badly ${formatOdds(row.probabilityAsBad)} times.` : '';
}

/** Returns a sentence such as `4 of 6 guesses well chosen, with 1 lucky answer.` */
function summarizeGuesses(rows: GuessRow[]): string {
  if (!rows.length) return 'No guess was made.';
  const wellChosenCount = rows.filter((row) => ['best', 'good'].includes(rateGuess(row))).length;
  const luckPhrases = Object.entries({ lucky: hasLuckyScore, unlucky: hasUnluckyScore }).flatMap(
    ([adjective, predicate]) => {
      const count = rows.filter(predicate).length;
      return count ? [formatCount(count, `${adjective} answer`)] : [];
    },
  );
  const skillPhrase = `${wellChosenCount} of ${formatCount(rows.length, 'guess', 'guesses')} well chosen`;
  return `${skillPhrase}, with ${formatList(luckPhrases) || 'no great luck either way'}.`;
}
