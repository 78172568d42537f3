/** The numbers of bulls and cows that a guess earns against a secret. */
export interface Score {
  /** The number of guessed digits that match the secret's digit at the same index. */
  bulls: number;
  /** The number of other guessed digits that the secret has at a different index. No digit counts twice. */
  cows: number;
}

/** Scores `guess` against `secret`. Both are four-digit strings, so that leading zeros are preserved. */
export function scoreGuess(secret: string, guess: string): Score {
  return unpackScore(computePackedScore(toCode(secret), toCode(guess)));
}

/** The number of digits in every secret and guess. */
export const CODE_LENGTH = 4;

/** A secret or guess encoded for fast scoring. Only this module performs bit operations on its fields. */
export interface Code {
  /** The four digits as a string. */
  readonly text: string;
  /** One digit per byte, with the leftmost digit in the lowest byte. */
  readonly digitBytes: number;
  /**
   * A 3-bit field for each digit from 0 to 9, holding its number of occurrences in unary: 000, 001, 011 or
   * 111.
   */
  readonly digitCounts: number;
}

/** A score packed into one small integer, so that it can index an array. */
export type PackedScore = number;

/**
 * The value of one bull in a `PackedScore`. Cows range from 0 to 4, so the score is a two-digit base-5
 * number.
 */
const BULL_WEIGHT = CODE_LENGTH + 1;

/** The packed score for four bulls, which is the highest packed score. */
export const WINNING_SCORE: PackedScore = CODE_LENGTH * BULL_WEIGHT;

const LOW_BIT_OF_EACH_BYTE = 0x01010101;
const LOW_BIT_OF_EACH_COUNT = 0o1111111111;

/** Encodes the four-digit string `text` for `computePackedScore`. */
export function toCode(text: string): Code {
  let digitBytes = 0;
  let digitCounts = 0;
  for (let index = 0; index < CODE_LENGTH; index++) {
    const digit = text.charCodeAt(index) & 0xf;
    digitBytes |= digit << (8 * index);
    digitCounts |= ((digitCounts << 1) | LOW_BIT_OF_EACH_COUNT) & (0b111 << (3 * digit));
  }
  return { text, digitBytes, digitCounts };
}

/** Returns the digit of `code` at `index`, where 0 is the leftmost digit. */
export function getDigitAt(code: Code, index: number): number {
  return (code.digitBytes >> (8 * index)) & 0xf;
}

/**
 * Scores `guess` against `secret`. A digit earns a bull or a cow once for each occurrence that the two codes
 * have in common.
 */
export function computePackedScore(secret: Code, guess: Code): PackedScore {
  const differences = secret.digitBytes ^ guess.digitBytes;
  // `digitCounts` saturates at three occurrences. Only equal codes can share four, and they return here.
  if (differences === 0) return WINNING_SCORE;

  // Adding 15 to a byte carries into its fifth bit unless the byte is zero, which flags each differing digit.
  const mismatchFlags = ((differences + 0x0f0f0f0f) >> 4) & LOW_BIT_OF_EACH_BYTE;
  const commonBits = secret.digitCounts & guess.digitCounts;
  const commonCounts =
    (commonBits & LOW_BIT_OF_EACH_COUNT) +
    ((commonBits >> 1) & LOW_BIT_OF_EACH_COUNT) +
    ((commonBits >> 2) & LOW_BIT_OF_EACH_COUNT);

  // Multiplying by a constant with 1 in every field accumulates the sum of all fields in the top field.
  const bulls = CODE_LENGTH - (Math.imul(mismatchFlags, LOW_BIT_OF_EACH_BYTE) >> 24);
  const commonTotal = (Math.imul(commonCounts, LOW_BIT_OF_EACH_COUNT) >> 27) & 0b111;
  return bulls * BULL_WEIGHT + (commonTotal - bulls);
}

/** Converts `packedScore` to its numbers of bulls and cows. */
export function unpackScore(packedScore: PackedScore): Score {
  return { bulls: Math.floor(packedScore / BULL_WEIGHT), cows: packedScore % BULL_WEIGHT };
}

/** Packs `bulls` and `cows`, each from 0 to 4, into one integer. */
export function packScore({ bulls, cows }: Score): PackedScore {
  return bulls * BULL_WEIGHT + cows;
}
