/** Picks the buttons and typed fields of random moves, and records their expected effects in the model. */

import { pickRandom } from '../../../src/core/random.ts';
import { executeSql } from '../../support/database.ts';
import { getPageSolution, listCellsInState } from '../../support/sudoku.ts';
import { hasEnabledButton, isGameOver } from './model.ts';

/** The button values of each game type. A value's probability is proportional to the number of times it is listed. */
export const BUTTON_VALUES = {
  sudoku: [
    'save',
    'save',
    'save',
    'hint',
    'hint',
    'new',
    'medium',
    'back',
    'solution',
    'give-up',
    'pause',
    'resume',
  ],
  bulls: ['guess', 'guess', 'guess', 'guess', 'restart', 'exit', 'traditional', 'standard', 'skip'],
  computer: ['answer', 'answer', 'answer', 'new', 'traditional', 'standard'],
};

/**
 * A function for each game type that picks the fields to type in `tab` before `button` is pressed, records the post's
 * expected effect in the model's `game`, and returns the fields. `currentPage` shows the game before the post, and
 * `isFresh` is true if `tab` shows the same version.
 */
export const MOVE_PLANNERS = {
  sudoku({ model, random }, game, tab, button, currentPage, isFresh) {
    const emptyCells = listCellsInState(tab, 'empty').filter((cell) => !game.entries.has(cell));
    // Of two clicks on Resume, only the second would find the game running and save a typed cell.
    const cell =
      emptyCells.length > 10 && button !== 'resume' && random(3) ? pickRandom(emptyCells, random) : undefined;
    const typedFields = cell
      ? { [cell]: random(4) ? getPageSolution(tab)[cell] : String(1 + random(9)) }
      : {};
    if (isGameOver(currentPage)) return typedFields;
    // The site saves entries from a stale page too, but applies a button only from a fresh page.
    const isTypedWhilePaused = [tab, currentPage].every((page) => hasEnabledButton(page, 'resume'));
    if (cell && !isTypedWhilePaused && listCellsInState(currentPage, 'empty').includes(cell))
      game.entries.set(cell, typedFields[cell]);
    // Check the current page's buttons, because a merge may have disabled help since `tab` was rendered.
    const isButtonApplied =
      isFresh && hasEnabledButton(currentPage, button) && !hasEnabledButton(currentPage, 'resume');
    if (isButtonApplied && button === 'hint') game.hintCount++;
    if (game.entries.size || game.hintCount || (isButtonApplied && button === 'solution'))
      model.recordMove(game);
    return typedFields;
  },

  async bulls({ site, model, random }, game, _tab, button, currentPage, isFresh) {
    const [{ state }] = await executeSql(site.databaseUrl, `select state from games where id = '${game.id}'`);
    const input = random(6)
      ? pickRandom(['0123', '4567', '8901', '2468', '1357'], random)
      : JSON.parse(state).game.secret;
    if (isFresh && !isGameOver(currentPage) && ['guess', 'exit', 'restart'].includes(button))
      model.recordMove(game);
    if (button !== 'guess') return {};
    if (isFresh && !isGameOver(currentPage)) game.guesses.push(input);
    return { input };
  },

  computer({ model, random }, game, _tab, button, _currentPage, isFresh) {
    if (button === 'answer' && isFresh) {
      game.answerCount++;
      model.recordMove(game);
    }
    return { bulls: random(2), cows: random(2) };
  },
};
