import { z } from 'zod';
import type { ComputerGame } from '../../bulls/game/computer-game.ts';
import { formatGuessCount } from '../../bulls/game/messages.ts';
import { RULES, RULES_NAMES } from '../../bulls/scoring/rules.ts';
import { getComputerTurn } from '../../bulls/strategy/computer.ts';
import type { ComputerForm } from '../../services/bulls/computer-game-type.ts';
import { COMPUTER_ACTIONS } from '../../services/bulls/computer-game-type.ts';
import {
  createEnumField,
  createIntegerField,
  createTextField,
  parseFields,
} from '../middleware/form-parser.ts';
import type { GamePresenter } from '../play/game-presenter.ts';
import { renderComputerPage } from './computer-view.ts';
import { MAX_INPUT_LENGTH } from './form.ts';

const COMPUTER_FIELDS = z.object({
  action: createEnumField(COMPUTER_ACTIONS).optional(),
  rules: createEnumField(RULES_NAMES).optional(),
  rendered_rules: createEnumField(RULES_NAMES).optional(),
  bulls: createIntegerField(0, 4).optional(),
  cows: createIntegerField(0, 4).optional(),
  secret: createTextField(MAX_INPUT_LENGTH).optional(),
});

/** Parses the form of the game in which the computer guesses, and renders its page and its cards. */
export const computerPresenter: GamePresenter<ComputerGame, ComputerForm> = {
  parseForm(body) {
    const { rendered_rules: renderedRules, ...fields } = parseFields(COMPUTER_FIELDS, body);
    return { ...fields, renderedRules };
  },
  renderPage: renderComputerPage,
  describeCard({ rules, answers, isEnded }) {
    const { state, guesses } = getComputerTurn(rules, answers);
    const lastGuess = guesses.at(-1) ?? '????';
    const guessCount = formatGuessCount(guesses.length);
    const progress = isEnded ? `ended after ${guessCount}` : `${guessCount} so far, the last ${lastGuess}`;
    return {
      title: `The computer guesses, ${RULES[rules].title}`,
      detail: state === 'won' ? `found in ${guessCount}` : progress,
      thumbnail: null,
      digits: [...(state === 'won' ? lastGuess : '????')],
    };
  },
};
