/** Replaces the English text in a Sudoku state of release 1.0.0 or 1.1.0 with typed values. */

import { convertExplanation, type ReleasedExplanation } from './0007-sudoku-explanation.ts';
import { parseCells, parseEliminations, parseNumbers } from './0007-sudoku-text.ts';

/** The kind of each report that has no parameters, by its text. */
const REPORT_KINDS = new Map([
  ['There is nothing to undo.', 'nothing-to-undo'],
  ['There is nothing to redo.', 'nothing-to-redo'],
  ['There is no mistake to go back from.', 'no-mistake'],
  ['The first mistake is too old to undo, so the wrong entries were cleared.', 'mistakes-cleared'],
  ['None of our techniques leads to a digit from here. Hint will reveal one.', 'no-step'],
]);

/**
 * Converts the parsed JSON `state` of a Sudoku, as migration 0003 left it. Returns the same object if it holds no
 * text, and never modifies it.
 */
export function convertSudokuState(state: Record<string, unknown>): Record<string, unknown> {
  const { report } = state;
  const explanation = state.explanation as ReleasedExplanation | undefined;
  let converted = state;
  if (typeof report === 'string') converted = { ...converted, report: convertReport(report) };
  if (explanation?.result) converted = { ...converted, explanation: convertExplanation(explanation) };
  return converted;
}

/**
 * Returns the typed value of the report `text`. Returns undefined for the notices that only release 1.0.0 stored as
 * reports (an import's grade, and a control rejected after the game's end), which are now shown once and not stored.
 */
function convertReport(text: string): object | undefined {
  const [cell] = parseCells(text);
  const numbers = parseNumbers(text);
  const [digit] = numbers;
  const toApplied = (conclusion: object) => ({ kind: 'applied', conclusion });
  if (text.startsWith('Checked:')) return { kind: 'checked', wrongCount: numbers[0], emptyCount: numbers[1] };
  if (text.startsWith('Hint:')) return { kind: 'hint', cell, digit };
  if (text.startsWith('Went back')) return { kind: 'rewound', moveCount: numbers[0] };
  if (text.startsWith('Done: Place')) return toApplied({ kind: 'place', cell, digit });
  if (text.startsWith('Done: Note')) return toApplied({ kind: 'restore-note', cell, digit });
  if (text.startsWith('Done: Clear')) return toApplied({ kind: 'clear', cell });
  if (text.startsWith('Done: Remove'))
    return toApplied({ kind: 'eliminate', candidates: parseEliminations(text) });
  const kind = REPORT_KINDS.get(text);
  return kind ? { kind } : undefined;
}
