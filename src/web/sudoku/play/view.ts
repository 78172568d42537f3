/** Renders a Sudoku game's page. The view model never contains the solution, which only the board classes receive. */

import type { GameMode } from '../../../core/game-modes.ts';
import { serializeRenderedEntries } from '../../../services/sudoku/form.ts';
import { isPaused, listEmptyCells, type SudokuGame } from '../../../sudoku/game/game.ts';
import { formatPlayTime, getPlayTime } from '../../../sudoku/game/timer.ts';
import { PATTERN_LEVELS } from '../../../sudoku/generator/levels.ts';
import { listPatternCells, PATTERN_NAMES, PATTERNS } from '../../../sudoku/generator/patterns.ts';
import { findChallengeParticipation } from '../../challenges/game-links.ts';
import { buildDailyView, type DailyView } from '../../play/daily-view.ts';
import type { RenderContext } from '../../play/game-presenter.ts';
import { findSuspendedGame } from '../../play/suspended-game.ts';
import type { ConfirmView } from '../../rendering/controls.ts';
import { formatFlash } from '../../rendering/flash-text.ts';
import { GRADE_TITLES } from '../../rendering/grade-text.ts';
import { compileTemplate, type Page } from '../../rendering/page.ts';
import { buildExplanationView, type ExplanationView } from '../board/explanation.ts';
import { buildThumbnail } from '../board/thumbnail.ts';
import { type BoardView, buildBoardView } from '../board/view.ts';
import { type ChoiceView, listLevelChoices } from '../labels.ts';
import { formatStatusMessage } from '../messages/status-message.ts';
import { buildSudokuLinksView, type SudokuLinksView } from './links-view.ts';
import { shouldShowConflicts } from './settings.ts';
import { serializeSnapshot } from './snapshot.ts';

/** The view model of `views/sudoku/play/game.ejs`. */
interface SudokuView extends SudokuLinksView {
  form: { action: string; gameId: string; version: number; renderedEntries: string; classes: string };
  snapshotJson: string;
  heading: string;
  grade: string;
  /** The label beside the grade: `Classic`, `Daily` or the name of a pattern. */
  variantTitle: string;
  /** The URL of the challenge's results, if the game is a challenge game. */
  challengeUrl: string | null;
  playTime: string;
  board: BoardView;
  isPlaying: boolean;
  canPause: boolean;
  isPaused: boolean;
  allowsHelp: boolean;
  /** The flash message of the last post. */
  flashText: string | null;
  /** Messages about the current board, which the next move makes obsolete. */
  statusMessages: string[];
  explanation: ExplanationView | null;
  explainButton: { text: string; label: string };
  /** The confirmation of Solution or Give up. Set only if giving up is final. */
  giveUpConfirmation: ConfirmView | null;
  /**
   * The position of the button "Back to my game", or null if the page has none. After the first move it is among the
   * `links`, so that it neither covers the messages nor is pressed by accident beside the pad.
   */
  backButtonPosition: 'messages' | 'links' | null;
  /** Empty if the game's mode does not allow a new game. */
  levels: ChoiceView[];
  daily: DailyView | null;
  /** The thumbnails of all patterns. Empty unless the game is a Pattern Sudoku. */
  gallery: ((typeof PATTERN_GALLERY)[number] & { isCurrent: boolean })[];
}

const renderGame = compileTemplate<SudokuView>('sudoku/play/game');

/** The display name of each game mode that has one. A game in any other mode is labelled as a classic Sudoku. */
const MODE_TITLES: Partial<Record<GameMode, string>> = { pattern: 'Pattern', daily: 'Daily' };

/** The text and accessible name of the Explain button, by the stage of the open explanation. */
const EXPLAIN_BUTTONS = {
  none: { text: 'Explain', label: 'Explain' },
  where: { text: 'Why?', label: 'Explain: why?' },
  why: { text: 'Apply', label: 'Explain: apply' },
};

/** The confirmation of giving up a single-attempt game that allows help, which shows the solution. */
const SOLUTION_CONFIRMATION: ConfirmView = {
  value: 'solution',
  label: 'Solution',
  icon: 'flag',
  question: 'This puzzle is one try. Seeing its solution gives it up for good.',
  answer: 'Show the solution',
};

/** The confirmation of giving up a single-attempt game that allows no help, which does not show the solution. */
const GIVE_UP_CONFIRMATION: ConfirmView = {
  value: 'give-up',
  label: 'Give up',
  icon: 'flag',
  question: 'This puzzle is one try, so giving up is final. Its solution will not be shown.',
  answer: 'Give it up',
};

const PATTERN_GALLERY = PATTERN_NAMES.map((name) => ({
  name,
  title: PATTERNS[name].title,
  thumbnail: buildThumbnail(listPatternCells(name, 'hard')),
}));

/** Renders the page of the game in `renderContext`. */
export async function renderSudokuPage(renderContext: RenderContext<SudokuGame>): Promise<Page> {
  const { context, request, game, policy, modePath, flash } = renderContext;
  const { id, version, mode, state } = game;
  const { status, explanation, board, pattern } = state;
  const participation = await findChallengeParticipation(renderContext, game);
  const isPlaying = status === 'playing';
  const title = mode in MODE_TITLES ? `${MODE_TITLES[mode]} Sudoku` : 'Sudoku';
  const grade = GRADE_TITLES[state.grade];
  const confirmation = policy.allowsHelp ? SOLUTION_CONFIRMATION : GIVE_UP_CONFIRMATION;

  const body = renderGame({
    form: {
      action: modePath,
      gameId: id,
      version,
      renderedEntries: serializeRenderedEntries(state),
      classes: status === 'won' ? 'won solved' : status,
    },
    snapshotJson: serializeSnapshot(game, context.now()),
    heading: pattern ? `${title}: ${PATTERNS[pattern].title}` : title,
    grade,
    variantTitle: pattern ? PATTERNS[pattern].title : (MODE_TITLES[mode] ?? 'Classic'),
    challengeUrl: participation?.resultsLink.href ?? null,
    playTime: formatPlayTime(getPlayTime(state.timer, context.now())),
    board: buildBoardView(board, state.solution, {
      label: `${grade} Sudoku board`,
      mode: isPlaying ? 'open' : 'locked',
      illustration: explanation?.[explanation.stage].illustration,
      showsConflicts: shouldShowConflicts(request),
    }),
    isPlaying,
    canPause: isPlaying && !state.timer.isRace,
    isPaused: isPaused(state),
    allowsHelp: policy.allowsHelp,
    flashText: formatFlash(flash),
    statusMessages: listStatusMessages(state),
    explanation: explanation ? buildExplanationView(explanation, id) : null,
    explainButton: EXPLAIN_BUTTONS[explanation?.stage ?? 'none'],
    giveUpConfirmation: isPlaying && !policy.allowsReopening ? confirmation : null,
    backButtonPosition: await findBackButtonPosition(renderContext),
    levels: policy.allowsNewGame ? listLevelChoices(state.grade, pattern && PATTERN_LEVELS) : [],
    daily: await buildDailyView(renderContext),
    ...(await buildSudokuLinksView(renderContext, participation)),
    gallery: pattern ? PATTERN_GALLERY.map((item) => ({ ...item, isCurrent: item.name === pattern })) : [],
  });
  return { title, navigationPath: modePath, body, script: 'sudoku.js', style: 'sudoku.css' };
}

/** Returns where "Back to my game" is rendered. On a game that was given up, the button reopens that game. */
async function findBackButtonPosition(
  renderContext: RenderContext<SudokuGame>,
): Promise<SudokuView['backButtonPosition']> {
  const { game, policy } = renderContext;
  if (game.state.status === 'given-up') return policy.allowsReopening ? 'messages' : null;
  // Joining a challenge replaces no game on any page.
  if (policy.isChallenge || !(await findSuspendedGame(renderContext))) return null;
  return game.summary.isPlayed ? 'links' : 'messages';
}

/** Returns the stored status message of `game`, plus a message if it was given up or is full but incorrect. */
function listStatusMessages(game: SudokuGame): string[] {
  const messages = game.statusMessage ? [formatStatusMessage(game.statusMessage)] : [];
  if (game.board.marks.includes('solution'))
    messages.push('This is the solution, and the game counts as given up.');
  else if (game.status === 'given-up') messages.push('You gave this game up.');
  if (game.status === 'playing' && !listEmptyCells(game).length)
    messages.push('Every cell is filled, but not every digit is right.');
  return messages;
}
