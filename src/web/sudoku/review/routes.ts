/** The route of a Sudoku game's review. */

import type { IRouter } from 'express';
import { getOwnGame } from '../../../services/games/find-game.ts';
import { scheduleTask } from '../../../services/scheduler/scheduler.ts';
import { sudokuGameType } from '../../../services/sudoku/game-type.ts';
import { getCaller } from '../../middleware/caller.ts';
import type { AppContext } from '../../play/app-context.ts';
import { sendPage } from '../../rendering/page.ts';
import { renderReviewPage } from './view.ts';

/** Registers the review page of a Sudoku game, which only the game's player may open. */
export function registerReviewRoutes(router: IRouter, context: AppContext): void {
  router.get('/sudoku/games/:id/review', async (request, response) => {
    const caller = getCaller(request);
    const { id, state } = await getOwnGame(context, caller, request.params.id, sudokuGameType);
    // Render in a scheduled task, since a review searches for the solving steps of each stall.
    sendPage(response, await scheduleTask(renderReviewPage(state, 'Review of your game', id), caller));
  });
}
