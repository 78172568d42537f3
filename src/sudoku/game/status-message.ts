/** What a control reports about the board, as data that is stored with the game. The view supplies the text. */

import type { Candidate } from '../techniques/model/deduction.ts';

/** The change to the board that an explanation concludes with, and that Apply makes. */
export type Conclusion =
  | { kind: 'place' | 'restore-note'; cell: number; digit: number }
  | { kind: 'eliminate'; candidates: Candidate[] }
  | { kind: 'clear'; cell: number };

/** The report of the most recently used control. */
export type StatusMessage =
  | { kind: 'checked'; wrongCount: number; emptyCount: number }
  | { kind: 'hint'; cell: number; digit: number }
  | { kind: 'applied'; conclusion: Conclusion }
  | { kind: 'rewound'; moveCount: number }
  | { kind: 'nothing-to-undo' | 'nothing-to-redo' | 'no-mistake' | 'mistakes-cleared' | 'no-step' };
