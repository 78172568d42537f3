/**
 * Symmetry reduction of guesses. Applying the same permutation of indexes and the same relabelling of digits
 * to a secret and a guess preserves their score. If such a transformation maps the set of possible secrets
 * onto itself, it maps each guess to an equally good guess, so only one of the two needs to be evaluated.
 * Before the first guess, this reduces 10,000 guesses to 5.
 *
 * Symmetries are derived from the possible secrets, not from the earlier guesses, so untried, eliminated and
 * revealed digits need no separate handling.
 */

import type { Task } from '../../core/task.ts';
import { CODE_LENGTH, type Code, getDigitAt } from '../scoring/score.ts';
import { CODE_COUNT } from './all-codes.ts';

/** A transformation of codes. The image of a code has the digit `digitMap[code[order[i]]]` at index `i`. */
interface Symmetry {
  order: readonly number[];
  digitMap: readonly number[];
}

/**
 * For each digit, its equivalence class in ascending order: the digit itself, and the digits with which it
 * can be swapped without changing the set of possible secrets.
 */
type DigitClasses = readonly (readonly number[])[];

/** The number of code images computed between yields: about a millisecond of work before JIT compilation. */
const IMAGES_PER_SLICE = 2_500;

const DIGITS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
const [SAME_ORDER, ...OTHER_ORDERS] = listPermutations([0, 1, 2, 3]);

/**
 * Returns `guesses`, in their original order, without each guess that a symmetry of `secrets` maps to a
 * numerically lower guess.
 */
export function* listDistinctGuesses(guesses: readonly Code[], secrets: readonly Code[]): Task<Code[]> {
  const secretIndex = yield* indexSecrets(secrets);
  const digitClasses = yield* findDigitClasses(secretIndex);
  const reorderings = yield* findReorderings(secretIndex);

  const lowerDigitMasks = digitClasses.map((digitClass, digit) =>
    digitClass.reduce((mask, classDigit) => (classDigit < digit ? mask | (1 << classDigit) : mask), 0),
  );
  const distinct: Code[] = [];
  let imageCount = 0;
  for (let index = 0; index < guesses.length; index++) {
    const guess = guesses[index];
    if (hasCanonicalDigitOrder(guess, lowerDigitMasks)) {
      if (!hasLowerImage(guess, reorderings, digitClasses)) distinct.push(guess);
      imageCount += reorderings.length;
    }
    if (++imageCount >= IMAGES_PER_SLICE) {
      imageCount = 0;
      yield;
    }
  }
  return distinct;
}

/** Lookup tables over the possible secrets, used to propose and verify symmetries. */
interface SecretIndex {
  secrets: readonly Code[];
  /** Indexed by a code's numeric value: 1 if the code is a possible secret, otherwise 0. */
  isSecret: Uint8Array;
  /**
   * `profiles[digit][index]` is the number of secrets with `digit` at `index`. A symmetry must preserve these
   * counts.
   */
  profiles: number[][];
}

function* indexSecrets(secrets: readonly Code[]): Task<SecretIndex> {
  const isSecret = new Uint8Array(CODE_COUNT);
  const profiles = DIGITS.map(() => [0, 0, 0, 0]);
  for (let index = 0; index < secrets.length; index++) {
    isSecret[Number(secrets[index].text)] = 1;
    for (let digitIndex = 0; digitIndex < CODE_LENGTH; digitIndex++)
      profiles[getDigitAt(secrets[index], digitIndex)][digitIndex]++;
    if ((index + 1) % IMAGES_PER_SLICE === 0) yield;
  }
  return { secrets, isSecret, profiles };
}

/** Groups the digits into classes whose members can be swapped without changing the set of secrets. */
function* findDigitClasses(secretIndex: SecretIndex): Task<DigitClasses> {
  const digitClasses = DIGITS.map((digit) => [digit]);
  for (const digit of DIGITS) {
    for (let lowerDigit = 0; lowerDigit < digit; lowerDigit++) {
      // Swappability is transitive, so only the lowest digit of each class needs to be tested.
      if (
        digitClasses[lowerDigit][0] !== lowerDigit ||
        !hasMatchingProfile(secretIndex, SAME_ORDER, digit, lowerDigit)
      )
        continue;
      const digitMap = DIGITS.with(digit, lowerDigit).with(lowerDigit, digit);
      if (yield* preservesSecrets(secretIndex, { order: SAME_ORDER, digitMap })) {
        digitClasses[digit] = digitClasses[lowerDigit];
        digitClasses[digit].push(digit);
        break;
      }
    }
  }
  return digitClasses;
}

/**
 * Returns symmetries that permute the indexes, trying one digit relabelling per permutation. A missed
 * symmetry only leaves more guesses to evaluate; it never changes which guess is best.
 */
function* findReorderings(secretIndex: SecretIndex): Task<Symmetry[]> {
  const symmetries: Symmetry[] = [];
  for (const order of OTHER_ORDERS) {
    const digitMap = findDigitMap(secretIndex, order);
    if (digitMap && (yield* preservesSecrets(secretIndex, { order, digitMap })))
      symmetries.push({ order, digitMap });
  }
  return symmetries;
}

/**
 * Returns a one-to-one digit relabelling that preserves the profiles under the permutation `order`, or
 * undefined if no such relabelling exists.
 */
function findDigitMap(secretIndex: SecretIndex, order: readonly number[]): number[] | undefined {
  const digitMap: number[] = [];
  for (const digit of DIGITS) {
    const mappedDigit = DIGITS.find(
      (otherDigit) =>
        hasMatchingProfile(secretIndex, order, digit, otherDigit) && !digitMap.includes(otherDigit),
    );
    if (mappedDigit === undefined) return undefined;
    digitMap.push(mappedDigit);
  }
  return digitMap;
}

/** Returns whether the profile of `digit`, permuted by `order`, equals the profile of `mappedDigit`. */
function hasMatchingProfile(
  { profiles }: SecretIndex,
  order: readonly number[],
  digit: number,
  mappedDigit: number,
): boolean {
  return order.every((sourceIndex, index) => profiles[digit][sourceIndex] === profiles[mappedDigit][index]);
}

/** Returns whether `symmetry` maps every possible secret to a possible secret. */
function* preservesSecrets({ secrets, isSecret }: SecretIndex, symmetry: Symmetry): Task<boolean> {
  for (let index = 0; index < secrets.length; index++) {
    if (!isSecret[applySymmetry(secrets[index], symmetry)]) return false;
    if ((index + 1) % IMAGES_PER_SLICE === 0) yield;
  }
  if (secrets.length * OTHER_ORDERS.length > IMAGES_PER_SLICE) yield;
  return true;
}

/** Returns the numeric value of the image of `code` under a symmetry. */
function applySymmetry(code: Code, { order, digitMap }: Symmetry): number {
  let value = 0;
  for (let index = 0; index < CODE_LENGTH; index++)
    value = value * 10 + digitMap[getDigitAt(code, order[index])];
  return value;
}

/**
 * Returns whether each digit of `guess` appears only after all the lower digits of its class. If not,
 * swapping two digits of that class gives an equivalent lower guess.
 */
function hasCanonicalDigitOrder(guess: Code, lowerDigitMasks: readonly number[]): boolean {
  let seenMask = 0;
  for (let index = 0; index < CODE_LENGTH; index++) {
    const digit = getDigitAt(guess, index);
    if (lowerDigitMasks[digit] & ~seenMask) return false;
    seenMask |= 1 << digit;
  }
  return true;
}

/** Returns whether any of `reorderings` maps `guess` to a numerically lower guess. */
function hasLowerImage(guess: Code, reorderings: readonly Symmetry[], digitClasses: DigitClasses): boolean {
  for (const symmetry of reorderings) {
    if (isImageLower(guess, symmetry, digitClasses)) return true;
  }
  return false;
}

/**
 * Returns whether the image of `guess` under a symmetry is lower than `guess`. Compares digits from the left,
 * relabelling each new digit of the image as the lowest unused digit of its class.
 */
function isImageLower(guess: Code, { order, digitMap }: Symmetry, digitClasses: DigitClasses): boolean {
  let usedMask = 0;
  for (let index = 0; index < CODE_LENGTH; index++) {
    const digit = getDigitAt(guess, order[index]);
    let firstIndex = 0;
    while (getDigitAt(guess, order[firstIndex]) !== digit) firstIndex++;
    // The image equals `guess` before `index`, so a repeated digit maps to the digit of `guess` at
    // `firstIndex`.
    const mappedDigit =
      firstIndex < index
        ? getDigitAt(guess, firstIndex)
        : findLowestUnusedDigit(digitClasses[digitMap[digit]], usedMask);
    if (mappedDigit !== getDigitAt(guess, index)) return mappedDigit < getDigitAt(guess, index);
    usedMask |= 1 << mappedDigit;
  }
  return false;
}

/** Returns the lowest digit of `digitClass` whose bit is not set in `usedMask`. */
function findLowestUnusedDigit(digitClass: readonly number[], usedMask: number): number {
  let index = 0;
  while (usedMask & (1 << digitClass[index])) index++;
  return digitClass[index];
}

function listPermutations(items: number[]): number[][] {
  if (items.length === 0) return [[]];
  return items.flatMap((item, index) =>
    listPermutations(items.toSpliced(index, 1)).map((rest) => [item, ...rest]),
  );
}
