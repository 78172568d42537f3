/** Challenge codes, designed so that a child can copy one from handwriting on a whiteboard. */

import { generateCode, parseCode } from '../codes.ts';

/** The number of characters in a challenge code. With 29 possible characters, there are about 500 billion codes. */
export const CHALLENGE_CODE_LENGTH = 8;

/** Maps letters to the digits that they resemble in handwriting. Challenge codes never contain these letters. */
const HANDWRITING_CONFUSABLES: Record<string, string> = { B: '8', S: '5', Z: '2' };

/** Extracts the canonical code from `input`, a typed code or a challenge URL. Does not validate the code's length. */
export const parseChallengeCode = (input: string): string =>
  parseCode(/\/c\/([^/?#]+)/i.exec(input)?.[1] ?? input).replace(
    /./g,
    (character) => HANDWRITING_CONFUSABLES[character] ?? character,
  );

/** Generates a uniformly random challenge code, by rejecting codes that contain `HANDWRITING_CONFUSABLES`. */
export function generateChallengeCode(): string {
  const code = generateCode(CHALLENGE_CODE_LENGTH);
  return parseChallengeCode(code) === code ? code : generateChallengeCode();
}
