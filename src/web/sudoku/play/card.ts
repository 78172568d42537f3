import { formatCount } from '../../../core/english.ts';
import { isHelped, listEmptyCells, type SudokuGame } from '../../../sudoku/game/game.ts';
import { formatPlayTime, getSuspendedPlayTime } from '../../../sudoku/game/timer.ts';
import { PATTERNS } from '../../../sudoku/generator/patterns.ts';
import { CELLS } from '../../../sudoku/grid/grid.ts';
import type { CardContent } from '../../play/game-presenter.ts';
import { GRADE_TITLES } from '../../rendering/grade-text.ts';
import { buildThumbnail } from '../board/thumbnail.ts';
import { formatSudokuOutcome } from '../labels.ts';

/** Returns the title, progress or outcome, and thumbnail that the card of `game` shows in a list of games. */
export function describeSudokuCard(game: SudokuGame, now: number): CardContent {
  const progress = `${formatCount(listEmptyCells(game).length, 'cell')} to go, ${formatPlayTime(getSuspendedPlayTime(game.timer, now))} so far`;
  return {
    title: `Sudoku, ${GRADE_TITLES[game.grade]}${game.pattern ? `, ${PATTERNS[game.pattern].title}` : ''}`,
    detail: formatSudokuOutcome(game) ?? (isHelped(game) ? `${progress}, helped` : progress),
    thumbnail: buildThumbnail(
      CELLS.filter((cell) => game.puzzle[cell] !== '.'),
      CELLS.filter((cell) => game.board.entries[cell]),
    ),
    digits: [],
  };
}
