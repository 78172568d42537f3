/** The practice routes. A GET renders the player's exercise. A POST applies an action, and redirects to the GET. */

import type { IRouter } from 'express';
import { z } from 'zod';
import { normalizeDigits } from '../../../core/digits.ts';
import { scheduleTask } from '../../../services/scheduler/scheduler.ts';
import { applyPracticeAction, getOrStartPractice } from '../../../services/sudoku/practice.ts';
import { CELL_NAMES } from '../../../sudoku/grid/grid.ts';
import { getCaller } from '../../middleware/caller.ts';
import { createEnumField, createIntegerField, parseFields } from '../../middleware/form-parser.ts';
import { consumeFlashText, getOrCreatePlayerCaller, setFlashMessage } from '../../middleware/session.ts';
import type { AppContext } from '../../play/app-context.ts';
import { redirectSeeOther, sendPage } from '../../rendering/page.ts';
import { findReturnPath, getPracticeUrl, PRACTICE_PATH, parseTechniqueParameter } from '../urls.ts';
import { renderPracticePage } from './practice-view.ts';

const ACTION_FIELDS = z.object({
  action: createEnumField(['answer', 'show', 'new']),
  /** The number of the exercise that the form was rendered from. Without it, the form acts on the current exercise. */
  position: createIntegerField(1, 1_000_000_000).optional(),
});

/** The schema of typed text, which is trimmed and lowercased, and has its digits converted to ASCII. */
const NORMALIZED_TEXT_FIELD = z.string().transform((text) => normalizeDigits(text).trim().toLowerCase());

/** The additional fields of the action `answer`. */
const ANSWER_FIELDS = z.object({
  cell: NORMALIZED_TEXT_FIELD.transform((cellName) => CELL_NAMES.indexOf(cellName)).refine(
    (cell) => cell >= 0,
    'must name a cell, such as r4c2',
  ),
  digit: NORMALIZED_TEXT_FIELD.pipe(createIntegerField(1, 9)),
});

/** Registers the practice page of each technique. An unknown technique falls through to the 404 handler. */
export function registerPracticeRoutes(router: IRouter, context: AppContext): void {
  router
    .route(`${PRACTICE_PATH}/:technique`)
    .get(async (request, response, next) => {
      const technique = parseTechniqueParameter(request);
      if (!technique) return next();

      // Load the current exercise, or generate one.
      const caller = await getOrCreatePlayerCaller(request, context);
      const practice = await getOrStartPractice(context, caller, technique);

      // Render in a scheduled task, since checking the last answer searches the position for steps.
      const flashText = await consumeFlashText(request);
      const renderTask = renderPracticePage(technique, practice, flashText, findReturnPath(request));
      sendPage(response, await scheduleTask(renderTask, getCaller(request)));
    })
    .post(async (request, response, next) => {
      const technique = parseTechniqueParameter(request);
      if (!technique) return next();

      // Parse the form.
      const { action, position: exerciseNumber } = parseFields(ACTION_FIELDS, request.body);
      const answer = action === 'answer' ? parseFields(ANSWER_FIELDS, request.body) : undefined;

      // Apply the action, unless the form was rendered from an exercise that is no longer current.
      const caller = await getOrCreatePlayerCaller(request, context);
      if (!(await applyPracticeAction(context, caller, technique, { action, exerciseNumber, answer }))) {
        await setFlashMessage(request, { kind: 'stale-exercise' });
      }

      // Redirect, so that a reload does not repeat the post.
      redirectSeeOther(response, getPracticeUrl(technique, findReturnPath(request)));
    });
}
