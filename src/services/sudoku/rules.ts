import { sudokuStateCodec } from '../../storage/formats/sudoku.ts';
import { reopenSudokuGame } from '../../sudoku/actions/play.ts';
import { getDailyLevel } from '../../sudoku/game/daily-level.ts';
import type { SudokuGame, SudokuSetup } from '../../sudoku/game/game.ts';
import { createSudokuGame, createSudokuSetup, isHelped, isPlayed } from '../../sudoku/game/game.ts';
import { listPatches } from '../../sudoku/game/patch-stack.ts';
import { isTimerStale, recordViewTime, resumeTimer, stopTimer } from '../../sudoku/game/timer.ts';
import { generateClassicPuzzle } from '../../sudoku/generator/classic-generator.ts';
import type { Level } from '../../sudoku/generator/levels.ts';
import { generatePatternPuzzle } from '../../sudoku/generator/pattern-generator.ts';
import type { GameRules } from '../games/game-rules.ts';
import { applyStaleSudokuForm, applySudokuForm } from './apply-form.ts';
import type { SudokuForm } from './form.ts';
import { addHelpFromCopies } from './help-in-copies.ts';

/** The name under which Sudoku games are stored. */
export const SUDOKU_TYPE_NAME = 'sudoku';

/** Connects the pure rules in `sudoku/` to the game services. */
export const sudokuRules: GameRules<SudokuGame, SudokuForm, SudokuSetup> = {
  *generateSetup({ mode, category = 'easy', day }, random) {
    const level = day === undefined ? (category as Level) : getDailyLevel(day);
    // The classic and pattern versions differ only in their generator.
    const generatePuzzle = mode === 'pattern' ? generatePatternPuzzle : generateClassicPuzzle;
    return createSudokuSetup(yield* generatePuzzle(level, random), level);
  },
  createState: (setup, now, { isChallenge }) => createSudokuGame(setup, now, isChallenge),
  getIdentity: ({ puzzle }) => puzzle,
  summarize: (game) => ({
    status: game.status,
    isPlayed: isPlayed(game),
    hasProgress: isPlayed(game),
    category: game.grade,
    isHelped: isHelped(game),
    playTimeMs: game.timer.elapsedMs,
  }),
  canResume: ({ status }, { allowsReopening }) =>
    status === 'playing' || (status === 'given-up' && allowsReopening),

  suspend: (game) => (game.timer.countingSince === null ? game : { ...game, timer: stopTimer(game.timer) }),
  resume: (game, isByResumeButton) =>
    reopenSudokuGame(isByResumeButton ? { ...game, timer: resumeTimer(game.timer) } : game),
  recordView: (game, now) =>
    game.status === 'playing' && isTimerStale(game.timer, now)
      ? { ...game, timer: recordViewTime(game.timer, now) }
      : game,

  applyForm: async (action) => addHelpFromCopies(action.context, action.game, await applySudokuForm(action)),
  applyStaleForm: async (action) =>
    addHelpFromCopies(action.context, action.game, await applyStaleSudokuForm(action)),

  exportState(game) {
    // The download keeps the arrays of release 1.1.0, which are easier to read than the stored strings.
    const { entries, notes, struck, marks } = game.board;
    const storedState = {
      ...sudokuStateCodec.encode(game),
      board: { entries, notes, struck, marks },
      undo: listPatches(game.undo),
      redo: listPatches(game.redo),
    };
    const { solution, explanation, ruledOut, ...publicState } = storedState;
    const isSolutionShown = game.status === 'won' || (game.status === 'given-up' && game.helpCounts.solution);
    return isSolutionShown ? storedState : publicState;
  },
};
