import { describe, expect, test } from 'vitest';
import { RULES_NAMES } from '../../../src/bulls/scoring/rules.ts';
import { scoreGuess } from '../../../src/bulls/scoring/score.ts';
import { findWrongAnswers, getComputerTurn, isPossibleAnswer } from '../../../src/bulls/strategy/computer.ts';
import { listAllSecrets, playComputerGame } from '../../support/computer-game.ts';

const ZERO_SCORE = { bulls: 0, cows: 0 };
const FOUR_BULLS = { bulls: 4, cows: 0 };

describe('getComputerTurn', () => {
  test.each(RULES_NAMES)('finds every sampled %s secret within 7 guesses', (rules) => {
    for (const secret of listAllSecrets(rules).filter((_, index) => index % 97 === 0)) {
      const { state, guesses } = playComputerGame(rules, secret);
      expect([state, guesses.at(-1), guesses.length <= 7]).toEqual(['won', secret, true]);
    }
  });

  test.each(RULES_NAMES)(
    'counts the %s secrets that are consistent with the answers at each turn',
    (rules) => {
      const { answers, guesses } = playComputerGame(rules, '9047');
      let possibleSecrets = listAllSecrets(rules);
      for (const [turn, guess] of guesses.entries()) {
        expect(getComputerTurn(rules, answers.slice(0, turn))).toEqual({
          state: 'guessing',
          guess,
          guesses: guesses.slice(0, turn),
          remainingCount: possibleSecrets.length,
        });
        const { bulls, cows } = answers[turn];
        possibleSecrets = possibleSecrets.filter((secret) => {
          const answer = scoreGuess(secret, guess);
          return answer.bulls === bulls && answer.cows === cows;
        });
      }
      expect(getComputerTurn(rules, answers)).toEqual({ state: 'won', guesses, remainingCount: 1 });
    },
  );

  test('reports a contradiction for inconsistent answers, and guesses again when the last is removed', () => {
    // Two guesses that share no digit with the secret leave fewer than the four distinct digits that it
    // needs.
    const answers = [ZERO_SCORE, ZERO_SCORE, ZERO_SCORE];
    const turn = getComputerTurn('traditional', answers);
    expect(turn).toMatchObject({ state: 'contradiction', remainingCount: 0 });
    expect(getComputerTurn('traditional', answers.slice(0, turn.guesses.length - 1)).state).toBe('guessing');
  });

  test('reports a contradiction for four bulls on a guess that earlier answers exclude', () => {
    const answers = [{ bulls: 3, cows: 0 }];
    expect(scoreGuess(getComputerTurn('standard', answers).guess, '0123')).not.toEqual(answers[0]);
    expect(getComputerTurn('standard', [...answers, FOUR_BULLS]).state).toBe('contradiction');
  });

  test('reports a contradiction for an impossible score', () => {
    expect(getComputerTurn('standard', [{ bulls: 0, cows: 5 }]).state).toBe('contradiction');
  });

  test('ignores answers that come after a win', () => {
    expect(getComputerTurn('standard', [FOUR_BULLS, ZERO_SCORE])).toEqual({
      state: 'won',
      guesses: ['0123'],
      remainingCount: 1,
    });
  });
});

describe('isPossibleAnswer', () => {
  test.each(RULES_NAMES)('accepts exactly the scores that some %s secret produces', (rules) => {
    const expected = new Set(
      listAllSecrets(rules).map((secret) => JSON.stringify(scoreGuess(secret, '0123'))),
    );
    const counts = [-1, 0, 0.5, 1, 2, 3, 4, 5, Number.NaN];
    const answers = counts.flatMap((bulls) => counts.map((cows) => ({ bulls, cows })));
    const acceptedAnswers = answers.filter((answer) => isPossibleAnswer(answer));
    expect(new Set(acceptedAnswers.map((answer) => JSON.stringify(answer)))).toEqual(expected);
  });
});

describe('findWrongAnswers', () => {
  test('returns an empty list when every answer is correct', () => {
    expect(findWrongAnswers('standard', playComputerGame('standard', '7725').answers, '7725')).toEqual([]);
  });

  test('returns a wrong answer with its correct score', () => {
    const wrongScore = { bulls: 0, cows: 1 };
    const secondScore = scoreGuess('7725', getComputerTurn('standard', [wrongScore]).guess);
    expect(findWrongAnswers('standard', [wrongScore, secondScore], '7725')).toEqual([
      { turnIndex: 0, guess: '0123', givenScore: wrongScore, correctScore: { bulls: 1, cows: 0 } },
    ]);
  });

  test('includes the answer that caused a contradiction', () => {
    const [firstScore] = playComputerGame('traditional', '4567').answers;
    const actual = findWrongAnswers('traditional', [firstScore, ZERO_SCORE], '4567');
    expect(getComputerTurn('traditional', [firstScore, ZERO_SCORE]).state).toBe('contradiction');
    expect(actual).toMatchObject([{ turnIndex: 1, givenScore: ZERO_SCORE }]);
  });
});
