import type { StatusMessage } from '../../../sudoku/game/status-message.ts';
import { getCellName } from '../../../sudoku/grid/grid.ts';
import { describeConclusion } from './conclusion.ts';

/** Returns the text of a control's report. */
export function formatStatusMessage(message: StatusMessage): string {
  switch (message.kind) {
    case 'checked':
      return `Checked: ${message.wrongCount} wrong, ${message.emptyCount} empty.`;
    case 'hint':
      return `Hint: ${getCellName(message.cell)} is ${message.digit}.`;
    case 'applied':
      return `Done: ${describeConclusion(message.conclusion)}`;
    case 'rewound':
      return message.moveCount === 1
        ? 'Went back 1 move, to the last position with no mistake.'
        : `Went back ${message.moveCount} moves, to the last position with no mistake.`;
    case 'nothing-to-undo':
      return 'There is nothing to undo.';
    case 'nothing-to-redo':
      return 'There is nothing to redo.';
    case 'no-mistake':
      return 'There is no mistake to go back from.';
    case 'mistakes-cleared':
      return 'The first mistake is too old to undo, so the wrong entries were cleared.';
    case 'no-step':
      return 'None of our techniques leads to a digit from here. Hint will reveal one.';
  }
}
