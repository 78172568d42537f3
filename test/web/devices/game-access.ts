/** Queries that show which games a browser can access. */

/** Returns the id of the game on `page`. */
export const getGameId = (page) => page.getValue('game');

/** Returns the sorted ids of the finished and unfinished games that "Your games" lists for `player`. */
export const listGameIds = async (player) =>
  (await player.get('/games'))
    .queryAll('#unfinished li a, #finished li a')
    .map((anchor) => anchor.getAttribute('href').split('/').at(-1))
    .sort();

/** Returns whether `player` can open the Sudoku game that `page` shows. */
export const canOpenGame = async (player, page) =>
  (await player.get(`/sudoku/games/${getGameId(page)}`)).status === 200;
