/** Parses the form of a Bulls and Cows game. */

import { z } from 'zod';
import { COMMAND_NAMES } from '../../bulls/game/interpreter.ts';
import { RULES_NAMES } from '../../bulls/scoring/rules.ts';
import type { BullsForm } from '../../services/bulls/apply-form.ts';
import {
  createEnumField,
  createIntegerField,
  createTextField,
  parseFields,
} from '../middleware/form-parser.ts';

/** Long enough for any command with extra spaces. The limit exists because every input line is stored. */
export const MAX_INPUT_LENGTH = 100;

/**
 * Far above `MAX_NAME_LENGTH`, so that a name that is too long repeats the prompt instead of causing an HTTP
 * error.
 */
const MAX_NAME_FIELD_LENGTH = 1000;

const BULLS_FIELDS = z.object({
  action: createEnumField(['guess', 'name', 'skip', ...COMMAND_NAMES]).optional(),
  input: createTextField(MAX_INPUT_LENGTH).optional(),
  name: createTextField(MAX_NAME_FIELD_LENGTH).optional(),
  mark: createIntegerField(0, 9).optional(),
  rules: createEnumField(RULES_NAMES).optional(),
  rendered_rules: createEnumField(RULES_NAMES).optional(),
});

/** Converts the posted `body` to the action that it requests. Throws an `HttpError` if a field is invalid. */
export function parseBullsForm(body: Record<string, unknown>): BullsForm {
  const fields = parseFields(BULLS_FIELDS, body);
  return { ...getRequestedAction(fields), renderedRules: fields.rendered_rules };
}

function getRequestedAction({ action, input, name, mark, rules }: z.infer<typeof BULLS_FIELDS>): BullsForm {
  if (mark !== undefined) return { type: 'mark', digit: mark, draft: input };
  if (rules) return { type: 'rules', rules };
  if (action === 'skip') return { type: 'skip' };
  if (action === 'name' || (!action && name !== undefined)) return { type: 'name', line: name ?? '' };
  // Pressing a command's button is equivalent to typing the command.
  if (action && action !== 'guess') return { type: 'line', line: action, draft: input };
  return { type: 'line', line: input ?? '' };
}
