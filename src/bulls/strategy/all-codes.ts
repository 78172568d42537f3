import type { Task } from '../../core/task.ts';
import { findForbiddenRepeat, type RulesName } from '../scoring/rules.ts';
import { CODE_LENGTH, type Code, toCode } from '../scoring/score.ts';

/** The number of four-digit codes, from 0000 to 9999. */
export const CODE_COUNT = 10 ** CODE_LENGTH;

/**
 * The number of codes built between yields: about a millisecond of work, since the list is built before JIT
 * compilation.
 */
const CODES_PER_SLICE = 500;

const codesByRules: Partial<Record<RulesName, readonly Code[]>> = {};

/** Returns every code that `rules` allow, in ascending order. The list is built on first use and cached. */
export function* listAllCodes(rules: RulesName): Task<readonly Code[]> {
  if (codesByRules[rules]) return codesByRules[rules];
  const codes: Code[] = [];
  for (let value = 0; value < CODE_COUNT; value++) {
    const text = String(value).padStart(CODE_LENGTH, '0');
    if (!findForbiddenRepeat(rules, text)) codes.push(toCode(text));
    if ((value + 1) % CODES_PER_SLICE === 0) yield;
  }
  codesByRules[rules] ??= codes;
  return codesByRules[rules];
}
