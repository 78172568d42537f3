/** The setting for highlighting conflicts (equal digits in a unit), which is stored in the player's session. */

import type { Request, RequestHandler } from 'express';
import { z } from 'zod';
import { createEnumField, parseFields } from '../../middleware/form-parser.ts';
import { updateSession } from '../../middleware/session.ts';

const SETTING_FIELDS = z.object({ clashes: createEnumField(['on', 'off']).optional() });

/** Middleware: stores the form's `clashes` field, if any, in the session. The game's route then saves the entries. */
export const saveConflictSetting: RequestHandler = async (request, _response, next) => {
  const { clashes } = parseFields(SETTING_FIELDS, request.body);
  if (clashes && request.session.playerId) await updateSession(request, { conflictHighlighting: clashes });
  next();
};

/** Returns whether the request's session has conflict highlighting on, which is the default. */
export const shouldShowConflicts = ({ session }: Request): boolean => session.conflictHighlighting !== 'off';
