/** Selects the codec of a JSON column whose format depends on the row's game type (its `kind` column). */

import { bullsSetupCodec, bullsStateCodec } from './bulls.ts';
import type { Codec } from './codec.ts';
import { computerStateCodec } from './computer.ts';
import { sudokuSetupCodec, sudokuStateCodec } from './sudoku.ts';

type CodecsByGameType = Partial<Record<string, Codec<unknown, unknown>>>;

const STATE_CODECS: CodecsByGameType = {
  sudoku: sudokuStateCodec,
  bulls: bullsStateCodec,
  computer: computerStateCodec,
};

const SETUP_CODECS: CodecsByGameType = { sudoku: sudokuSetupCodec, bulls: bullsSetupCodec };

/** Returns the codec for `typeName` among `codecs`. Throws if there is none. */
function getCodec<Domain>(codecs: CodecsByGameType, typeName: string): Codec<Domain, unknown> {
  const codec = codecs[typeName];
  if (!codec) throw new Error(`No stored format is defined for the game type "${typeName}".`);
  return codec as Codec<Domain, unknown>;
}

/** Returns the codec of `games.state`. The caller is responsible for `State` matching `typeName`. */
export const getStateCodec = <State>(typeName: string) => getCodec<State>(STATE_CODECS, typeName);

/** Returns the codec of `dailies.content` and `challenges.setup` for the game type `typeName`. */
export const getSetupCodec = <Setup>(typeName: string) => getCodec<Setup>(SETUP_CODECS, typeName);
