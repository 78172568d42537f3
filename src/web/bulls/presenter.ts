import { formatGuessCount } from '../../bulls/game/messages.ts';
import type { BullsState } from '../../bulls/game/state.ts';
import { getLastGuess } from '../../bulls/game/state.ts';
import type { RulesName } from '../../bulls/scoring/rules.ts';
import { RULES } from '../../bulls/scoring/rules.ts';
import { formatCount } from '../../core/english.ts';
import type { BullsForm } from '../../services/bulls/apply-form.ts';
import type { GamePresenter } from '../play/game-presenter.ts';
import { renderFinishedGamePage } from './finished-game-view.ts';
import { parseBullsForm } from './form.ts';
import { formatBullsOutcome, listKnownDigits } from './labels.ts';
import { renderBullsPage } from './view.ts';

/** Parses the form of Bulls and Cows, and renders its page, its cards and its challenges. */
export const bullsPresenter: GamePresenter<BullsState, BullsForm> = {
  parseForm: parseBullsForm,
  renderPage: renderBullsPage,
  describeCard(state) {
    const { game } = state;
    const lastGuess = getLastGuess(state);
    const progress = `${formatGuessCount(game.attempts)} so far${lastGuess ? `, the last ${lastGuess}` : ''}`;
    return {
      title: game.rules === 'standard' ? 'Bulls and Cows' : `Bulls and Cows, ${RULES[game.rules].title}`,
      detail: formatBullsOutcome(game) ?? progress,
      thumbnail: null,
      digits: listKnownDigits(game),
    };
  },
  challenge: {
    title: 'Bulls and Cows',
    setupNoun: 'secret',
    rankingText: 'The fewest guesses win.',
    csvHeaders: { result: 'Guesses to win', progress: 'Guesses made' },
    getCsvProgress: ({ completed }) => completed,
    formatCategory: (rules) => `${RULES[rules as RulesName].title} rules`,
    formatResult: formatGuessCount,
    formatProgress: ({ completed }) => `${formatGuessCount(completed)} so far`,
    formatHelp: ({ cheat }) => (cheat ? formatCount(cheat, 'cheat') : ''),
    renderFinishedGame: renderFinishedGamePage,
  },
};
