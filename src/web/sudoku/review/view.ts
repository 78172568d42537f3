/** Renders the review of a Sudoku game. It does not check who is viewing, so the caller must authorize the request. */

import { capitalizeFirstLetter, formatList } from '../../../core/english.ts';
import type { Task } from '../../../core/task.ts';
import { createBoardState } from '../../../sudoku/board/board-state.ts';
import {
  type Mistake,
  reviewSudokuGame,
  type Stall,
  type SudokuReview,
} from '../../../sudoku/coach/review.ts';
import type { SudokuGame } from '../../../sudoku/game/game.ts';
import { HINTED_VALUE, MAX_LOG_EVENTS, NON_DIGIT_VALUE } from '../../../sudoku/game/move-log.ts';
import { formatPlayTime } from '../../../sudoku/game/timer.ts';
import { CELLS, getCellName } from '../../../sudoku/grid/grid.ts';
import { TECHNIQUE_NAMES } from '../../../sudoku/techniques/technique-names.ts';
import type { Link } from '../../rendering/controls.ts';
import { GRADE_TITLES } from '../../rendering/grade-text.ts';
import { compileTemplate, type Page } from '../../rendering/page.ts';
import { buildStepView, type ExplanationView } from '../board/explanation.ts';
import { type BoardView, buildBoardView } from '../board/view.ts';
import { formatSudokuOutcome } from '../labels.ts';
import { getBackUrl, getLessonUrl, getPracticeUrl, getSudokuGamePath, LESSONS_PATH } from '../urls.ts';
import { buildChartView, type ChartView } from './chart.ts';

/** A stall (a time span without a new correct digit), with its board and the step that was available. */
interface StallView {
  duration: string;
  /** When the stall started and ended, what ended it, and which wrong entries were on the board. */
  description: string;
  board: BoardView;
  /** The first step toward a digit. Null if no technique leads to a digit. */
  explanation: ExplanationView | null;
  /** A sentence that lists the further steps needed to place a digit. Null if there are none. */
  laterStepsText: string | null;
  /** The distinct techniques of all the steps. */
  techniques: { name: string; lessonUrl: string; practiceUrl: string }[];
}

/** A row of the table of wrong entries. */
interface MistakeView {
  entry: string;
  startTime: string;
  duration: string;
  /** What replaced the wrong entry, such as `erased` or `changed to 4`. */
  resolution: string;
}

/** The view model of `views/sudoku/review/review.ejs`. */
interface ReviewView {
  title: string;
  summary: string;
  /** Null if the game is still in progress, or has no move log. */
  review: { chart: ChartView; stalls: StallView[]; mistakes: MistakeView[] } | null;
  backLink: Link;
}

const renderReview = compileTemplate<ReviewView>('sudoku/review/review');

/**
 * Renders the review of `game` under `title`. The page and its lessons link back to the viewer's own game, with id
 * `viewerGameId`. `backLink` replaces the page's own back link.
 */
export function* renderReviewPage(
  game: SudokuGame,
  title: string,
  viewerGameId?: string,
  backLink?: Link,
): Task<Page> {
  // A review reveals which entries are correct, so a game in progress has no review.
  const review = game.status === 'playing' ? undefined : yield* reviewSudokuGame(game);
  const returnPath = viewerGameId && getSudokuGamePath(viewerGameId);
  const stalls: StallView[] = [];
  for (const stall of review?.stalls ?? []) {
    yield;
    stalls.push(buildStallView(game, stall, returnPath));
  }
  const body = renderReview({
    title,
    summary: formatReviewSummary(game, review),
    review: review
      ? { chart: buildChartView(review), stalls, mistakes: review.mistakes.map(buildMistakeView) }
      : null,
    backLink: backLink ?? { href: getBackUrl(returnPath), label: 'Back to the game' },
  });
  return { title, navigationPath: LESSONS_PATH, style: 'learn.css', body };
}

/** Formats the grade and outcome of `game`, with the reason if `review` is missing or truncated. */
function formatReviewSummary(game: SudokuGame, review?: SudokuReview): string {
  if (game.status === 'playing') return 'This game is still in play. It has no review until it is over.';
  const outcome = `${GRADE_TITLES[game.grade]}, ${formatSudokuOutcome(game)}.`;
  if (!review) return `${outcome} This game has no review: it was begun before moves were logged.`;
  return review.isTruncated
    ? `${outcome} The review ends at ${formatPlayTime(review.durationMs)}, since a log holds ${MAX_LOG_EVENTS} changes.`
    : outcome;
}

/** Formats an entry of the move log, such as `4 in r1c2`. */
const formatLoggedEntry = ({ cell, value }: { cell: number; value: number }): string =>
  `${value === NON_DIGIT_VALUE ? 'text' : value} in ${getCellName(cell)}`;

/** Returns the sentence that says when `stall` started and ended, and what ended it. */
function describeStallEnd({ startMs, endMs, endedBy }: Stall): string {
  const [start, end] = [formatPlayTime(startMs), formatPlayTime(endMs)];
  if (!endedBy) return `From ${start} to ${end}, with no digit found.`;
  const cellName = getCellName(endedBy.cell);
  if (endedBy.value === HINTED_VALUE) return `From ${start} to ${end}, ended by a hint in ${cellName}.`;
  return endedBy.isExplained
    ? `From ${start} to ${end}, ended by the explanation of ${endedBy.value} in ${cellName}.`
    : `From ${start} to ${end}, ended by your ${endedBy.value} in ${cellName}.`;
}

/** Returns the sentence that lists the wrong entries of `stall`, or no sentence if it has none. */
function describeWrongEntries({ wrongEntries }: Stall): string[] {
  if (!wrongEntries.length) return [];
  const entryList = formatList(wrongEntries.map(formatLoggedEntry));
  return wrongEntries.length === 1
    ? [`The board held 1 mistake (${entryList}), which the reasoning leaves out.`]
    : [`The board held ${wrongEntries.length} mistakes (${entryList}), which the reasoning leaves out.`];
}

/** Builds the view of `stall`. Its lesson and practice links have `returnPath` as their `from` parameter. */
function buildStallView({ puzzle, solution }: SudokuGame, stall: Stall, returnPath?: string): StallView {
  const { startMs, endMs, position, hintedCells, wrongEntries, steps } = stall;
  const explanation = steps.length ? buildStepView(position, steps[0]) : null;
  const board = createBoardState(puzzle);
  for (const cell of hintedCells) board.marks[cell] = 'hint';
  for (const cell of CELLS)
    if (position.digits[cell] && !board.marks[cell]) board.entries[cell] = solution[cell];
  for (const { cell, value } of wrongEntries) {
    // Omit a wrong entry in a pattern or target cell, where it would hide the candidates that the step uses.
    if ((explanation?.illustration[cell]?.role ?? 'area') !== 'area') continue;
    board.entries[cell] = value === NON_DIGIT_VALUE ? '?' : String(value);
    board.marks[cell] = 'wrong';
  }

  const laterStepNames = steps.slice(1).map(({ technique }) => TECHNIQUE_NAMES[technique]);
  return {
    duration: formatPlayTime(endMs - startMs),
    description: [describeStallEnd(stall), ...describeWrongEntries(stall)].join(' '),
    board: buildBoardView(board, solution, {
      label: `The board from ${formatPlayTime(startMs)}`,
      mode: 'static',
      illustration: explanation?.illustration,
    }),
    explanation,
    laterStepsText: laterStepNames.length
      ? `From there to a digit: ${formatList(laterStepNames, 'and then')}.`
      : null,
    techniques: [...new Set(steps.map(({ technique }) => technique))].map((technique) => ({
      name: TECHNIQUE_NAMES[technique],
      lessonUrl: getLessonUrl(technique, returnPath),
      practiceUrl: getPracticeUrl(technique, returnPath),
    })),
  };
}

function buildMistakeView(mistake: Mistake): MistakeView {
  const { startMs, endMs, nextValue } = mistake;
  const resolutionsByLogValue: Partial<Record<number, string>> = {
    0: 'erased',
    [NON_DIGIT_VALUE]: 'typed over',
    [HINTED_VALUE]: 'hint',
  };
  return {
    entry: capitalizeFirstLetter(formatLoggedEntry(mistake)),
    startTime: formatPlayTime(startMs),
    duration: formatPlayTime(endMs - startMs),
    resolution:
      nextValue === undefined ? 'left' : (resolutionsByLogValue[nextValue] ?? `changed to ${nextValue}`),
  };
}
