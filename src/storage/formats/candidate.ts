import type { Candidate } from '../../sudoku/techniques/model/deduction.ts';
import type { Codec } from './codec.ts';
import type { CandidateV1 } from './schemas.ts';

/** Codec for a (cell, digit) pair. */
export const candidateCodec: Codec<Candidate, CandidateV1> = {
  encode: (candidate) => ({ cell: candidate.cell, digit: candidate.digit }),
  decode: (stored) => ({ cell: stored.cell, digit: stored.digit }),
};
