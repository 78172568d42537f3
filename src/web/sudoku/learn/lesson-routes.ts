/** The routes of the lesson list and of each technique's lesson. */

import type { IRouter } from 'express';
import type { AppContext } from '../../play/app-context.ts';
import { sendPage } from '../../rendering/page.ts';
import { findReturnPath, LESSONS_PATH, parseTechniqueParameter } from '../urls.ts';
import { renderLessonListPage, renderLessonPage } from './lesson-view.ts';

/** Registers the lesson list and the page of each lesson. Neither route writes to the database. */
export function registerLessonRoutes(router: IRouter, { storage }: AppContext): void {
  router.get(LESSONS_PATH, async (request, response) => {
    // A visitor without a player id has no practice statistics.
    const { playerId } = request.session;
    const statsByTechnique = playerId ? await storage.practice.getStatsByTechnique(playerId) : {};
    sendPage(response, renderLessonListPage(statsByTechnique, findReturnPath(request)));
  });

  router.get(`${LESSONS_PATH}/:technique`, (request, response, next) => {
    // An unknown technique falls through to the 404 handler.
    const technique = parseTechniqueParameter(request);
    if (!technique) return next();
    sendPage(response, renderLessonPage(technique, findReturnPath(request)));
  });
}
