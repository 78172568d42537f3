/** Random codes that people copy by hand, in Douglas Crockford's base 32. Each character encodes five bits. */

import { randomInt } from 'node:crypto';
import { normalizeDigits } from '../core/digits.ts';

/** The base 32 alphabet, in which no two characters look alike. */
const ALPHABET = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';

/** Maps each letter that `ALPHABET` omits to the character that it is mistaken for. */
const CONFUSABLE_LETTERS: Record<string, string> = { O: '0', I: '1', L: '1', U: 'V' };

/**
 * Generates a code of `length` characters. Codes are secrets, so this uses `node:crypto` directly rather than the
 * context's random source, which tests can seed.
 */
export const generateCode = (length: number): string =>
  Array.from({ length }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');

/** Formats `code` for display, in hyphen-separated groups of four characters. */
export const formatCode = (code: string): string => code.replace(/.{4}(?=.)/g, '$&-');

/**
 * Converts typed `input` to a canonical code: upper case, without spaces or punctuation, and with confusable letters
 * replaced.
 */
export const parseCode = (input: string): string =>
  normalizeDigits(input.normalize('NFKC'))
    .toUpperCase()
    .replace(/[^\p{L}\p{N}]/gu, '')
    .replace(/[OILU]/g, (letter) => CONFUSABLE_LETTERS[letter]);
