/** Validates and parses the fields of the form on a Sudoku game's page. */

import { z } from 'zod';
import { SERVICE_ACTIONS, type SudokuForm } from '../../../services/sudoku/form.ts';
import { SUDOKU_ACTIONS } from '../../../sudoku/actions/play.ts';
import { parseEntry } from '../../../sudoku/board/board-state.ts';
import { LOCAL_ACTIONS } from '../../../sudoku/game/moves.ts';
import { countChanges, MAX_CHANGES_PER_POST, type SentMove } from '../../../sudoku/game/sync-protocol.ts';
import { LEVEL_NAMES } from '../../../sudoku/generator/levels.ts';
import { ALL_DIGITS_MASK, CELL_NAMES, CELLS } from '../../../sudoku/grid/grid.ts';
import {
  createEnumField,
  createIntegerField,
  createTextField,
  parseFields,
} from '../../middleware/form-parser.ts';
import { HttpError } from '../../middleware/http-error.ts';

/** The limit on a cell field's length, which fits nine notes separated by commas and spaces. */
const MAX_CELL_LENGTH = 30;

const ENTRY_SCHEMA = createTextField(MAX_CELL_LENGTH).transform(parseEntry).optional();
const DIGIT_MASK_SCHEMA = z.int().min(0).max(ALL_DIGITS_MASK).optional();
const CHANGE_SCHEMA = z.object({
  cell: z.int().min(0).max(80),
  was: ENTRY_SCHEMA,
  entry: ENTRY_SCHEMA,
  add: DIGIT_MASK_SCHEMA,
  remove: DIGIT_MASK_SCHEMA,
});
const MOVE_SCHEMA = z.object({
  id: createTextField(40),
  changes: z.array(CHANGE_SCHEMA).max(CELLS.length),
  action: z.enum(LOCAL_ACTIONS).optional(),
  time: z.int().min(0).optional(),
});

const MOVE_LIST_SCHEMA = z.compile(
  z
    .array(MOVE_SCHEMA)
    .refine((moves) => moves.reduce((sum, move) => sum + countChanges(move), 0) <= MAX_CHANGES_PER_POST),
);

/** The schema of the `moves` field, in which the client script sends its moves as JSON. */
const MOVES_FIELD = z.string().transform((json, context): SentMove[] => {
  try {
    return MOVE_LIST_SCHEMA.parse(JSON.parse(json));
  } catch {
    context.addIssue(`must list up to ${MAX_CHANGES_PER_POST} changes, as the page’s script writes them`);
    return z.NEVER;
  }
});

/**
 * The response to the `changes` field of release 1.0.0's client script. That script discards its pending moves after
 * any status below 500 except 429. After a 503 it keeps them in localStorage, and the reloaded page sends them.
 */
const OUTDATED_SCRIPT_ERROR = new HttpError(
  503,
  'This page is out of date',
  'The site has been upgraded. Reload this page.',
);

const FORM_FIELDS = z.object({
  action: createEnumField([...SUDOKU_ACTIONS, ...SERVICE_ACTIONS]).optional(),
  difficulty: createEnumField(LEVEL_NAMES).optional(),
  drawn: createTextField(81 * (MAX_CELL_LENGTH + 4)).optional(),
  visible: createEnumField(['on']).optional(),
  moves: MOVES_FIELD.optional(),
  time: createIntegerField(0, Number.MAX_SAFE_INTEGER).optional(),
});

const CELL_FIELDS = z.object(
  Object.fromEntries(CELL_NAMES.map((name) => [name, createTextField(MAX_CELL_LENGTH).optional()])),
);

/** Parses the posted `body`. Throws an `HttpError` if a field is invalid or the client script is outdated. */
export function parseSudokuForm(body: Record<string, unknown>): SudokuForm {
  if ('changes' in body) throw OUTDATED_SCRIPT_ERROR;
  const fields = parseFields(FORM_FIELDS, body);
  const cells = new Map<number, string>();
  if (!fields.moves) {
    const cellFields = parseFields(CELL_FIELDS, body);
    for (const cell of CELLS) {
      const text = cellFields[CELL_NAMES[cell]];
      if (text !== undefined) cells.set(cell, parseEntry(text));
    }
  }
  const { action, difficulty, drawn = '', moves, time } = fields;
  return {
    action: difficulty ? 'new' : action,
    difficulty,
    cells,
    renderedEntries: drawn,
    wasBoardVisible: fields.visible === 'on',
    moves,
    timeMs: time,
  };
}
