/** The game in which the computer guesses the player's number. */

import type { ComputerGame, ComputerMoveResult } from '../../bulls/game/computer-game.ts';
import {
  answerGuess,
  correctFirstWrongAnswer,
  revealSecret,
  undoAnswer,
} from '../../bulls/game/computer-game.ts';
import type { RulesName } from '../../bulls/scoring/rules.ts';
import { getComputerTurn } from '../../bulls/strategy/computer.ts';
import { createCompletedTask } from '../../core/task.ts';
import { computerStateCodec } from '../../storage/formats/computer.ts';
import type { ActionContext, ActionOutcome } from '../games/game-rules.ts';
import type { GameType } from '../games/game-type.ts';

/** The buttons of the game's form. */
export const COMPUTER_ACTIONS = ['answer', 'undo', 'new', 'tell', 'correct'] as const;

/** A posted form, after validation. */
export interface ComputerForm {
  action?: (typeof COMPUTER_ACTIONS)[number];
  rules?: RulesName;
  /** The rules of the game that the form was rendered from. */
  renderedRules?: RulesName;
  bulls?: number;
  cows?: number;
  secret?: string;
}

/** The computer's game. Its setup is only the name of its rules, since the player keeps the secret. */
export const computerGameType: GameType<ComputerGame, ComputerForm, RulesName> = {
  name: 'computer',
  basePath: '/bulls/computer',
  modes: ['ordinary'],
  rules: {
    generateSetup: ({ category = 'standard' }) => createCompletedTask(category as RulesName),
    createState: (rules) => ({ rules, answers: [] }),
    summarize(game) {
      const isPlayed = game.answers.length > 0;
      const endStatus = game.isEnded ? 'given-up' : 'won';
      const status = isFinished(game) ? endStatus : 'playing';
      // A win here is the computer's, so the game has no `guessCount` for the player's statistics.
      return { status, isPlayed, hasProgress: isPlayed, category: game.rules, isHelped: false };
    },
    canResume: (game) => !isFinished(game),
    getReplacementCategory: ({ renderedRules }) => renderedRules,
    applyForm: applyComputerForm,
    exportState: computerStateCodec.encode,
  },
};

/** Returns whether the player has ended the game, or the computer has won it. */
function isFinished({ rules, answers, isEnded }: ComputerGame): boolean {
  return isEnded || (answers.at(-1)?.bulls === 4 && getComputerTurn(rules, answers).state === 'won');
}

function applyComputerForm({
  game: { state },
  form,
}: ActionContext<ComputerGame, ComputerForm>): ActionOutcome<ComputerGame> {
  if (form.action === 'new') {
    const endsGame = state.answers.length > 0 && !isFinished(state);
    return {
      state: endsGame ? { ...state, isEnded: true } : state,
      nextGame: { target: 'new', category: form.rules ?? state.rules },
    };
  }
  if (form.rules) return { nextGame: { target: 'latest', category: form.rules } };
  // Undo reverts New game, which therefore needs no confirmation.
  if (state.isEnded)
    return form.action === 'undo'
      ? { state: { ...state, isEnded: undefined } }
      : { flash: { messages: [{ kind: 'game-over' }] } };
  const moveResult = applyComputerMove(state, form);
  return 'error' in moveResult
    ? { flash: { messages: [moveResult.error], draft: form.secret } }
    : { state: moveResult.game };
}

function applyComputerMove(
  game: ComputerGame,
  { action, bulls, cows, secret }: ComputerForm,
): ComputerMoveResult {
  if (action === 'undo') return undoAnswer(game);
  if (action === 'correct') return correctFirstWrongAnswer(game, secret);
  // Pressing Enter in the `secret` input submits no `action`, which is treated as `tell`.
  if (action === 'tell' || (!action && bulls === undefined && secret !== undefined))
    return revealSecret(game, secret ?? '');
  if (bulls === undefined || cows === undefined) return { error: { kind: 'score-missing' } };
  return answerGuess(game, { bulls, cows });
}
