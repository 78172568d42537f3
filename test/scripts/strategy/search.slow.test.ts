import { expect, test } from 'vitest';
import { StrategySearch, toTree } from '../../../scripts/strategy/search.ts';
import { RULES_NAMES } from '../../../src/bulls/scoring/rules.ts';
import { packScore } from '../../../src/bulls/scoring/score.ts';
import { listAllCodes } from '../../../src/bulls/strategy/all-codes.ts';
import { filterByScore } from '../../../src/bulls/strategy/partition.ts';
import { getChildPath, getGuessAt, parseTree, ROOT_PATH } from '../../../src/bulls/strategy/tree.ts';
import { TREES } from '../../../src/bulls/strategy/trees.generated.ts';
import { runToCompletion } from '../../../src/core/task.ts';

test.each(RULES_NAMES)('reproduces a stored branch of the %s strategy tree', (rules) => {
  const codes = runToCompletion(listAllCodes(rules));
  const storedTree = parseTree(TREES[rules]);
  const packedScore = packScore({ bulls: 2, cows: 1 });
  const path = getChildPath(ROOT_PATH, packedScore);
  const secrets = filterByScore(codes, getGuessAt(storedTree, ROOT_PATH, codes), packedScore);

  const branch = toTree(new StrategySearch(codes).findPlan(secrets, 1), secrets, path);
  expect(branch.size).toBeGreaterThan(1);
  expect(branch).toEqual(new Map([...storedTree].filter(([positionPath]) => positionPath.startsWith(path))));
});
