/** Queries and moves on game pages, which the tests in this directory share. */

import { getPageSolution, listCellsInState } from '../../support/sudoku.ts';

/** Returns the id of the game on `page`. */
export const getGameId = (page) => page.getValue('game');

/** Returns the ids of the games with `status` that "Your games" lists for `player`, in page order. */
export const listGameIds = async (player, status = 'unfinished') =>
  (await player.get('/games'))
    .queryAll(`#${status} li a`)
    .map((link) => link.getAttribute('href').split('/').at(-1));

/** Returns the texts of `player`'s daily streaks: Sudoku, then Bulls and Cows. */
export const getStreaks = async (player) => (await player.get('/games')).getTexts('.streaks dd');

/** Enters the correct digit in the first empty cell of `page`, and returns the resulting page. */
export function enterCorrectDigit(page) {
  const [cell] = listCellsInState(page, 'empty');
  return page.press('save', { [cell]: getPageSolution(page)[cell] });
}
