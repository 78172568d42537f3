/**
 * Searches for the computer's Bulls and Cows strategies, and writes src/bulls/strategy/trees.generated.ts.
 *
 *     node scripts/search-strategy.ts
 *
 * A run takes a few minutes. It uses no random source and no clock, so every run writes the same file.
 *
 * The search minimizes the total number of guesses over all secrets, with at most seven guesses per game. In
 * each position:
 *
 * 1. Guesses that are equivalent by symmetry are evaluated once.
 * 2. The remaining guesses are ranked by the sizes of the parts into which they split the secrets.
 * 3. The best few hundred are ranked again, by how well a second guess can split each of their parts.
 * 4. The best few of those are searched to full depth, largest part first. A guess is pruned once a lower
 *    bound shows that it cannot beat the best total so far, or an estimate shows that it is very unlikely to.
 *
 * Positions are memoized. The search is not exhaustive, so it does not prove that a tree is optimal.
 */

import { writeFileSync } from 'node:fs';
import { RULES_NAMES, type RulesName } from '../src/bulls/scoring/rules.ts';
import { listAllCodes } from '../src/bulls/strategy/all-codes.ts';
import { serializeTree } from '../src/bulls/strategy/tree.ts';
import { runToCompletion } from '../src/core/task.ts';
import { StrategySearch, toTree } from './strategy/search.ts';

const OUTPUT_URL = new URL('../src/bulls/strategy/trees.generated.ts', import.meta.url);

/** Matches as many whole tokens as fit on a source line of 110 characters. */
const LINE_PATTERN = /(.{1,110})(?: |$)/g;

/**
 * Searches for the strategy tree of `rules`, logs its statistics, and returns it serialized and line-wrapped.
 */
function searchTree(rules: RulesName): string {
  const codes = runToCompletion(listAllCodes(rules));
  const plan = new StrategySearch(codes).findPlan(codes, 0);
  if (!plan) throw new Error(`No strategy for rules "${rules}" finds every secret within 7 guesses.`);
  const tree = toTree(plan, codes);
  const mean = (plan.total / codes.length).toFixed(4);
  console.log(`${rules}: total ${plan.total}, mean ${mean}, ${tree.size} positions stored`);
  return serializeTree(tree).replace(LINE_PATTERN, '$1\n');
}

const treeProperties = RULES_NAMES.map((rules) => `  ${rules}: \`\n${searchTree(rules)}\`,\n`);
writeFileSync(
  OUTPUT_URL,
  `// Generated file: do not edit. To regenerate it, run: node scripts/search-strategy.ts

/** The computer's serialized strategy tree for each rule set. tree.ts describes the format. */
export const TREES = {
${treeProperties.join('')}};
`,
);
