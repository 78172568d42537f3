/**
 * A branch-and-bound search, limited to the best-ranked guesses, for the plan with the lowest total guess
 * count.
 */

import { type Code, type PackedScore, WINNING_SCORE } from '../../src/bulls/scoring/score.ts';
import { partitionSecrets } from '../../src/bulls/strategy/partition.ts';
import { listDistinctGuesses } from '../../src/bulls/strategy/symmetry.ts';
import { getChildPath, ROOT_PATH, type StrategyTree } from '../../src/bulls/strategy/tree.ts';
import { runToCompletion } from '../../src/core/task.ts';
import {
  type GuessOption,
  getMinimumTotal,
  getTypicalTotal,
  rankByLookahead,
  rankByPartSizes,
} from './estimate.ts';

/** A complete strategy for a position (a set of possible secrets). */
interface Plan {
  /** The number of guesses needed to find each secret, summed over the secrets. */
  total: number;
  guess: Code;
  /**
   * The plan to follow after each non-winning score. Empty for one or two secrets, which are guessed in
   * order.
   */
  subplans: ReadonlyMap<PackedScore, Plan>;
}

/** The number of guesses searched at each turn. The array's length limits a game to seven guesses. */
const SEARCH_WIDTHS = [1, 8, 24, 16, 8, 8, 1];

/**
 * The maximum secret count of a small position. A small position first tries its possible secrets as guesses,
 * because one of them is often optimal.
 */
const MAX_SMALL_POSITION_SIZE = 20;

/** The number of possible secrets that a small position first tries as guesses. */
const SECRET_GUESS_WIDTH = 2;

/** The number of guesses, per possible secret, that a large position ranks by lookahead. */
const LOOKAHEADS_PER_SECRET = 5;
/** The maximum number of guesses that a position ranks by lookahead. */
const MAX_LOOKAHEADS = 500;

/**
 * The pruning margin: the unplanned parts together are assumed not to beat their typical totals by more than
 * this factor times the square root of their secret count.
 */
const PRUNING_MARGIN = 5;

/**
 * Searches positions under one rule set. Plans are memoized, because many guess sequences lead to the same
 * position.
 */
export class StrategySearch {
  readonly #guesses: readonly Code[];
  readonly #planCache = new Map<string, Plan | undefined>();

  /**
   * Creates a search over `guesses`, which must be all the codes that the rule set allows, in ascending
   * order.
   */
  constructor(guesses: readonly Code[]) {
    this.#guesses = guesses;
  }

  /**
   * Returns the best plan found for `secrets` from the zero-based `turn`, or undefined if no plan was found
   * that ends within seven guesses.
   */
  findPlan(secrets: readonly Code[], turn: number): Plan | undefined {
    if (turn + Math.min(secrets.length, 2) > SEARCH_WIDTHS.length) return undefined;
    if (secrets.length <= 2)
      return { total: getMinimumTotal(secrets.length), guess: secrets[0], subplans: new Map() };
    const key = String.fromCharCode(turn, ...secrets.map(({ text }) => Number(text)));
    if (!this.#planCache.has(key)) this.#planCache.set(key, this.#searchPosition(secrets, turn));
    return this.#planCache.get(key);
  }

  /** Evaluates the selected guesses for a position that is not yet memoized, and returns the best plan. */
  #searchPosition(secrets: readonly Code[], turn: number): Plan | undefined {
    let bestPlan: Plan | undefined;
    const evaluateOptions = (options: GuessOption[]) => {
      for (const option of options)
        bestPlan = this.#planGuess(option, secrets, turn, bestPlan?.total) ?? bestPlan;
    };
    if (secrets.length <= MAX_SMALL_POSITION_SIZE)
      evaluateOptions(rankByPartSizes(secrets, secrets, SECRET_GUESS_WIDTH));
    // A guess that cannot be the secret costs at least two guesses per secret, so it cannot beat a total that
    // low.
    if (!bestPlan || bestPlan.total > 2 * secrets.length) evaluateOptions(this.#selectGuesses(secrets, turn));
    return bestPlan;
  }

  /** Returns the best-ranked guesses for `secrets`, at most `SEARCH_WIDTHS[turn]` of them. */
  #selectGuesses(secrets: readonly Code[], turn: number): GuessOption[] {
    const guesses = runToCompletion(listDistinctGuesses(this.#guesses, secrets));
    if (secrets.length <= MAX_SMALL_POSITION_SIZE || turn === 0)
      return rankByPartSizes(secrets, guesses, SEARCH_WIDTHS[turn]);
    const lookaheadCount = Math.min(LOOKAHEADS_PER_SECRET * secrets.length, MAX_LOOKAHEADS);
    return rankByLookahead(secrets, rankByPartSizes(secrets, guesses, lookaheadCount)).slice(
      0,
      SEARCH_WIDTHS[turn],
    );
  }

  /**
   * Returns the plan that starts with `guess`, or undefined if the guess is pruned or its total is not below
   * `totalToBeat`.
   */
  #planGuess(
    { guess, estimate }: GuessOption,
    secrets: readonly Code[],
    turn: number,
    totalToBeat = Infinity,
  ) {
    // The largest parts contribute most of the estimate's error, so planning them first prunes a poor guess
    // soonest.
    const parts = [...partitionSecrets(secrets, guess)]
      .filter(([packedScore]) => packedScore !== WINNING_SCORE)
      .sort(([, a], [, b]) => b.length - a.length);
    if (parts[0][1].length === secrets.length) return undefined;

    const subplans = new Map<PackedScore, Plan>();
    // `lowerBound` and `estimatedTotal` converge to the exact total as each part's plan replaces its assumed
    // total.
    let lowerBound = parts.reduce((sum, [, part]) => sum + getMinimumTotal(part.length), secrets.length);
    let estimatedTotal = estimate;
    let unplannedCount = secrets.length;
    for (const [packedScore, part] of parts) {
      if (Math.max(lowerBound, estimatedTotal - PRUNING_MARGIN * Math.sqrt(unplannedCount)) >= totalToBeat)
        return undefined;
      const plan = this.findPlan(part, turn + 1);
      if (!plan) return undefined;
      subplans.set(packedScore, plan);
      lowerBound += plan.total - getMinimumTotal(part.length);
      estimatedTotal += plan.total - getTypicalTotal(part.length);
      unplannedCount -= part.length;
    }
    return lowerBound < totalToBeat ? { total: lowerBound, guess, subplans } : undefined;
  }
}

/**
 * Converts `plan` to a strategy tree rooted at `path`, omitting each position whose guess is the lowest
 * possible secret.
 */
export function toTree(plan: Plan, secrets: readonly Code[], path = ROOT_PATH): StrategyTree {
  const tree = new Map(plan.guess === secrets[0] ? [] : [[path, plan.guess.text]]);
  for (const [packedScore, part] of partitionSecrets(secrets, plan.guess)) {
    const subplan = plan.subplans.get(packedScore);
    if (subplan)
      for (const entry of toTree(subplan, part, getChildPath(path, packedScore))) tree.set(...entry);
  }
  return tree;
}
