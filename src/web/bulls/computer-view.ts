/** The page of the game in which the computer guesses the player's secret. */

import type { ComputerGame } from '../../bulls/game/computer-game.ts';
import { formatGuessCount, formatScore } from '../../bulls/game/messages.ts';
import { RULES } from '../../bulls/scoring/rules.ts';
import { findWrongAnswers, getComputerTurn } from '../../bulls/strategy/computer.ts';
import { formatNumber } from '../../core/english.ts';
import { bullsGameType } from '../../services/bulls/game-type.ts';
import type { RenderContext } from '../play/game-presenter.ts';
import type { WinView } from '../play/win-view.ts';
import { buildShareView, getAbsoluteUrl } from '../rendering/controls.ts';
import { formatFlashMessage } from '../rendering/flash-text.ts';
import { compileTemplate, type Page } from '../rendering/page.ts';
import { buildFormView, type FormView } from './form-view.ts';
import { buildRulesButtons, type RulesButton } from './labels.ts';
import { listScoreIcons, type ScoreIcon } from './score-icons.ts';

/** The two radio groups in which the player scores a guess. */
const SCORE_FIELDS = [
  { name: 'bulls', title: 'Bulls', icon: 'bull', hasAutofocus: true },
  { name: 'cows', title: 'Cows', icon: 'cow', hasAutofocus: false },
];

/**
 * The view model of `views/bulls/computer.ejs`. Exactly one of `question`, `contradiction`, `win` and `isEnded` is set.
 */
interface ComputerView {
  form: FormView;
  rulesButtons: RulesButton[];
  rulesSummary: string;
  /** The computer's earlier guesses, each with the score that the player gave. */
  history: { className: 'score' | 'right'; digits: string[]; icons: ScoreIcon[]; scoreText: string }[];
  errors: string[];
  question: { guess: string; remainingText: string; fields: typeof SCORE_FIELDS; counts: number[] } | null;
  /** `draft` is the initial value of the `secret` input. */
  contradiction: { draft: string } | null;
  win: WinView | null;
  isEnded: boolean;
}

const renderComputerGame = compileTemplate<ComputerView>('bulls/computer');

const CONTRADICTION_MESSAGE =
  'Your answers contradict each other: no number fits them all. Undo the last one, or tell me your number and I will find the wrong answer.';

/**
 * Renders the answers so far, followed by the computer's next guess, the contradiction form or the win panel.
 */
export function renderComputerPage(renderContext: RenderContext<ComputerGame>): Page {
  const { game, modePath, flash } = renderContext;
  const { rules, answers, secret, isEnded = false } = game.state;
  const turn = getComputerTurn(rules, answers);
  const isContradiction = turn.state === 'contradiction';
  const remainingText = `${formatNumber(turn.remainingCount)} ${turn.remainingCount === 1 ? 'number' : 'numbers'} left`;
  const body = renderComputerGame({
    form: buildFormView(renderContext),
    rulesButtons: buildRulesButtons(rules),
    rulesSummary: RULES[rules].summary,
    history: turn.guesses.map((guess, index) => ({
      className: answers[index].bulls === 4 && !isContradiction ? 'right' : 'score',
      digits: [...guess],
      icons: listScoreIcons(answers[index]),
      scoreText: formatScore(answers[index]),
    })),
    errors: [
      ...(flash.messages ?? []).map(formatFlashMessage),
      ...(isContradiction && !isEnded ? describeContradiction(game.state) : []),
    ],
    question:
      turn.state === 'guessing' && !isEnded
        ? { guess: turn.guess, remainingText, fields: SCORE_FIELDS, counts: [0, 1, 2, 3, 4] }
        : null,
    contradiction: isContradiction && !isEnded ? { draft: flash.draft || (secret ?? '') } : null,
    win: turn.state === 'won' ? buildComputerWinView(renderContext, turn.guesses) : null,
    isEnded,
  });
  return {
    title: 'The computer guesses',
    navigationPath: modePath,
    body,
    script: 'computer.js',
    style: 'bulls.css',
  };
}

/**
 * Returns a message for each wrong answer, or one general message if the player has not entered `secret` yet.
 */
function describeContradiction({ rules, answers, secret }: ComputerGame): string[] {
  if (!secret) return [CONTRADICTION_MESSAGE];
  return findWrongAnswers(rules, answers, secret).map(
    ({ turnIndex, guess, givenScore, correctScore }) =>
      `Answer ${turnIndex + 1} was wrong: against ${secret}, ${guess} has ${formatScore(correctScore)}, but you said ${formatScore(givenScore)}.`,
  );
}

/** Builds the win panel. The last of `guesses` is the player's secret. */
function buildComputerWinView(
  { request, modePath }: RenderContext<ComputerGame>,
  guesses: string[],
): WinView {
  const guessCountText = formatGuessCount(guesses.length);
  return {
    title: 'Got it!',
    text: `Your number is ${guesses.at(-1)}, found in ${guessCountText}.`,
    next: [
      { action: 'new', label: 'New game' },
      { href: bullsGameType.basePath, label: 'Your turn' },
    ],
    share: buildShareView(
      [`Ninefour’s computer found my number in ${guessCountText}.`],
      getAbsoluteUrl(request, modePath),
    ),
  };
}
