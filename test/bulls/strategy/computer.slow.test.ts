import { expect, test } from 'vitest';
import { findForbiddenRepeat } from '../../../src/bulls/scoring/rules.ts';
import { listAllSecrets, playComputerGame } from '../../support/computer-game.ts';

test.each([
  ['standard', 55_639],
  ['traditional', 26_274],
])('finds every %s secret within 7 valid guesses, using %i guesses in total', (rules, expectedTotal) => {
  const secrets = listAllSecrets(rules);
  const games = secrets.map((secret) => playComputerGame(rules, secret));
  expect(games.filter(({ state }) => state !== 'won')).toEqual([]);
  expect(games.map(({ guesses }) => guesses.at(-1))).toEqual(secrets);
  expect(Math.max(...games.map(({ guesses }) => guesses.length))).toBe(7);

  const guesses = games.flatMap((game) => game.guesses);
  expect(guesses.length).toBe(expectedTotal);
  expect(guesses.filter((guess) => findForbiddenRepeat(rules, guess))).toEqual([]);
});
