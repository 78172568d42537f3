import type { SudokuForm } from '../../../services/sudoku/form.ts';
import type { SudokuGame, SudokuSetup } from '../../../sudoku/game/game.ts';
import { formatPlaySeconds } from '../../../sudoku/game/timer.ts';
import type { GamePresenter } from '../../play/game-presenter.ts';
import { GRADE_TITLES } from '../../rendering/grade-text.ts';
import { formatHelpCounts } from '../labels.ts';
import { renderReviewPage } from '../review/view.ts';
import { describeSudokuCard } from './card.ts';
import { parseSudokuForm } from './form.ts';
import { renderSudokuPage } from './view.ts';

/** Parses Sudoku's form, and renders its page, its cards and its challenges. */
export const sudokuPresenter: GamePresenter<SudokuGame, SudokuForm> = {
  parseForm: parseSudokuForm,
  renderPage: renderSudokuPage,
  describeCard: describeSudokuCard,
  challenge: {
    title: 'Sudoku',
    setupNoun: 'puzzle',
    rankingText: 'The clock runs from joining to the last digit, and cannot be paused.',
    csvHeaders: { result: 'Seconds', progress: 'Cells filled' },
    // Showing the solution fills every cell, so the count would not be the participant's own progress.
    getCsvProgress: ({ completed, helpCounts }) => (helpCounts.solution ? null : completed),
    formatCategory: (grade) => GRADE_TITLES[grade as SudokuSetup['grade']],
    formatResult: formatPlaySeconds,
    formatProgress: ({ completed, total }) => `${completed} of ${total} cells`,
    formatHelp: formatHelpCounts,
    renderFinishedGame: (game, { title, backLink, viewerGameId }) =>
      renderReviewPage(game, title, viewerGameId, backLink),
  },
};
