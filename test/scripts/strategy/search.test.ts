import { expect, test } from 'vitest';
import { StrategySearch } from '../../../scripts/strategy/search.ts';
import { toCode } from '../../../src/bulls/scoring/score.ts';
import { listAllCodes } from '../../../src/bulls/strategy/all-codes.ts';
import { runToCompletion } from '../../../src/core/task.ts';

test('chooses a guess that cannot be the secret when it splits the secrets better', () => {
  const secrets = ['0001', '0002', '0003', '0004'].map(toCode);
  const plan = new StrategySearch(runToCompletion(listAllCodes('standard'))).findPlan(secrets, 2);
  // Guessing the four secrets in order would take 1 + 2 + 3 + 4 = 10 guesses.
  expect(plan.total).toBeLessThan(10);
  expect(secrets).not.toContainEqual(plan.guess);
});

test('returns no plan when some secret cannot be found by the seventh guess', () => {
  const secrets = [...'123456789'].map((digit) => toCode(`000${digit}`));
  expect(new StrategySearch(runToCompletion(listAllCodes('standard'))).findPlan(secrets, 5)).toBeUndefined();
});
