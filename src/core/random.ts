/**
 * A random source: returns an integer from 0 (inclusive) to `upperBound` (exclusive). The server and the terminal
 * game use `randomInt` from `node:crypto`.
 */
export type Random = (upperBound: number) => number;

/**
 * Creates a deterministic random source from `seed`, for `--seed` and for tests. The algorithm, Chris Doty-Humphrey's
 * SFC32, is not cryptographically secure: never use it for secrets.
 */
export function createSeededRandom(seed: string | number): Random {
  // An `Int32Array` wraps every assigned value to 32 bits.
  const state = Int32Array.of(0x6e696e65, 0x666f7572, 0x9e3779b9, 1);
  const generateUint32 = () => {
    const result = (state[0] + state[1] + state[3]++) | 0;
    state[0] = state[1] ^ (state[1] >>> 9);
    state[1] = state[2] + (state[2] << 3);
    state[2] = ((state[2] << 21) | (state[2] >>> 11)) + result;
    return result >>> 0;
  };
  for (const character of String(seed)) {
    state[0] ^= character.codePointAt(0) ?? 0;
    generateUint32();
  }
  // Discard 12 outputs, so that seeds which differ in one character give uncorrelated sequences.
  for (let round = 0; round < 12; round++) generateUint32();
  return (upperBound) => Math.floor((generateUint32() / 2 ** 32) * upperBound);
}

/** Returns a uniformly random element of `items`. */
export function pickRandom<T>(items: ArrayLike<T>, random: Random): T {
  return items[random(items.length)];
}

/** Shuffles `items` in place (Fisher-Yates) and returns the same collection. */
export function shuffleInPlace<Items extends { length: number; [index: number]: unknown }>(
  items: Items,
  random: Random,
): Items {
  for (let lastIndex = items.length - 1; lastIndex > 0; lastIndex--) {
    const swapIndex = random(lastIndex + 1);
    const item = items[lastIndex];
    items[lastIndex] = items[swapIndex];
    items[swapIndex] = item;
  }
  return items;
}
