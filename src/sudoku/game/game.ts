import { createBoardState, getEntryDigit, isLocked } from '../board/board-state.ts';
import type { Level } from '../generator/levels.ts';
import type { PatternName } from '../generator/patterns.ts';
import { CELLS, type Grid, serializeGrid } from '../grid/grid.ts';
import type { Explanation } from './explanation.ts';
import type { BoardHistory } from './history.ts';
import type { StatusMessage } from './status-message.ts';
import type { Timer } from './timer.ts';
import { createTimer } from './timer.ts';

/** The data that is constant throughout a Sudoku game. */
export interface SudokuSetup {
  /** The givens: 81 characters, with `.` for an empty cell. */
  puzzle: string;
  solution: string;
  /**
   * The puzzle's difficulty. `extreme` and `beyond` exist because an imported puzzle may be harder than any
   * generated level.
   */
  grade: Level | 'extreme' | 'beyond';
  pattern?: PatternName;
}

/** The controls that count as help, because they use the solution or the solving techniques. */
export const HELP_TYPES = ['check', 'hint', 'explain', 'rewind', 'solution'] as const;

/** The name of a control that counts as help. */
export type HelpType = (typeof HELP_TYPES)[number];

/** The complete state of a Sudoku game, as plain data. */
export interface SudokuGame extends SudokuSetup, BoardHistory {
  status: 'playing' | 'won' | 'given-up';
  /** The number of uses of each help type. The counts never decrease, even on Undo. */
  helpCounts: Partial<Record<HelpType, number>>;
  timer: Timer;
  /** The message to the player from the most recently used control. */
  statusMessage?: StatusMessage;
  /** The explanation that Explain currently has open. */
  explanation?: Explanation;
  /** The digit mask of the candidates that the player has eliminated, by cell. See `eliminations.ts`. */
  eliminatedMasks?: Partial<Record<number, number>>;
  /**
   * The entry changes and their play times (see `move-log.ts`). Undefined if the game was started on release
   * 1.0.0.
   */
  moveLog?: string;
}

/**
 * The maximum number of moves in a game. A long game has a few hundred, so the limit only stops an automated
 * client from writing indefinitely.
 */
export const MAX_MOVES = 20_000;

/** Creates a setup with `grade` from a generated or imported puzzle. */
export const createSudokuSetup = (
  { puzzle, solution, pattern }: { puzzle: Grid; solution: Grid; pattern?: PatternName },
  grade: SudokuSetup['grade'],
): SudokuSetup => ({ puzzle: serializeGrid(puzzle), solution: serializeGrid(solution), grade, pattern });

/** Creates a game from `setup`, with no moves and with its timer started at `now`. */
export const createSudokuGame = (setup: SudokuSetup, now: number, isRace = false): SudokuGame => ({
  ...setup,
  status: 'playing',
  board: createBoardState(setup.puzzle),
  undo: '',
  redo: '',
  moves: 0,
  helpCounts: {},
  moveLog: '',
  timer: createTimer(now, isRace),
});

/** Returns the level that New Puzzle generates after a game of `grade`. */
export const getNewPuzzleLevel = ({ grade }: SudokuSetup): Level =>
  grade === 'extreme' || grade === 'beyond' ? 'expert' : grade;

/** Returns `game` with the use count of `helpType` incremented. */
export const recordHelp = (game: SudokuGame, helpType: HelpType): SudokuGame => ({
  ...game,
  helpCounts: { ...game.helpCounts, [helpType]: (game.helpCounts[helpType] ?? 0) + 1 },
});

/**
 * Records `helpType` for a control that compares the entries of `game` with its solution. On a board with no entry
 * such a control reveals nothing, so it is not help.
 */
export const recordEntryCheck = (game: SudokuGame, helpType: HelpType): SudokuGame =>
  game.board.entries.some((entry, cell) => entry && !isLocked(game.board.marks[cell]))
    ? recordHelp(game, helpType)
    : game;

/** Returns `game` after its solution was shown on another page. Showing it again counts no second look. */
export const recordSolutionShown = (game: SudokuGame): SudokuGame =>
  game.helpCounts.solution ? game : recordHelp(game, 'solution');

/** Returns whether the player has used any help in the game. */
export const isHelped = ({ helpCounts }: SudokuGame): boolean => Object.keys(helpCounts).length > 0;

/** Returns whether the player has made a move or used help in `game`. */
export const isPlayed = (game: SudokuGame): boolean => game.moves > 0 || isHelped(game);

/** Returns whether the game is in progress and the player has paused it. */
export const isPaused = ({ status, timer }: SudokuGame): boolean =>
  status === 'playing' && timer.paused === true;

/** Returns the cells that have no entry and are not locked. */
export const listEmptyCells = ({ board }: SudokuGame): number[] =>
  CELLS.filter((cell) => !board.entries[cell] && !isLocked(board.marks[cell]));

/** Returns the cells whose entry differs from the solution. */
export const listWrongCells = ({ board, solution }: SudokuGame): number[] =>
  CELLS.filter((cell) => board.entries[cell] && board.entries[cell] !== solution[cell]);

/** Returns the grid of digits on the board: locked cells and entries, including wrong entries. */
export const getBoardDigits = ({ board, solution }: SudokuGame): Grid =>
  Uint8Array.from(CELLS, (cell) =>
    getEntryDigit(isLocked(board.marks[cell]) ? solution[cell] : board.entries[cell]),
  );
