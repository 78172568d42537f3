/**
 * Chooses the computer's guesses at the player's number. The strategy is deterministic, so the player's
 * answers determine the whole state of a game.
 */

import { runToCompletion } from '../../core/task.ts';
import type { RulesName } from '../scoring/rules.ts';
import { CODE_LENGTH, packScore, type Score, scoreGuess, WINNING_SCORE } from '../scoring/score.ts';
import { listAllCodes } from './all-codes.ts';
import { filterByScore } from './partition.ts';
import { getChildPath, getGuessAt, parseTree, ROOT_PATH, type StrategyTree } from './tree.ts';
import { TREES } from './trees.generated.ts';

/** The computer's state after a sequence of answers. */
type ComputerTurn = {
  /** The guesses that the player has answered, in the order of the answers. */
  guesses: string[];
  /** The number of secrets that are consistent with all the answers. */
  remainingCount: number;
} & ({ state: 'guessing'; guess: string } | { state: 'won' } | { state: 'contradiction' });

/** An answer that differs from the score of its guess against the player's number. */
interface WrongAnswer {
  /** The zero-based index of the answer. */
  turnIndex: number;
  guess: string;
  givenScore: Score;
  correctScore: Score;
}

/** The parsed strategy tree of each rule set, cached on first use. */
const treesByRules: Partial<Record<RulesName, StrategyTree>> = {};

/** Returns whether some guess and secret produce this score. Both rule sets allow the same 14 scores. */
export function isPossibleAnswer({ bulls, cows }: Score): boolean {
  const areCounts = [bulls, cows].every((count) => Number.isInteger(count) && count >= 0);
  // Three bulls and one cow is impossible: the fourth digit has no other index at which to match.
  return areCounts && bulls + cows <= CODE_LENGTH && !(bulls === CODE_LENGTH - 1 && cows === 1);
}

/**
 * Replays the game from the player's `answers` and returns the computer's state. Answers after a win or a
 * contradiction are ignored. An impossible score counts as a contradiction.
 */
export function getComputerTurn(rules: RulesName, answers: readonly Score[]): ComputerTurn {
  treesByRules[rules] ??= parseTree(TREES[rules]);
  const tree = treesByRules[rules];
  const guesses: string[] = [];
  let secrets = runToCompletion(listAllCodes(rules));
  let path = ROOT_PATH;

  for (const givenScore of answers) {
    const guess = getGuessAt(tree, path, secrets);
    const packedScore = packScore(givenScore);
    guesses.push(guess.text);
    secrets = isPossibleAnswer(givenScore) ? filterByScore(secrets, guess, packedScore) : [];
    if (secrets.length === 0) return { guesses, remainingCount: 0, state: 'contradiction' };
    if (packedScore === WINNING_SCORE) return { guesses, remainingCount: 1, state: 'won' };
    path = getChildPath(path, packedScore);
  }
  return {
    guesses,
    remainingCount: secrets.length,
    state: 'guessing',
    guess: getGuessAt(tree, path, secrets).text,
  };
}

/** Returns the `answers` that differ from the score of their guess against `secret`. */
export function findWrongAnswers(rules: RulesName, answers: readonly Score[], secret: string): WrongAnswer[] {
  return getComputerTurn(rules, answers)
    .guesses.map((guess, turnIndex) => ({
      turnIndex,
      guess,
      givenScore: answers[turnIndex],
      correctScore: scoreGuess(secret, guess),
    }))
    .filter(
      ({ givenScore, correctScore }) =>
        givenScore.bulls !== correctScore.bulls || givenScore.cows !== correctScore.cows,
    );
}
