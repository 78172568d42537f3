/** Bulls and Cows as a challenge: participants are ranked by their number of guesses. */

import type { BullsSetup } from '../../bulls/game/game.ts';
import type { BullsState } from '../../bulls/game/state.ts';
import type { RulesName } from '../../bulls/scoring/rules.ts';
import { findForbiddenRepeat, formatRepeatError, RULES_NAMES } from '../../bulls/scoring/rules.ts';
import { normalizeDigits } from '../../core/digits.ts';
import { formatCount } from '../../core/english.ts';
import { MODE_POLICIES } from '../../core/game-modes.ts';
import type { ChallengeScoring } from '../games/challenge-scoring.ts';
import { UNFOUND_SECRET_ERROR } from '../games/challenge-scoring.ts';
import { scheduleTask } from '../scheduler/scheduler.ts';
import { bullsRules } from './rules.ts';

/** Creates and ranks Bulls and Cows challenges. */
export const bullsScoring: ChallengeScoring<BullsState, BullsSetup> = {
  getProgress: ({ game: { attempts, revealedIndexes } }) => ({
    completed: attempts,
    total: null,
    helpCounts: revealedIndexes.length ? { cheat: revealedIndexes.length } : {},
  }),
  getSetup: ({ game: { rules, secret } }) => ({ rules, secret }),

  getReuseError({ mode, summary }) {
    // A secret does not identify a game, so `findJoinBlocker` cannot detect players who have already seen this one.
    if (!MODE_POLICIES[mode].allowsNewGame)
      return 'Others have played that secret, so it cannot become a challenge.';
    return summary.result === null ? UNFOUND_SECRET_ERROR : undefined;
  },

  async buildSource({ random }, caller, options, reusedGame) {
    if (reusedGame) {
      const setup = bullsScoring.getSetup(reusedGame.state);
      return {
        category: setup.rules,
        setup,
        origin: 'shared',
        ownerKnowsAnswer: true,
        ownerGame: reusedGame,
      };
    }
    const rules = RULES_NAMES.find((name) => name === (options.rules ?? options.level)) ?? 'standard';
    if (!options.secret.trim()) {
      const setup = await scheduleTask(
        bullsRules.generateSetup({ mode: 'challenge', category: rules }, random),
        caller,
      );
      return { category: rules, setup, origin: 'generated', ownerKnowsAnswer: false };
    }

    // A secret that equals today's daily is accepted like any other, since rejecting it would reveal the daily.
    const secret = normalizeDigits(options.secret).replace(/[\s\p{C}\p{Pd},.]/gu, '');
    return (
      getSecretError(rules, secret) ?? {
        category: rules,
        setup: { rules, secret },
        origin: 'imported',
        ownerKnowsAnswer: true,
      }
    );
  },
};

/** Returns the message that explains why `secret` is invalid under `rules`, if it is. */
function getSecretError(rules: RulesName, secret: string): string | undefined {
  if (/\D/.test(secret)) return 'A secret is four digits, such as 0472, with no letters or signs.';
  if (secret.length !== 4)
    return `A secret is four digits, and that has ${formatCount(secret.length, 'digit')}.`;
  const repeat = findForbiddenRepeat(rules, secret);
  return repeat ? `${formatRepeatError(repeat)}.` : undefined;
}
