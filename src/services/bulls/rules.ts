import type { BullsSetup } from '../../bulls/game/game.ts';
import {
  createBullsGame,
  generateSecret,
  hasClues,
  isAwaitingInput,
  isWon,
  shouldStartNextGame,
} from '../../bulls/game/game.ts';
import type { BullsState } from '../../bulls/game/state.ts';
import { createBullsState, listScoreboardNames, omitScoreboardNames } from '../../bulls/game/state.ts';
import type { RulesName } from '../../bulls/scoring/rules.ts';
import { bullsStateCodec } from '../../storage/formats/bulls.ts';
import type { GameRules } from '../games/game-rules.ts';
import type { BullsForm } from './apply-form.ts';
import { applyBullsForm, applyStaleBullsForm } from './apply-form.ts';

/** Connects the pure rules in `bulls/` to the game services. */
export const bullsRules: GameRules<BullsState, BullsForm, BullsSetup> = {
  *generateSetup({ category = 'standard' }, random) {
    const rules = category as RulesName;
    return { rules, secret: yield* generateSecret(rules, random) };
  },
  createState: ({ rules, secret }) => createBullsState(createBullsGame(rules, secret)),
  summarize({ game, exchanges, padMarks }) {
    const hasPadMarks = padMarks.some((mark) => mark !== 'open');
    const endStatus = isWon(game) ? 'won' : 'given-up';
    return {
      status: game.status === 'playing' ? 'playing' : endStatus,
      isPlayed: exchanges.length > 0 || hasPadMarks,
      // Every win starts another game. That game is listed only once it has a clue or a pad mark.
      hasProgress: hasClues(game) || (hasPadMarks && isAwaitingInput(game)),
      category: game.rules,
      isHelped: game.revealedIndexes.length > 0,
      guessCount: game.attempts,
    };
  },
  canResume: ({ game }) => isAwaitingInput(game),
  shouldStartNextGame: ({ game }, { allowsNewGame }) => allowsNewGame && shouldStartNextGame(game),

  getReplacementCategory: ({ renderedRules }) => renderedRules,
  applyForm: applyBullsForm,
  applyStaleForm: applyStaleBullsForm,

  async exportState(state, { storage }) {
    // A transcript stores scoreboards as they were printed, and the site's operator may since have removed a name.
    const removedNames = await storage.scores.findRemovedNames(listScoreboardNames(state));
    const storedState = bullsStateCodec.encode(omitScoreboardNames(state, removedNames));
    const { secret, ...publicGame } = storedState.game;
    return publicGame.status === 'playing' ? { ...storedState, game: publicGame } : storedState;
  },
};
