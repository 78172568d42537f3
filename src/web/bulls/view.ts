/** The page of a Bulls and Cows game. Its view model contains the secret only after the game has ended. */

import { type BullsGame, isAwaitingInput, isWon } from '../../bulls/game/game.ts';
import { GUESS_PROMPT, NAME_PROMPT } from '../../bulls/game/messages.ts';
import type { PadMark } from '../../bulls/game/pad-marks.ts';
import { type BullsState, listClues, listScoreboardNames } from '../../bulls/game/state.ts';
import { reviewBullsGame } from '../../bulls/review/review.ts';
import { RULES } from '../../bulls/scoring/rules.ts';
import { formatDate } from '../../core/dates.ts';
import { formatCount } from '../../core/english.ts';
import { findPreviousGame } from '../../services/games/find-game.ts';
import { scheduleTask } from '../../services/scheduler/scheduler.ts';
import type { GameRecord } from '../../storage/repositories/game-record.ts';
import { findChallengeParticipation } from '../challenges/game-links.ts';
import { getCaller } from '../middleware/caller.ts';
import { buildDailyView, type CountdownView, type DailyView } from '../play/daily-view.ts';
import type { RenderContext } from '../play/game-presenter.ts';
import { findSuspendedGame } from '../play/suspended-game.ts';
import type { NextStepsView, WinView } from '../play/win-view.ts';
import type { Notice } from '../rendering/controls.ts';
import { formatFlash } from '../rendering/flash-text.ts';
import { compileTemplate, type Page } from '../rendering/page.ts';
import { buildCommandButtons, type CommandButton } from './command-buttons.ts';
import { MAX_INPUT_LENGTH } from './form.ts';
import { buildFormView, type FormView } from './form-view.ts';
import { buildRulesButtons, listKnownDigits, type RulesButton } from './labels.ts';
import { buildBullsWinView, buildNextStepsView, buildSecretNotice } from './result-view.ts';
import { buildReviewView, type ReviewView } from './review-view.ts';
import { buildScoreboardsView, loadScoreboards, type ScoreboardsView } from './scoreboards-view.ts';
import { buildTranscriptView, type GameTranscriptView } from './transcript-view.ts';

/** A text input with its label, `prompt`, and its initial value, `draft`. */
interface TextInputView {
  prompt: string;
  draft: string;
  /**
   * The ids of the last transcript row and the status area, for `aria-describedby`. Without the client script
   * each post loads a new page, and a screen reader announces these elements when the input receives the
   * focus.
   */
  describedBy: string;
}

/** One digit key of the keypad, with its scratch pad mark and its accessible name. */
interface DigitKeyView {
  digit: number;
  padMark: PadMark;
  label: string;
}

/**
 * The input for the scoreboard name. `isPrefilled` is true if `draft` is the name that the player last used.
 */
interface NamePromptView extends TextInputView {
  isPrefilled: boolean;
}

/** The view model of `views/bulls/game.ejs`. Exactly one of `keypad`, `namePrompt` and `nextSteps` is set. */
interface BullsView {
  title: string;
  form: FormView;
  secret: { digits: string[]; label: string; attemptsText: string };
  rulesButtons: RulesButton[];
  /** The name of the rules or the date of a daily game, which is shown if `rulesButtons` is empty. */
  caption: string;
  rulesSummary: string;
  transcript: GameTranscriptView[];
  error: string | null;
  notices: Notice[];
  /** An empty transcript leaves room for a tip on how to play. */
  isTranscriptEmpty: boolean;
  win: WinView | null;
  keypad: (TextInputView & { maxLength: number; keys: DigitKeyView[] }) | null;
  namePrompt: NamePromptView | null;
  nextSteps: NextStepsView | null;
  commandButtons: CommandButton[];
  review: ReviewView | null;
  daily: DailyView | null;
  /** After a daily game has ended, its countdown is shown here, below the result, instead of in `daily`. */
  resultCountdown: CountdownView | null;
  scoreboards: ScoreboardsView | null;
}

const renderBullsGame = compileTemplate<BullsView>('bulls/game');

/** The digits in the order of a phone's keypad. */
const KEYPAD_DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 0];

/**
 * Renders the page of the game in `renderContext`, with the previous game above it if that game has ended.
 */
export async function renderBullsPage(renderContext: RenderContext<BullsState>): Promise<Page> {
  const { context, game: currentGame, policy, modePath, flash } = renderContext;
  const { game, padMarks } = currentGame.state;
  const { status, rules } = game;

  // The page announces the previous game's result until the player makes a move in the current game.
  const previousGame = await findPreviousEndedGame(renderContext);
  const endedGame =
    status !== 'playing' ? currentGame : currentGame.summary.isPlayed ? undefined : previousGame;
  const wonGame = endedGame && isWon(endedGame.state.game) ? endedGame : undefined;

  // A transcript stores scoreboards as they were printed, and the site's operator may since have removed a
  // name.
  const printedNames = [currentGame, previousGame].flatMap((record) =>
    record ? listScoreboardNames(record.state) : [],
  );
  const removedNames = await context.storage.scores.findRemovedNames(printedNames);
  const transcript = buildTranscriptView({ currentGame, previousGame, wonGame }, removedNames);
  const describedBy = `${transcript.flatMap(({ rows }) => rows).at(-1)?.id ?? ''} status`.trim();

  const scoreboards = policy.isScoreboardEligible
    ? await loadScoreboards(context, rules, wonGame?.state)
    : [];
  const participation =
    status === 'playing' && (await findChallengeParticipation(renderContext, currentGame));
  const daily = await buildDailyView(renderContext);
  const resultCountdown = daily && !isAwaitingInput(game) ? daily.countdown : null;
  const title = daily ? 'Daily Bulls and Cows' : 'Bulls and Cows';
  const keys = KEYPAD_DIGITS.map((digit) => buildDigitKeyView(digit, padMarks[digit]));
  const body = renderBullsGame({
    title,
    form: buildFormView(renderContext),
    secret: buildSecretView(game),
    rulesButtons: policy.allowsNewGame && status !== 'naming' ? buildRulesButtons(rules) : [],
    caption: currentGame.day === null ? RULES[rules].title : formatDate(currentGame.day),
    rulesSummary: RULES[rules].summary,
    transcript,
    error: formatFlash(flash),
    notices: [
      ...(endedGame && !wonGame ? [buildSecretNotice(renderContext, endedGame)] : []),
      ...(daily?.news ?? (await buildSuspendedGameNotices(renderContext))),
      ...(participation ? [{ text: 'This is a challenge.', link: participation.resultsLink }] : []),
    ],
    isTranscriptEmpty: transcript.every(({ rows }) => !rows.length),
    win: wonGame ? await buildBullsWinView(renderContext, wonGame, scoreboards) : null,
    keypad:
      status === 'playing'
        ? { prompt: GUESS_PROMPT, draft: flash.draft ?? '', describedBy, maxLength: MAX_INPUT_LENGTH, keys }
        : null,
    namePrompt: status === 'naming' ? await buildNamePromptView(renderContext, describedBy) : null,
    nextSteps: isAwaitingInput(game) ? null : await buildNextStepsView(renderContext, currentGame),
    commandButtons: status === 'playing' ? buildCommandButtons(game, policy) : [],
    review: await computeReviewView(renderContext),
    daily: daily && resultCountdown ? { ...daily, countdown: null } : daily,
    resultCountdown,
    scoreboards: scoreboards.length ? buildScoreboardsView(rules, scoreboards, wonGame?.state) : null,
  });
  return { title, navigationPath: modePath, body, script: 'bulls.js', style: 'bulls.css' };
}

/**
 * Returns the ended game to show above `game`. A suspended game is never returned, as the page would reveal
 * its secret.
 */
async function findPreviousEndedGame({
  context,
  game,
  policy,
  isAtGamePath,
}: RenderContext<BullsState>): Promise<GameRecord<BullsState> | undefined> {
  const previousGame =
    policy.allowsNewGame && !isAtGamePath ? await findPreviousGame(context, game) : undefined;
  return previousGame && !isAwaitingInput(previousGame.state.game) ? previousGame : undefined;
}

/**
 * Returns a notice that links to the game that was suspended when the page's game began. Returns no notice if
 * there is none, or once the page's game has been played: the rules buttons also lead back to it.
 */
async function buildSuspendedGameNotices(renderContext: RenderContext<BullsState>): Promise<Notice[]> {
  const suspendedGame = !renderContext.game.summary.isPlayed && (await findSuspendedGame(renderContext));
  return suspendedGame
    ? [
        {
          text: 'The game that you left is kept.',
          link: { href: suspendedGame.href, label: 'Go back to it' },
        },
      ]
    : [];
}

/** Builds the view of the secret's known digits, with the numbers of attempts and cheats in `game`. */
function buildSecretView(game: BullsGame): BullsView['secret'] {
  const digits = listKnownDigits(game);
  const cheatsText = game.revealedIndexes.length
    ? `, ${formatCount(game.revealedIndexes.length, 'cheat')}`
    : '';
  return {
    digits,
    label: `The secret: ${digits.join(', ').replaceAll('?', 'hidden')}`,
    attemptsText: formatCount(game.attempts, 'attempt') + cheatsText,
  };
}

const buildDigitKeyView = (digit: number, padMark: PadMark): DigitKeyView => ({
  digit,
  padMark,
  label: padMark === 'open' ? `${digit}` : `${digit}, marked ${padMark}`,
});

/**
 * Builds the name input. Its value is the rejected name in `flash`, if any, or else the name that the player
 * last used.
 */
async function buildNamePromptView(
  { context, game, flash }: RenderContext<BullsState>,
  describedBy: string,
): Promise<NamePromptView> {
  const savedName =
    flash.draft === undefined ? (await context.storage.players.getNames(game.playerId)).name : null;
  return {
    prompt: NAME_PROMPT,
    draft: flash.draft ?? savedName ?? '',
    describedBy,
    isPrefilled: Boolean(savedName),
  };
}

/**
 * Reviews the game's clues. Returns null if there are none, or if the game is in progress, as a review
 * reveals the secret.
 */
async function computeReviewView({
  request,
  game: { state },
}: RenderContext<BullsState>): Promise<ReviewView | null> {
  const { rules, secret, status } = state.game;
  const clues = status === 'playing' ? [] : listClues(state);
  return clues.length
    ? buildReviewView(await scheduleTask(reviewBullsGame(rules, secret, clues), getCaller(request)))
    : null;
}
