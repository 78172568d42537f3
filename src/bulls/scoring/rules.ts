/** The rule sets of Bulls and Cows. They differ only in this data and share one implementation. */
export const RULES = {
  standard: { title: 'Standard', summary: 'Digits may repeat', allowsRepeats: true },
  traditional: { title: 'Traditional', summary: 'Four different digits', allowsRepeats: false },
} as const;

/** The name of a rule set, as stored in the database and posted in forms. */
export type RulesName = keyof typeof RULES;

/** The names of all rule sets, with the default first. */
export const RULES_NAMES = Object.keys(RULES) as [RulesName, ...RulesName[]];

/**
 * Returns the first repeated digit of `digits` if `rules` forbid repeats, which makes `digits` invalid as a
 * secret or a guess. Otherwise returns undefined.
 */
export function findForbiddenRepeat(rules: RulesName, digits: string): string | undefined {
  return RULES[rules].allowsRepeats
    ? undefined
    : [...digits].find((digit, index) => digits.indexOf(digit) < index);
}

/** Returns the error message for a forbidden repeat of `digit`, without a final full stop. */
export const formatRepeatError = (digit: string): string =>
  `The traditional rules need four different digits, and ${digit} repeats`;
