/** Plays the Bulls and Cows variant in which the computer guesses, without a server. */
import { scoreGuess } from '../../src/bulls/scoring/score.ts';
import { listAllCodes } from '../../src/bulls/strategy/all-codes.ts';
import { getComputerTurn } from '../../src/bulls/strategy/computer.ts';
import { runToCompletion } from '../../src/core/task.ts';

/** Returns every secret that `rules` allow, as strings. */
export const listAllSecrets = (rules) => runToCompletion(listAllCodes(rules)).map(({ text }) => text);

/** Far more guesses than the strategy needs. The limit stops a defective strategy from looping forever. */
const MAX_GUESS_COUNT = 20;

/** The computer's turns by rules and scores. Thousands of games share their first turns, so each is computed once. */
const turnCache = new Map();

/**
 * Scores the computer's guesses against `secret` until the game ends or reaches `MAX_GUESS_COUNT`. Returns the last
 * turn, with the scores in `answers`.
 */
export function playComputerGame(rules, secret) {
  const answers = [];
  for (;;) {
    const key = JSON.stringify([rules, answers]);
    const turn = turnCache.getOrInsertComputed(key, () => getComputerTurn(rules, answers));
    if (turn.state !== 'guessing' || answers.length === MAX_GUESS_COUNT) return { answers, ...turn };
    answers.push(scoreGuess(secret, turn.guess));
  }
}
