/** Renders the print pages: a form with the print options, followed by the pages to print. */

import { formatList } from '../../../core/english.ts';
import type { Task } from '../../../core/task.ts';
import type { SolutionAccess } from '../../../services/sudoku/known-puzzles.ts';
import { showSolution } from '../../../sudoku/actions/help-controls.ts';
import { createBoardState } from '../../../sudoku/board/board-state.ts';
import { createSudokuGame, type SudokuSetup } from '../../../sudoku/game/game.ts';
import { LEVELS } from '../../../sudoku/generator/levels.ts';
import { type Grid, parseGrid, serializeGrid } from '../../../sudoku/grid/grid.ts';
import { GRADE_TITLES } from '../../rendering/grade-text.ts';
import { compileTemplate, type Page } from '../../rendering/page.ts';
import { type BoardView, buildBoardView } from '../board/view.ts';
import { type ChoiceView, listLevelChoices } from '../labels.ts';
import { computeSheetChecksum, encodeSheet, MAX_SHEET_PUZZLES, type Sheet } from './sheet.ts';

/** The allowed numbers of puzzles per printed page. `styles/paper.css` has a board size for each value. */
export const PUZZLES_PER_PAGE_VALUES = ['1', '2', '4', '6'] as const;

/** The values of the `parts` query parameter, which selects the pages of a sheet to print. */
export const PARTS_VALUES = ['both', 'puzzles', 'solutions'] as const;

const PARTS_TITLES = { both: 'Puzzles and solutions', puzzles: 'Puzzles only', solutions: 'Solutions only' };

/** Solutions are read but not written on, so they can be smaller than puzzles. */
const SOLUTIONS_PER_PAGE = 12;

/** The reason that a notice gives for withholding a solution. */
const SOLUTION_WITHHELD_REASON = 'It is in play, with one try for each player.';

const SOLUTION_HELP_NOTICE = 'Showing or printing the solution counts as help in your game.';

/** The notice on the page of a single puzzle. */
const PUZZLE_NOTICES: Record<SolutionAccess, string> = {
  withheld: `This puzzle’s solution is not printed. ${SOLUTION_WITHHELD_REASON}`,
  help: SOLUTION_HELP_NOTICE,
  free: '',
};

/** The view model of `views/sudoku/print/printed-page.ejs`, which is one page of paper. */
interface PrintedPageView {
  title: string;
  checksum: string;
  part: 'puzzles' | 'solutions';
  /** The number of boards that fit on the page. `boards` may have fewer. */
  capacity: number;
  boards: BoardView[];
}

/** The view model of `views/sudoku/print/sheet-form.ejs`. */
interface SheetFormView {
  encodedSheet: string;
  puzzleCount: number;
  maxPuzzleCount: number;
  selects: { label: string; name: string; choices: ChoiceView[] }[];
  notice: string;
}

/** The view model of `views/sudoku/print/puzzle-form.ejs`. */
interface PuzzleFormView {
  puzzle: string;
  isSolutionAvailable: boolean;
  isSolutionRequested: boolean;
  notice: string;
}

const renderPrintedPage = compileTemplate<PrintedPageView>('sudoku/print/printed-page');
const renderSheetForm = compileTemplate<SheetFormView>('sudoku/print/sheet-form');
const renderPuzzleForm = compileTemplate<PuzzleFormView>('sudoku/print/puzzle-form');

/** The `Page` properties that all print pages share. */
const COMMON_PAGE_PROPERTIES = {
  navigationPath: '/sudoku/print',
  script: 'print.js',
  style: 'print.css',
} as const;

interface SheetPageOptions {
  sheet: Sheet;
  /** The puzzles of `sheet`, with their solutions. */
  setups: SudokuSetup[];
  /** The viewer's access to the solution of each of `setups`. */
  accessByIndex: SolutionAccess[];
  puzzlesPerPage: (typeof PUZZLES_PER_PAGE_VALUES)[number];
  parts: (typeof PARTS_VALUES)[number];
}

/**
 * Renders the page of `sheet`. Yields after each printed page, since a full sheet would block the event loop
 * too long.
 */
export function* renderSheetPage({
  sheet,
  setups,
  accessByIndex,
  puzzlesPerPage,
  parts,
}: SheetPageOptions): Task<Page> {
  const title = `${LEVELS[sheet.level].title} Sudoku`;
  const checksum = computeSheetChecksum(sheet.level, sheet.puzzles);
  const getPuzzleNumber = (setup: SudokuSetup) => setups.indexOf(setup) + 1;
  const listSetups = (access: SolutionAccess) => setups.filter((_, index) => accessByIndex[index] === access);
  const [withheldSetups, ownSetups] = [listSetups('withheld'), listSetups('help')];
  const notices = [
    withheldSetups.length &&
      `No solution is printed for puzzle ${formatList(withheldSetups.map(getPuzzleNumber))}. ${SOLUTION_WITHHELD_REASON}`,
    ownSetups.length &&
      `You are playing puzzle ${formatList(ownSetups.map(getPuzzleNumber))}. ${SOLUTION_HELP_NOTICE}`,
  ];
  let body = renderSheetForm({
    encodedSheet: encodeSheet(sheet),
    puzzleCount: setups.length,
    maxPuzzleCount: MAX_SHEET_PUZZLES,
    selects: [
      { label: 'Level', name: 'level', choices: listLevelChoices(sheet.level) },
      {
        label: 'On a page',
        name: 'each',
        choices: listChoices(PUZZLES_PER_PAGE_VALUES, puzzlesPerPage, String),
      },
      {
        label: 'Pages',
        name: 'parts',
        choices: listChoices(PARTS_VALUES, parts, (value) => PARTS_TITLES[value]),
      },
    ],
    notice: notices.filter(Boolean).join(' '),
  });

  for (const pageSetups of splitIntoPages(parts === 'solutions' ? [] : setups, Number(puzzlesPerPage))) {
    const boards = pageSetups.map((setup) =>
      buildPuzzleBoardView(setup.puzzle, `Puzzle ${getPuzzleNumber(setup)}`),
    );
    body += renderPrintedPage({ title, checksum, part: 'puzzles', capacity: Number(puzzlesPerPage), boards });
    yield;
  }
  const solutionSetups = parts === 'puzzles' ? [] : setups.filter((setup) => !withheldSetups.includes(setup));
  for (const pageSetups of splitIntoPages(solutionSetups, SOLUTIONS_PER_PAGE)) {
    const boards = pageSetups.map((setup) =>
      buildSolutionBoardView(setup, `Solution ${getPuzzleNumber(setup)}`),
    );
    body += renderPrintedPage({ title, checksum, part: 'solutions', capacity: SOLUTIONS_PER_PAGE, boards });
    yield;
  }
  return { ...COMMON_PAGE_PROPERTIES, title: `${title}, sheet ${checksum}`, body };
}

/** Renders the puzzle of `setup`, and its solution on a second printed page if that is requested and not withheld. */
export function renderPuzzlePage(
  setup: SudokuSetup,
  { isSolutionRequested, access }: { isSolutionRequested: boolean; access: SolutionAccess },
): Page {
  const { puzzle, grade } = setup;
  const title = `${GRADE_TITLES[grade]} Sudoku`;
  const checksum = computeSheetChecksum(grade, [parseGrid(puzzle)]);
  const isSolutionWithheld = access === 'withheld';
  let body = renderPuzzleForm({
    puzzle,
    isSolutionAvailable: !isSolutionWithheld,
    isSolutionRequested,
    notice: PUZZLE_NOTICES[access],
  });
  const puzzleBoard = buildPuzzleBoardView(puzzle, 'Puzzle');
  body += renderPrintedPage({ title, checksum, part: 'puzzles', capacity: 1, boards: [puzzleBoard] });
  if (isSolutionRequested && !isSolutionWithheld) {
    const solutionBoard = buildSolutionBoardView(setup, 'Solution');
    body += renderPrintedPage({ title, checksum, part: 'solutions', capacity: 4, boards: [solutionBoard] });
  }
  return { ...COMMON_PAGE_PROPERTIES, title: 'Sudoku to print', body };
}

/** Renders `grid`, which is not a valid puzzle, without a level or a solution. `notice` gives the reason. */
export function renderInvalidPuzzlePage(grid: Grid, notice: string): Page {
  const puzzle = serializeGrid(grid);
  const checksum = computeSheetChecksum('', [grid]);
  const boards = [buildPuzzleBoardView(puzzle, 'Puzzle')];
  const body =
    renderPuzzleForm({ puzzle, isSolutionAvailable: false, isSolutionRequested: false, notice }) +
    renderPrintedPage({ title: 'Sudoku', checksum, part: 'puzzles', capacity: 1, boards });
  return { ...COMMON_PAGE_PROPERTIES, title: 'Sudoku to print', body };
}

/** Returns a choice for each of `values`, titled by `getTitle`, with `selectedValue` selected. */
const listChoices = <Value extends string>(
  values: readonly Value[],
  selectedValue: Value,
  getTitle: (value: Value) => string,
): ChoiceView[] =>
  values.map((value) => ({ value, title: getTitle(value), isSelected: value === selectedValue }));

/**
 * Builds a board with only the givens of `puzzle`. No other digit is shown, so `puzzle` is also passed as the
 * solution.
 */
const buildPuzzleBoardView = (puzzle: string, label: string) =>
  buildBoardView(createBoardState(puzzle), puzzle, { label, mode: 'static' });

/** Builds a board with the solution of `setup`. */
const buildSolutionBoardView = (setup: SudokuSetup, label: string) =>
  buildBoardView(showSolution(createSudokuGame(setup, 0)).board, setup.solution, { label, mode: 'static' });

/** Splits `setups` into consecutive groups of at most `pageSize`. */
const splitIntoPages = (setups: SudokuSetup[], pageSize: number): SudokuSetup[][] =>
  Array.from({ length: Math.ceil(setups.length / pageSize) }, (_, pageIndex) =>
    setups.slice(pageIndex * pageSize, (pageIndex + 1) * pageSize),
  );
