import type { BullsGame, BullsSetup } from '../../bulls/game/game.ts';
import type { BullsMessage } from '../../bulls/game/messages.ts';
import type { ScoreboardResult } from '../../bulls/game/scoreboard.ts';
import type { BullsState, Exchange } from '../../bulls/game/state.ts';
import type { Codec } from './codec.ts';
import type { BullsSetupV1, BullsStateV1, MessageV1 } from './schemas.ts';

type ResultV1 = Extract<MessageV1, { kind: 'scoreboard' }>['results'][number];

/** A scoreboard result in a game's transcript. A result that was read from the `scores` table has its row's `id`. */
type TranscriptResult = ScoreboardResult & { id?: number };

/** Codec for the secret of a daily or a challenge. */
export const bullsSetupCodec: Codec<BullsSetup, BullsSetupV1> = {
  encode: (setup) => ({ rules: setup.rules, secret: setup.secret }),
  decode: (stored) => ({ rules: stored.rules, secret: stored.secret }),
};

const gameCodec: Codec<BullsGame, BullsStateV1['game']> = {
  encode: (game) => ({
    rules: game.rules,
    secret: game.secret,
    attempts: game.attempts,
    revealed: game.revealedIndexes,
    status: game.status,
    wonAt: game.wonAt,
  }),
  decode: (stored) => ({
    rules: stored.rules,
    secret: stored.secret,
    attempts: stored.attempts,
    revealedIndexes: stored.revealed,
    status: stored.status,
    wonAt: stored.wonAt,
  }),
};

const resultCodec: Codec<TranscriptResult, ResultV1> = {
  encode: (result) => ({ id: result.id, name: result.name, guesses: result.guesses, wonAt: result.wonAt }),
  decode: (stored) => ({ id: stored.id, name: stored.name, guesses: stored.guesses, wonAt: stored.wonAt }),
};

const messageCodec: Codec<BullsMessage, MessageV1> = {
  encode(message) {
    switch (message.kind) {
      case 'score':
        return { kind: 'score', guess: message.guess, bulls: message.bulls, cows: message.cows };
      case 'win':
        return { kind: 'win', guess: message.guess, attempts: message.attempts, cheats: message.cheats };
      case 'reveal':
        return { kind: 'reveal', digits: message.digits, place: message.digitIndex };
      case 'scoreboard':
        return { kind: 'scoreboard', results: message.results.map(resultCodec.encode) };
      case 'repeat':
        return { kind: 'repeat', digit: message.digit };
      default:
        return { kind: message.kind };
    }
  },
  decode(stored) {
    switch (stored.kind) {
      case 'score':
        return { kind: 'score', guess: stored.guess, bulls: stored.bulls, cows: stored.cows };
      case 'win':
        return { kind: 'win', guess: stored.guess, attempts: stored.attempts, cheats: stored.cheats };
      case 'reveal':
        return { kind: 'reveal', digits: stored.digits, digitIndex: stored.place };
      case 'scoreboard':
        return { kind: 'scoreboard', results: stored.results.map(resultCodec.decode) };
      case 'repeat':
        return { kind: 'repeat', digit: stored.digit };
      default:
        return { kind: stored.kind };
    }
  },
};

const exchangeCodec: Codec<Exchange, BullsStateV1['exchanges'][number]> = {
  encode: (exchange) => ({
    line: exchange.line,
    reply: exchange.reply.map(messageCodec.encode),
    naming: exchange.isName,
  }),
  decode: (stored) => ({
    line: stored.line,
    reply: stored.reply.map(messageCodec.decode),
    isName: stored.naming,
  }),
};

/** Codec for a game of Bulls and Cows in which the player guesses. */
export const bullsStateCodec: Codec<BullsState, BullsStateV1> = {
  encode: (state) => ({
    game: gameCodec.encode(state.game),
    exchanges: state.exchanges.map(exchangeCodec.encode),
    pad: state.padMarks,
  }),
  decode: (stored) => ({
    game: gameCodec.decode(stored.game),
    exchanges: stored.exchanges.map(exchangeCodec.decode),
    padMarks: stored.pad,
  }),
};
