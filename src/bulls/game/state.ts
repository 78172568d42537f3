/**
 * The state that the site stores for a Bulls and Cows game. It includes the transcript, because a page,
 * unlike a terminal, must render the earlier input and output again on every request.
 */

import type { Clue } from '../review/review.ts';
import type { BullsGame } from './game.ts';
import type { LineResult } from './interpreter.ts';
import type { BullsMessage } from './messages.ts';
import { NEXT_PAD_MARK, type PadMark } from './pad-marks.ts';

/** One input line and the game's reply to it. */
export interface Exchange {
  line: string;
  reply: BullsMessage[];
  /** True if `line` was entered at the name prompt. */
  isName?: true;
}

/** A Bulls and Cows game with its transcript and the player's scratch pad marks. */
export interface BullsState {
  game: BullsGame;
  exchanges: Exchange[];
  /** The scratch pad mark of each digit, indexed from 0 to 9. */
  padMarks: PadMark[];
}

/**
 * The maximum number of guesses in a game. Seven are enough for any secret, so the limit only bounds the size
 * of a stored game.
 */
export const MAX_GUESSES = 500;

/**
 * The maximum number of stored exchanges that give no clue about the secret, such as `top`. The oldest are
 * dropped.
 */
export const MAX_NON_CLUE_EXCHANGES = 200;

/**
 * The maximum number of stored exchanges whose reply is a scoreboard. These are the largest exchanges, so
 * their limit is lower than `MAX_NON_CLUE_EXCHANGES`.
 */
export const MAX_PRINTED_SCOREBOARDS = 10;

/** Creates the state for `game`, with an empty transcript and no scratch pad marks. */
export const createBullsState = (game: BullsGame): BullsState => ({
  game,
  exchanges: [],
  padMarks: Array(10).fill('open'),
});

/** Returns the guess or revealed index in an exchange, or undefined if the exchange gives no clue. */
function getClue({ reply: [message] }: Exchange): Clue | undefined {
  if (message?.kind === 'score' || message?.kind === 'win') return { guess: message.guess };
  return message?.kind === 'reveal' && message.digitIndex !== undefined
    ? { digitIndex: message.digitIndex }
    : undefined;
}

/** Returns the guesses and digit reveals in the transcript, in chronological order. */
export const listClues = ({ exchanges }: BullsState): Clue[] =>
  exchanges.flatMap((exchange) => getClue(exchange) ?? []);

/** Returns the most recent guess in `state`, or undefined if there is no guess. */
export const getLastGuess = (state: BullsState): string | undefined =>
  listClues(state).findLast((clue) => 'guess' in clue)?.guess;

/** Returns the player names on all the scoreboards in the transcript. */
export const listScoreboardNames = ({ exchanges }: BullsState): string[] =>
  exchanges
    .flatMap(({ reply }) => reply)
    .flatMap((message) => (message.kind === 'scoreboard' ? message.results.map(({ name }) => name) : []));

/** Returns `state` without the results of `names` on the scoreboards in its transcript. */
export const omitScoreboardNames = (state: BullsState, names: ReadonlySet<string>): BullsState => ({
  ...state,
  exchanges: state.exchanges.map((exchange) => ({
    ...exchange,
    reply: exchange.reply.map((message) =>
      message.kind === 'scoreboard'
        ? { ...message, results: message.results.filter(({ name }) => !names.has(name)) }
        : message,
    ),
  })),
});

/**
 * Returns `state` with the updated `game`, and with `line` and its `reply` appended to the transcript. Drops
 * the oldest scoreboard or non-clue exchange if its limit is exceeded.
 */
export function appendExchange(state: BullsState, line: string, { game, reply }: LineResult): BullsState {
  const newExchange: Exchange =
    state.game.status === 'naming' ? { line, reply, isName: true } : { line, reply };
  const exchanges = [...state.exchanges, newExchange];
  const dropOldestOverLimit = (limit: number, matchingExchanges: Exchange[]) =>
    matchingExchanges.length > limit && exchanges.splice(exchanges.indexOf(matchingExchanges[0]), 1);
  dropOldestOverLimit(
    MAX_PRINTED_SCOREBOARDS,
    exchanges.filter(({ reply }) => reply[0]?.kind === 'scoreboard'),
  );
  dropOldestOverLimit(
    MAX_NON_CLUE_EXCHANGES,
    exchanges.filter((exchange) => !getClue(exchange)),
  );
  return { ...state, game, exchanges };
}

/** Returns `state` with the scratch pad mark of `digit` advanced to the next mark in the cycle. */
export const cyclePadMark = (state: BullsState, digit: number): BullsState => ({
  ...state,
  padMarks: state.padMarks.with(digit, NEXT_PAD_MARK[state.padMarks[digit]]),
});
