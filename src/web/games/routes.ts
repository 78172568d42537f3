/** The routes of the "Your games" page, which lists a player's games and statistics. */

import type { IRouter } from 'express';
import { z } from 'zod';
import { removeOwnGame } from '../../services/games/remove-game.ts';
import { resumeOwnGame } from '../../services/games/resume-game.ts';
import { deletePlayer } from '../../services/players/delete-player.ts';
import { getCaller } from '../middleware/caller.ts';
import {
  createEnumField,
  createIntegerField,
  createTextField,
  parseFields,
} from '../middleware/form-parser.ts';
import { assertFormFromCurrentPlayer } from '../middleware/player-check.ts';
import { consumeFlashText, setFlash } from '../middleware/session.ts';
import type { AppContext } from '../play/app-context.ts';
import { redirectSeeOther, sendPage } from '../rendering/page.ts';
import { getGameListUrl, renderGameListPage } from './list-view.ts';

const pageNumberField = createIntegerField(1, 100_000).default(1);

/** The page number of each of the two lists. */
const PAGINATION_QUERY = z.object({ unfinished: pageNumberField, finished: pageNumberField });

/** `resume` is the id of the game to resume. */
const RESUME_FIELDS = z.object({ resume: createTextField(40) });

/** `remove` is the id of the game to remove. */
const REMOVE_FIELDS = z.object({ remove: createTextField(40) });

const DELETE_FIELDS = z.object({ action: createEnumField(['delete']) });

/** Registers the "Your games" page and its forms. */
export function registerGameListRoutes(router: IRouter, context: AppContext): void {
  // Shows the lists and the statistics. A visitor gets empty lists, and no player is created.
  router.get('/games', async (request, response) => {
    const pageNumbers = parseFields(PAGINATION_QUERY, request.query);
    const { playerId } = request.session;
    // A deleted player has no session to store a flash message in, so a query parameter selects the message.
    const isDeleted = request.query.deleted !== undefined && !playerId;
    const notice = isDeleted ? 'All your games and your record are gone.' : await consumeFlashText(request);
    sendPage(response, await renderGameListPage(context, playerId, pageNumbers, notice));
  });

  // Resumes a game and redirects to it, removes a game, or deletes the player with all their data.
  router.post('/games', async (request, response) => {
    if (request.body?.resume !== undefined) {
      const { resume: gameId } = parseFields(RESUME_FIELDS, request.body);
      return redirectSeeOther(response, await resumeOwnGame(context, getCaller(request), gameId));
    }
    if (request.body?.remove !== undefined) {
      const { remove: gameId } = parseFields(REMOVE_FIELDS, request.body);
      const pageNumbers = parseFields(PAGINATION_QUERY, request.query);
      await removeOwnGame(context, getCaller(request), gameId);
      await setFlash(request, { messages: [{ kind: 'game-removed' }] });
      return redirectSeeOther(response, getGameListUrl(pageNumbers));
    }
    parseFields(DELETE_FIELDS, request.body);
    assertFormFromCurrentPlayer(request);
    await deletePlayer(context, getCaller(request));
    redirectSeeOther(response, '/games?deleted');
  });
}
