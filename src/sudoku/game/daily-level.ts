import { type Day, getWeekdayIndex } from '../../core/dates.ts';
import type { Level } from '../generator/levels.ts';

/** The level of the daily Sudoku for each weekday, from Monday to Sunday. */
const LEVEL_BY_WEEKDAY: readonly Level[] = ['easy', 'easy', 'medium', 'medium', 'medium', 'hard', 'hard'];

/** Returns the level of the daily Sudoku for `day`. */
export const getDailyLevel = (day: Day): Level => LEVEL_BY_WEEKDAY[getWeekdayIndex(day)];
