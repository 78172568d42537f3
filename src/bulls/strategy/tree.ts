/**
 * A strategy tree maps each sequence of scores to the next guess. For a position that is not in the tree, the
 * guess is the lowest possible secret. That default is as good as any guess in most positions, so those
 * positions are not stored.
 *
 * A serialized tree has one token per stored position: a letter for each score so far, then the guess. For
 * example, `b1456` means "if the first score is 1 cow, guess 1456".
 */

import { CODE_LENGTH, type Code, type PackedScore, toCode } from '../scoring/score.ts';

/** The guess for each stored position, keyed by the position's path (one letter per score). */
export type StrategyTree = ReadonlyMap<string, string>;

/** The path of the position before the first guess. */
export const ROOT_PATH = '';

/** Returns the path of the position reached from `path` when the guess scores `packedScore`. */
export function getChildPath(path: string, packedScore: PackedScore): string {
  return path + String.fromCharCode('a'.charCodeAt(0) + packedScore);
}

/**
 * Returns the guess for the position at `path`. `secrets` are the position's possible secrets in ascending
 * order, and must not be empty.
 */
export function getGuessAt(tree: StrategyTree, path: string, secrets: readonly Code[]): Code {
  const storedGuess = tree.get(path);
  return storedGuess ? toCode(storedGuess) : secrets[0];
}

/** Serializes `tree` as space-separated tokens. */
export function serializeTree(tree: StrategyTree): string {
  return [...tree].map(([path, guess]) => path + guess).join(' ');
}

/** Parses a tree from `text`, whose tokens may be separated by any whitespace. */
export function parseTree(text: string): StrategyTree {
  const tokens = text.match(/\S+/g) ?? [];
  return new Map(tokens.map((token) => [token.slice(0, -CODE_LENGTH), token.slice(-CODE_LENGTH)]));
}
