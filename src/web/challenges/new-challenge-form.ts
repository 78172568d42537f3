import { z } from 'zod';
import { RULES_NAMES } from '../../bulls/scoring/rules.ts';
import { LEVEL_NAMES } from '../../sudoku/generator/levels.ts';
import { createEnumField, createTextField } from '../middleware/form-parser.ts';
import type { AppContext } from '../play/app-context.ts';

/** Returns the schema of the new-challenge form. Every game type's fields are posted, whichever type is chosen. */
export function createNewChallengeSchema({ gameTypes }: AppContext) {
  const typeNames = gameTypes.filter(({ scoring }) => scoring).map(({ name }) => name);
  return z.object({
    action: createEnumField(['create']).optional(),
    kind: createEnumField(typeNames).default(typeNames[0]),
    /** Also accepts the name of a set of Bulls and Cows rules, in place of `rules`. */
    level: createEnumField([...LEVEL_NAMES, ...RULES_NAMES, '']).default(''),
    rules: createEnumField(RULES_NAMES).optional(),
    puzzle: z.string().default(''),
    secret: createTextField(100).default(''),
    /** The id of the owner's game whose setup is to be reused. */
    game: createTextField(40).default(''),
    /** The nickname under which the results table shows the owner's win of `game`. */
    name: z.string().optional(),
    help: createEnumField(['allowed', 'off']).default('allowed'),
    /** Differs each time that the form is rendered, which distinguishes a second challenge from a double click. */
    nonce: createTextField(40).optional(),
  });
}

/** The new-challenge form, after validation. */
export type NewChallengeForm = z.output<ReturnType<typeof createNewChallengeSchema>>;
