import { findForbiddenRepeat, type RulesName } from '../scoring/rules.ts';
import type { Score } from '../scoring/score.ts';
import { findWrongAnswers, getComputerTurn, isPossibleAnswer } from '../strategy/computer.ts';
import { isGuess, normalizeLine } from './interpreter.ts';

/**
 * The state of a game in which the computer guesses. The computer's strategy is deterministic, so its guesses
 * are recomputed from `answers` instead of being stored.
 */
export interface ComputerGame {
  rules: RulesName;
  answers: Score[];
  /** The player's number, which the player may reveal once the answers contradict each other. */
  secret?: string;
  /** Set if the player ended the game with New game before the computer had won. */
  isEnded?: true;
}

/** The reason for which a move was rejected. */
export type ComputerMoveError =
  | {
      kind:
        | 'score-missing'
        | 'no-guess-to-answer'
        | 'no-answer-to-undo'
        | 'no-answer-to-correct'
        | 'invalid-secret';
    }
  | ({ kind: 'impossible-score' } & Score)
  | { kind: 'repeat-in-secret'; digit: string; secret: string };

/** The game after a move, or the reason for which the move was rejected. */
export type ComputerMoveResult = { game: ComputerGame } | { error: ComputerMoveError };

/**
 * Records `givenScore` as the answer to the computer's current guess. Returns an error if no guess is pending
 * or the score is impossible.
 */
export function answerGuess({ rules, answers }: ComputerGame, givenScore: Score): ComputerMoveResult {
  if (getComputerTurn(rules, answers).state !== 'guessing') return { error: { kind: 'no-guess-to-answer' } };
  return isPossibleAnswer(givenScore)
    ? { game: { rules, answers: [...answers, givenScore] } }
    : { error: { kind: 'impossible-score', ...givenScore } };
}

/** Removes the player's last answer. Returns an error if there are no answers. */
export const undoAnswer = ({ rules, answers }: ComputerGame): ComputerMoveResult =>
  answers.length
    ? { game: { rules, answers: answers.slice(0, -1) } }
    : { error: { kind: 'no-answer-to-undo' } };

/**
 * Stores the player's number, parsed from `input`, so that the wrong answers can be identified. Returns an
 * error if the number is not valid under the game's rules.
 */
export function revealSecret(game: ComputerGame, input: string): ComputerMoveResult {
  const secret = normalizeLine(input);
  if (!isGuess(secret)) return { error: { kind: 'invalid-secret' } };
  const digit = findForbiddenRepeat(game.rules, secret);
  return digit ? { error: { kind: 'repeat-in-secret', digit, secret } } : { game: { ...game, secret } };
}

/**
 * Replaces the first wrong answer with the correct score, and drops the later answers because their guesses
 * were based on the wrong answer. `input` is the player's number, by default the number revealed earlier.
 */
export function correctFirstWrongAnswer(game: ComputerGame, input = game.secret ?? ''): ComputerMoveResult {
  const revealResult = revealSecret(game, input);
  if ('error' in revealResult) return revealResult;
  const { rules, answers } = game;
  const [firstWrong] = findWrongAnswers(rules, answers, normalizeLine(input));
  return firstWrong
    ? { game: { rules, answers: [...answers.slice(0, firstWrong.turnIndex), firstWrong.correctScore] } }
    : { error: { kind: 'no-answer-to-correct' } };
}
