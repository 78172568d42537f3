import type { ComputerGame } from '../../bulls/game/computer-game.ts';
import type { Score } from '../../bulls/scoring/score.ts';
import type { Codec } from './codec.ts';
import type { ComputerStateV1 } from './schemas.ts';

const scoreCodec: Codec<Score, ComputerStateV1['answers'][number]> = {
  encode: (score) => ({ bulls: score.bulls, cows: score.cows }),
  decode: (stored) => ({ bulls: stored.bulls, cows: stored.cows }),
};

/** Codec for a game of Bulls and Cows in which the computer guesses. */
export const computerStateCodec: Codec<ComputerGame, ComputerStateV1> = {
  encode: (game) => ({
    rules: game.rules,
    answers: game.answers.map(scoreCodec.encode),
    secret: game.secret,
    ended: game.isEnded,
  }),
  decode: (stored) => ({
    rules: stored.rules,
    answers: stored.answers.map(scoreCodec.decode),
    secret: stored.secret,
    isEnded: stored.ended,
  }),
};
