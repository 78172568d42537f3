/** Builds a review's chart of correctly filled cells against play time, with a text alternative. */

import { formatList } from '../../../core/english.ts';
import type { SudokuReview } from '../../../sudoku/coach/review.ts';
import { formatPlayTime } from '../../../sudoku/game/timer.ts';

/** The size of the plot area, in SVG units. The template's view box adds a margin for the labels. */
const PLOT_WIDTH = 320;
const PLOT_HEIGHT = 110;

/** The fractions of the empty cells for which the caption gives a time, keyed by their wording in the caption. */
const MILESTONE_FRACTIONS = { 'a quarter': 1 / 4, half: 1 / 2, 'three quarters': 3 / 4 };

/** The view model of the chart in `views/sudoku/review/review.ejs`. */
export interface ChartView {
  width: number;
  height: number;
  emptyCellCount: number;
  duration: string;
  /** The SVG path of a step line that rises at each correct digit. */
  linePath: string;
  /** The horizontal extent of each stall, in the order of the review's stall list. */
  stalls: { x: number; width: number }[];
  /** A one-sentence summary of the chart. */
  caption: string;
  /** The chart's data points, for the table that is its text alternative. */
  rows: { time: string; correctCount: number }[];
}

/** Lays out the chart of a review. */
export function buildChartView({ durationMs, emptyCellCount, progress, stalls }: SudokuReview): ChartView {
  const toPlotX = (timeMs: number) => Math.round((timeMs / (durationMs || 1)) * PLOT_WIDTH);
  const toPlotY = (correctCount: number) =>
    Math.round(PLOT_HEIGHT * (1 - correctCount / (emptyCellCount || 1)));
  // The move log has a resolution of one second. Keep only the last of several points with the same time.
  const points = progress.filter(({ timeMs }, index) => timeMs !== progress[index + 1]?.timeMs);
  const milestones = Object.entries(MILESTONE_FRACTIONS).flatMap(([label, fraction]) => {
    const point = points.find(({ correctCount }) => correctCount >= emptyCellCount * fraction);
    return point ? [`${label} by ${formatPlayTime(point.timeMs)}`] : [];
  });
  const summary = `${points[points.length - 1].correctCount} of the ${emptyCellCount} empty cells were rightly filled in ${formatPlayTime(durationMs)}`;
  return {
    width: PLOT_WIDTH,
    height: PLOT_HEIGHT,
    emptyCellCount,
    duration: formatPlayTime(durationMs),
    linePath: `M0 ${PLOT_HEIGHT}${points.map(({ timeMs, correctCount }) => `H${toPlotX(timeMs)}V${toPlotY(correctCount)}`).join('')}H${PLOT_WIDTH}`,
    stalls: stalls.map(({ startMs, endMs }) => ({
      x: toPlotX(startMs),
      width: toPlotX(endMs) - toPlotX(startMs),
    })),
    caption: milestones.length ? `${summary}: ${formatList(milestones)}.` : `${summary}.`,
    rows: points.map(({ timeMs, correctCount }) => ({ time: formatPlayTime(timeMs), correctCount })),
  };
}
