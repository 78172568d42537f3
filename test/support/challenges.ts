/** Creates, joins and reads challenges through their pages. */
import { getPageSolution } from './sudoku.ts';

/** Creates a challenge with the form values in `fields`. Returns the challenge's page as `owner` sees it. */
export const createChallengeAs = (owner, fields = {}) =>
  owner.post('/challenges/new', { action: 'create', ...fields });

/** Joins the challenge at `path` as `name`. Returns the next page, which on success is the game's. */
export const joinChallengeAs = (player, { path }, name = 'Sam') =>
  player.post(path, { action: 'join', name });

/** Reloads a challenge's `page`, and returns each row of its results table as an array of cell texts. */
export const fetchResultRows = async (page) =>
  (await page.reload())
    .queryAll('#results tbody tr')
    .map((row) => row.querySelectorAll('th, td').map(({ text }) => text.trim()));

/** Returns the correct digits of the first `count` empty cells on a Sudoku `page`, by cell name. */
export function getCorrectEntries(page, count) {
  const solution = getPageSolution(page);
  const emptyCellNames = page
    .queryAll('.board [data-state=empty]')
    .map((input) => input.getAttribute('name'));
  return Object.fromEntries(emptyCellNames.slice(0, count).map((name) => [name, solution[name]]));
}
