import { computerGameType } from '../services/bulls/computer-game-type.ts';
import { bullsGameType } from '../services/bulls/game-type.ts';
import { sudokuGameType } from '../services/sudoku/game-type.ts';
import { computerPresenter } from '../web/bulls/computer-presenter.ts';
import { bullsPresenter } from '../web/bulls/presenter.ts';
import type { WebGameType } from '../web/play/game-presenter.ts';
import { sudokuPresenter } from '../web/sudoku/play/presenter.ts';

/**
 * The registry of game types. Each entry gets its play routes, its permanent game URLs, its cards on the Your games
 * page and, if it defines `scoring`, challenges.
 */
export const GAME_TYPES: readonly WebGameType[] = [
  { ...sudokuGameType, presenter: sudokuPresenter },
  { ...bullsGameType, presenter: bullsPresenter },
  { ...computerGameType, presenter: computerPresenter },
];
