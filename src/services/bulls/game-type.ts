import type { BullsSetup } from '../../bulls/game/game.ts';
import type { BullsState } from '../../bulls/game/state.ts';
import type { GameType } from '../games/game-type.ts';
import type { BullsForm } from './apply-form.ts';
import { bullsRules } from './rules.ts';
import { bullsScoring } from './scoring.ts';

/** Bulls and Cows in which the player guesses: ordinary and daily. */
export const bullsGameType: GameType<BullsState, BullsForm, BullsSetup> = {
  name: 'bulls',
  basePath: '/bulls',
  modes: ['ordinary', 'daily'],
  rules: bullsRules,
  scoring: bullsScoring,
};
