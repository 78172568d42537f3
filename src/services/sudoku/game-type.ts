import type { SudokuGame, SudokuSetup } from '../../sudoku/game/game.ts';
import type { GameType } from '../games/game-type.ts';
import type { SudokuForm } from './form.ts';
import { SUDOKU_TYPE_NAME, sudokuRules } from './rules.ts';
import { sudokuScoring } from './scoring.ts';

/** Sudoku: classic, pattern and daily. */
export const sudokuGameType: GameType<SudokuGame, SudokuForm, SudokuSetup> = {
  name: SUDOKU_TYPE_NAME,
  basePath: '/sudoku',
  modes: ['ordinary', 'pattern', 'daily'],
  playsOffline: true,
  rules: sudokuRules,
  scoring: sudokuScoring,
};
