import type { BoardState } from '../../sudoku/board/board-state.ts';
import type { Mark } from '../../sudoku/board/SudokuTextBox.ts';
import type { SudokuGame, SudokuSetup } from '../../sudoku/game/game.ts';
import type { Timer } from '../../sudoku/game/timer.ts';
import { CELLS } from '../../sudoku/grid/grid.ts';
import type { AllKeys, Codec } from './codec.ts';
import { explanationCodec } from './explanation.ts';
import type { SudokuSetupV1, SudokuStateV2 } from './schemas.ts';
import { statusMessageCodec } from './status-message.ts';

/** Codec for the puzzle of a daily or a challenge. */
export const sudokuSetupCodec: Codec<SudokuSetup, SudokuSetupV1> = {
  encode: (setup) => ({
    puzzle: setup.puzzle,
    solution: setup.solution,
    grade: setup.grade,
    pattern: setup.pattern,
  }),
  decode: (stored) => ({
    puzzle: stored.puzzle,
    solution: stored.solution,
    grade: stored.grade,
    pattern: stored.pattern,
  }),
};

const MARK_CODES: Record<Mark, string> = {
  '': '.',
  given: 'g',
  hint: 'h',
  solution: 's',
  correct: 'c',
  wrong: 'w',
};

/** Maps the character code of each of `MARK_CODES` to its mark. */
const MARKS_BY_CHARACTER_CODE: Mark[] = [];
for (const [mark, code] of Object.entries(MARK_CODES))
  MARKS_BY_CHARACTER_CODE[code.charCodeAt(0)] = mark as Mark;

/** Entries and marks are each stored as one string, because parsing many short JSON strings is slow. */
const boardCodec: Codec<BoardState, SudokuStateV2['board']> = {
  encode: (board) => ({
    entries: board.entries.join(' '),
    notes: board.notes,
    struck: board.struck,
    marks: board.marks.map((mark) => MARK_CODES[mark]).join(''),
  }),
  decode: (stored) => ({
    entries: stored.entries.split(' '),
    notes: stored.notes,
    struck: stored.struck,
    marks: CELLS.map((cell) => MARKS_BY_CHARACTER_CODE[stored.marks.charCodeAt(cell)]),
  }),
};

const timerCodec: Codec<Timer, SudokuStateV2['timer']> = {
  encode: (timer) => ({
    elapsed: timer.elapsedMs,
    estimated: timer.estimatedMs,
    since: timer.countingSince,
    paused: timer.paused,
    race: timer.isRace,
    began: timer.startedAt,
  }),
  decode: (stored) => ({
    elapsedMs: stored.elapsed,
    estimatedMs: stored.estimated,
    countingSince: stored.since,
    paused: stored.paused,
    isRace: stored.race,
    startedAt: stored.began,
  }),
};

/**
 * The help counts are shared, not copied, because `isHelped` counts their keys and so cannot take `undefined` values.
 * This type is `never`, which fails to compile below, unless both sides have the same keys.
 */
type HelpCounts =
  AllKeys<SudokuGame['helpCounts']> extends AllKeys<SudokuStateV2['help']>
    ? AllKeys<SudokuStateV2['help']> extends AllKeys<SudokuGame['helpCounts']>
      ? SudokuGame['helpCounts']
      : never
    : never;

/** Codec for a game of Sudoku. */
export const sudokuStateCodec: Codec<SudokuGame, SudokuStateV2> = {
  encode: (game) => ({
    puzzle: game.puzzle,
    solution: game.solution,
    grade: game.grade,
    pattern: game.pattern,
    status: game.status,
    board: boardCodec.encode(game.board),
    undo: game.undo,
    redo: game.redo,
    moves: game.moves,
    help: game.helpCounts satisfies HelpCounts,
    log: game.moveLog,
    timer: timerCodec.encode(game.timer),
    report: game.statusMessage && statusMessageCodec.encode(game.statusMessage),
    ruledOut: game.eliminatedMasks,
    explanation: game.explanation && explanationCodec.encode(game.explanation),
  }),
  decode: (stored) => ({
    puzzle: stored.puzzle,
    solution: stored.solution,
    grade: stored.grade,
    pattern: stored.pattern,
    status: stored.status,
    board: boardCodec.decode(stored.board),
    undo: stored.undo,
    redo: stored.redo,
    moves: stored.moves,
    helpCounts: stored.help satisfies HelpCounts,
    moveLog: stored.log,
    timer: timerCodec.decode(stored.timer),
    statusMessage: stored.report && statusMessageCodec.decode(stored.report),
    eliminatedMasks: stored.ruledOut,
    explanation: stored.explanation && explanationCodec.decode(stored.explanation),
  }),
};
