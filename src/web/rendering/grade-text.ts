/** The player-facing text for a Sudoku's grade. */

import type { SudokuSetup } from '../../sudoku/game/game.ts';
import { LEVELS } from '../../sudoku/generator/levels.ts';
import type { TechniqueId } from '../../sudoku/techniques/catalogue.ts';
import { TECHNIQUE_NAMES } from '../../sudoku/techniques/technique-names.ts';

/** The display name of each grade, easiest first. */
export const GRADE_TITLES: Record<SudokuSetup['grade'], string> = {
  beginner: LEVELS.beginner.title,
  easy: LEVELS.easy.title,
  medium: LEVELS.medium.title,
  hard: LEVELS.hard.title,
  expert: LEVELS.expert.title,
  extreme: 'Extreme',
  beyond: 'Beyond expert',
};

/** Formats `grade` with its reason. `hardestTechnique` is undefined if the techniques do not solve the puzzle. */
export const formatPuzzleGrade = (grade: SudokuSetup['grade'], hardestTechnique?: TechniqueId): string =>
  hardestTechnique
    ? `${GRADE_TITLES[grade]} (hardest step: ${TECHNIQUE_NAMES[hardestTechnique]})`
    : `${GRADE_TITLES[grade]} (our techniques do not finish it)`;
