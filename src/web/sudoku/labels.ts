/** The player-facing text for a Sudoku's level, help counts and outcome. */

import { formatCount, formatList } from '../../core/english.ts';
import type { HelpType, SudokuGame, SudokuSetup } from '../../sudoku/game/game.ts';
import { formatPlayTime } from '../../sudoku/game/timer.ts';
import { LEVEL_NAMES, LEVELS, type Level } from '../../sudoku/generator/levels.ts';

/** One option of a `select` element or of a group of buttons. */
export interface ChoiceView {
  /** The value that the form submits. */
  value: string;
  title: string;
  isSelected: boolean;
}

/** Returns a choice for each of `levels`. The level that equals `grade`, if any, is selected. */
export const listLevelChoices = (
  grade: SudokuSetup['grade'],
  levels: readonly Level[] = LEVEL_NAMES,
): ChoiceView[] =>
  levels.map((level) => ({ value: level, title: LEVELS[level].title, isSelected: level === grade }));

const HELP_COUNT_FORMATTERS: Record<HelpType, (count: number) => string> = {
  check: (count) => formatCount(count, 'check'),
  hint: (count) => formatCount(count, 'hint'),
  explain: (count) => formatCount(count, 'explanation'),
  rewind: (count) => `${formatCount(count, 'return')} to a correct position`,
  solution: (count) => `${formatCount(count, 'look')} at the solution`,
};

/** Formats `helpCounts` as text such as `2 hints and 1 check`. Returns the empty string if no help was used. */
export const formatHelpCounts = (helpCounts: Partial<Record<string, number>>): string =>
  formatList(
    Object.entries(helpCounts).map(([helpType, count = 0]) =>
      HELP_COUNT_FORMATTERS[helpType as HelpType](count),
    ),
  );

/** Formats a game's outcome, such as `solved in 7:41 with 2 hints`. Returns null if the game is still in progress. */
export function formatSudokuOutcome({ status, timer, helpCounts }: SudokuGame): string | null {
  if (status !== 'won')
    return status === 'playing' ? null : `given up after ${formatPlayTime(timer.elapsedMs)}`;
  return `solved in ${formatPlayTime(timer.elapsedMs)} with ${formatHelpCounts(helpCounts) || 'no help'}`;
}
