/**
 * Interprets a Bulls and Cows player's input lines: guesses, commands and names. The site and the terminal
 * game both use this module.
 */

import { normalizeDigits } from '../../core/digits.ts';
import type { GamePolicy } from '../../core/game-modes.ts';
import { pickRandom, type Random } from '../../core/random.ts';
import { findForbiddenRepeat } from '../scoring/rules.ts';
import { scoreGuess } from '../scoring/score.ts';
import { type BullsGame, formatRevealedDigits } from './game.ts';
import type { BullsMessage } from './messages.ts';
import {
  insertResult,
  parseName,
  qualifiesForScoreboard,
  type Scoreboard,
  type ScoreboardResult,
} from './scoreboard.ts';

/** The inputs, other than the game, that the interpreter needs to process a line. */
export interface InterpreterContext {
  random: Random;
  now: number;
  policy: GamePolicy;
  /**
   * All the scoreboards that a win may enter. The first is printed, unless a result qualifies only for a
   * later scoreboard.
   */
  scoreboards: readonly Scoreboard[];
}

/** The updated game and the reply messages for one input line. */
export interface LineResult {
  game: BullsGame;
  reply: BullsMessage[];
  /** A named win that the caller must save to its scoreboards. */
  result?: ScoreboardResult;
}

const createScoreboardMessage = (results: Scoreboard): BullsMessage => ({ kind: 'scoreboard', results });

/** The handler of each command, keyed by the word that the player types. */
const COMMAND_HANDLERS = {
  help(game, { random, policy }) {
    if (!policy.allowsHelp) return { game, reply: [{ kind: 'no-help' }] };
    const hiddenIndexes = [0, 1, 2, 3].filter((digitIndex) => !game.revealedIndexes.includes(digitIndex));
    const digitIndex = hiddenIndexes.length ? pickRandom(hiddenIndexes, random) : undefined;
    const helpedGame =
      digitIndex === undefined ? game : { ...game, revealedIndexes: [...game.revealedIndexes, digitIndex] };
    return {
      game: helpedGame,
      reply: [{ kind: 'reveal', digits: formatRevealedDigits(helpedGame), digitIndex }],
    };
  },
  top: (game, { scoreboards }) => ({ game, reply: [createScoreboardMessage(scoreboards[0])] }),
  restart: (game, { policy }) =>
    policy.allowsNewGame
      ? { game: { ...game, status: 'restarted' }, reply: [] }
      : { game, reply: [{ kind: 'no-restart' }] },
  exit: (game) => ({ game: { ...game, status: 'exited' }, reply: [{ kind: 'goodbye' }] }),
} satisfies Record<string, (game: BullsGame, context: InterpreterContext) => LineResult>;

/** The name of a Bulls and Cows command. */
type Command = keyof typeof COMMAND_HANDLERS;

/** The names of all Bulls and Cows commands. */
export const COMMAND_NAMES = Object.keys(COMMAND_HANDLERS) as Command[];

/** Trims `line`, lowercases it and converts the digits of other scripts to ASCII. */
export const normalizeLine = (line: string): string => normalizeDigits(line.trim().toLowerCase());

/** Returns whether `line` is exactly four digits after normalization. */
export const isGuess = (line: string): boolean => /^\d{4}$/.test(normalizeLine(line));

/** Processes `line` as a guess or a command in `game`, which must be in progress. */
export function enterLine(game: BullsGame, line: string, context: InterpreterContext): LineResult {
  const text = normalizeLine(line);
  if (isGuess(text)) return enterGuess(game, text, context);
  const command = COMMAND_NAMES.find((name) => name === text);
  return command ? COMMAND_HANDLERS[command](game, context) : { game, reply: [{ kind: 'incorrect' }] };
}

/** Scores `guess`. A win without cheats that qualifies for a scoreboard sets the status to `naming`. */
function enterGuess(
  game: BullsGame,
  guess: string,
  { scoreboards, now, policy }: InterpreterContext,
): LineResult {
  const repeatedDigit = findForbiddenRepeat(game.rules, guess);
  if (repeatedDigit) return { game, reply: [{ kind: 'repeat', digit: repeatedDigit }] };

  const attempts = game.attempts + 1;
  if (guess !== game.secret) {
    return {
      game: { ...game, attempts },
      reply: [{ kind: 'score', guess, ...scoreGuess(game.secret, guess) }],
    };
  }

  const cheats = game.revealedIndexes.length;
  const wonGame: BullsGame = { ...game, attempts, status: 'won', wonAt: now };
  const winMessage: BullsMessage = { kind: 'win', guess, attempts, cheats };
  if (!policy.isScoreboardEligible) return { game: wonGame, reply: [winMessage] };
  if (cheats)
    return {
      game: wonGame,
      reply: [winMessage, { kind: 'barred' }, createScoreboardMessage(scoreboards[0])],
    };
  return scoreboards.some((scoreboard) =>
    qualifiesForScoreboard(scoreboard, { guesses: attempts, wonAt: now }),
  )
    ? { game: { ...wonGame, status: 'naming' }, reply: [winMessage] }
    : { game: wonGame, reply: [winMessage, createScoreboardMessage(scoreboards[0])] };
}

/**
 * Processes `line` as the winner's name. Checks again that the win qualifies, because the scoreboards may
 * have changed since the winning guess.
 */
export function enterName(game: BullsGame, line: string, context: InterpreterContext): LineResult {
  const name = parseName(line);
  if (name === undefined) return { game, reply: [{ kind: 'bad-name' }] };

  const { scoreboards, now } = context;
  const result = { name, guesses: game.attempts, wonAt: game.wonAt ?? now };
  const wonGame: BullsGame = { ...game, status: 'won' };
  const qualifyingScoreboard = scoreboards.find((scoreboard) => qualifiesForScoreboard(scoreboard, result));
  return qualifyingScoreboard
    ? { game: wonGame, reply: [createScoreboardMessage(insertResult(qualifyingScoreboard, result))], result }
    : { game: wonGame, reply: [{ kind: 'overtaken' }, createScoreboardMessage(scoreboards[0])] };
}

/** Finishes a won `game` without a name, so that no result enters a scoreboard. */
export const skipName = (game: BullsGame, { scoreboards }: InterpreterContext): LineResult => ({
  game: { ...game, status: 'won' },
  reply: [createScoreboardMessage(scoreboards[0])],
});
