/** The view model of a player's statistics, which the "Your games" page shows as "Your record". */

import { RULES, RULES_NAMES } from '../../bulls/scoring/rules.ts';
import type { Day } from '../../core/dates.ts';
import { formatCount } from '../../core/english.ts';
import type { PlayerStats, WinStats } from '../../storage/repositories/player-stats.ts';
import { formatPlaySeconds } from '../../sudoku/game/timer.ts';
import { LEVELS } from '../../sudoku/generator/levels.ts';
import { GRADE_TITLES } from '../rendering/grade-text.ts';

/**
 * The number of bars in the histogram of guess counts. The last bar counts the wins in this many guesses or
 * more.
 */
const BAR_COUNT = 10;

const NO_WINS: WinStats = { winCount: 0, helpedCount: 0, bestResult: null, medianResult: null };

/** The wins in one category: a Sudoku grade or a set of Bulls and Cows rules. */
interface WinStatsRow {
  title: string;
  winCount: number;
  helpedWinCount: number;
  bestResult: string;
  medianResult: string;
}

/** The view model of the `#record` section of `views/games/list.ejs`. */
export interface StatsView {
  tables: { title: string; categoryHeader: string; rows: WinStatsRow[] }[];
  /** The histogram of guess counts. Null if the player has no unhelped Bulls and Cows win. */
  chart: { label: string; bars: { label: string; count: number; percent: number }[] } | null;
  streaks: { title: string; lengthText: string }[];
}

/**
 * Builds the tables of wins by category, the histogram of guess counts, and the daily streaks as of `today`.
 */
export async function buildStatsView(stats: PlayerStats, today: Day): Promise<StatsView> {
  const winStatsByCategory = await stats.getWinStats();
  const buildRow = (
    category: string,
    title: string,
    formatResult: (result: number) => string,
  ): WinStatsRow => {
    const winStats = winStatsByCategory.get(category) ?? NO_WINS;
    const formatOptionalResult = (result: number | null) => (result === null ? '–' : formatResult(result));
    return {
      title,
      winCount: winStats.winCount,
      helpedWinCount: winStats.helpedCount,
      bestResult: formatOptionalResult(winStats.bestResult),
      medianResult: formatOptionalResult(winStats.medianResult),
    };
  };
  // Only an imported puzzle can have a grade above Expert, so such a grade is listed only if it has a win.
  const grades = Object.entries(GRADE_TITLES).filter(
    ([grade]) => grade in LEVELS || winStatsByCategory.has(grade),
  );

  const winCounts: number[] = Array(BAR_COUNT).fill(0);
  for (const { guesses, count } of await stats.getGuessDistribution())
    winCounts[Math.min(guesses, BAR_COUNT) - 1] += count;
  const maxWinCount = Math.max(...winCounts);
  const bars = winCounts.map((count, index) => ({
    label: index + 1 < BAR_COUNT ? String(index + 1) : `${BAR_COUNT}+`,
    count,
    percent: Math.round((80 * count) / maxWinCount),
  }));

  return {
    tables: [
      {
        title: 'Sudoku',
        categoryHeader: 'Level',
        rows: grades.map(([grade, title]) => buildRow(grade, title, formatPlaySeconds)),
      },
      {
        title: 'Bulls and Cows',
        categoryHeader: 'Rules',
        rows: RULES_NAMES.map((name) => buildRow(name, RULES[name].title, String)),
      },
    ],
    chart: maxWinCount
      ? {
          bars,
          label: `Games by guesses needed. ${bars.map(({ label, count }) => `${label}: ${count}`).join(', ')}.`,
        }
      : null,
    streaks: [
      { title: 'Daily Sudoku', lengthText: formatCount(await stats.getStreak('sudoku', today), 'day') },
      {
        title: 'Daily Bulls and Cows',
        lengthText: formatCount(await stats.getStreak('bulls', today), 'day'),
      },
    ],
  };
}
