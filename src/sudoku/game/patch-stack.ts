/**
 * The undo or redo stack of a game, as one string. Every request reads and writes the whole history but few look inside
 * it, and parsing it as a JSON array of short strings took a sixth of a move's time.
 */

import { countOccurrences } from '../../core/count-occurrences.ts';

/** Space-separated `cell,notes,struck,entry` records, one per changed cell. An entry contains no whitespace. */
export type Patch = string;

/** Patches, oldest first, each followed by `TERMINATOR`. */
export type PatchStack = string;

const TERMINATOR = '  ';

/** Returns the patches of `stack`, oldest first. */
export const listPatches = (stack: PatchStack): Patch[] => stack.split(TERMINATOR).slice(0, -1);

/** Returns the stack that holds `patches`. */
export const toPatchStack = (patches: readonly Patch[]): PatchStack => [...patches, ''].join(TERMINATOR);

/** Returns `stack` with `patch` added, and without its oldest patch if it would hold more than `maxDepth`. */
export function pushPatch(stack: PatchStack, patch: Patch, maxDepth = Infinity): PatchStack {
  const depth = countOccurrences(stack, TERMINATOR);
  const keptStack = depth < maxDepth ? stack : stack.slice(stack.indexOf(TERMINATOR) + TERMINATOR.length);
  // Unlike `+`, `join` yields a flat string, which V8 serializes three times as fast.
  return [keptStack, patch, TERMINATOR].join('');
}
