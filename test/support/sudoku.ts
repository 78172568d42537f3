/** Opens, reads and solves Sudoku pages. */
import { CELLS, getCellName, parseGrid } from '../../src/sudoku/grid/grid.ts';
import { solveGrid } from '../../src/sudoku/solver/solve.ts';

/** A puzzle whose solution has 1 in the empty cell r1c1. A 2 in that cell is wrong but conflicts with no given. */
export const SAMPLE_PUZZLE =
  '050703060007000800000816000000030000005000100730040086906000204840572093000409000';

/** Imports `SAMPLE_PUZZLE` as a new player of `site`, and returns the game's page. */
export const openSamplePuzzle = (site) =>
  site.createPlayer().post('/sudoku/import', { puzzle: SAMPLE_PUZZLE });

/** Solves `puzzle`, a string of 81 characters. Returns the solution as form fields: a digit for each cell name. */
export function getSolutionFields(puzzle) {
  const { solution } = solveGrid(parseGrid(puzzle));
  return Object.fromEntries(CELLS.map((cell) => [getCellName(cell), String(solution[cell])]));
}

/** Returns the puzzle on `page` as 81 digits, with 0 for each cell that is not a given. */
export const getPageGivens = (page) =>
  page
    .queryAll('.board input')
    .map(({ attributes }) => (attributes['data-state'] === 'given' ? attributes.value : '0'))
    .join('');

/** Solves the puzzle on `page` from its givens. Returns the digits by cell name. */
export const getPageSolution = (page) => getSolutionFields(getPageGivens(page));

/** Returns the names of the cells on `page` whose `data-state` is `state`. */
export const listCellsInState = (page, state) =>
  page.queryAll(`.board [data-state=${state}]`).map((input) => input.getAttribute('name'));

/** Returns the `data-state` of the cell `cellName` on `page`. */
export const getPageCellState = (page, cellName) =>
  page.queryAll(`[name=${cellName}]`)[0].getAttribute('data-state');

/** Returns the notes of the cell `cellName` on `page`, as a string of digits. */
export const getPageCellNotes = (page, cellName) =>
  page.queryAll(`[name=${cellName}]`)[0].parentNode.querySelector('.notes')?.text ?? '';

/** Returns the digit after `digit` as a string, wrapping from 9 to 1. */
export const getDifferentDigit = (digit) => String((Number(digit) % 9) + 1);

/** Submits the complete solution of the Sudoku on `page`, and returns the next page. */
export const winSudoku = (page) => page.press('save', getPageSolution(page));
