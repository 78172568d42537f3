/** The routes of every game type. A GET renders the game. A POST applies a form, and redirects to the GET. */

import type { IRouter, Request, Response } from 'express';
import { z } from 'zod';
import type { GameMode } from '../../core/game-modes.ts';
import { getGamePolicy } from '../../core/game-modes.ts';
import type { ServiceContext } from '../../services/context.ts';
import {
  getCurrentGamePath,
  getGamePath,
  getModePath,
  resolveGamePath,
} from '../../services/games/game-paths.ts';
import { viewGame } from '../../services/games/open-game.ts';
import { getIdempotencyKey } from '../../services/games/repeated-forms.ts';
import { submitForm } from '../../services/games/submit-form.ts';
import type { Flash } from '../../storage/formats/flash.ts';
import type { GameRecord } from '../../storage/repositories/game-record.ts';
import { getCaller } from '../middleware/caller.ts';
import {
  createEnumField,
  createIntegerField,
  createTextField,
  parseFields,
} from '../middleware/form-parser.ts';
import { consumeFlash, getOrCreatePlayerCaller, setFlash } from '../middleware/session.ts';
import { redirectSeeOther, sendPage } from '../rendering/page.ts';
import type { WebGameType } from './game-presenter.ts';

/** The fields that the forms of all game types have. */
const COMMON_FIELDS = z.object({
  /** The id and version of the game that the form was rendered from. Without them, it acts on the current game. */
  game: createTextField(40).optional(),
  version: createIntegerField(0, 1_000_000_000).optional(),
  /** Set by the client script to avoid the redirect: `page` asks for the page, and `quiet` for it only if needed. */
  reply: createEnumField(['page', 'quiet']).optional(),
});

/** Registers the page of each mode of `gameType`, and the permanent path of each of its games. */
export function registerPlayRoutes<State>(
  router: IRouter,
  context: ServiceContext,
  gameType: WebGameType<State>,
): void {
  for (const mode of gameType.modes) {
    router
      .route(getModePath(gameType, mode))
      .get((request, response) => handleGameGet(request, response, mode))
      .post((request, response) => handleGamePost(request, response, mode));
  }
  router
    .route(getGamePath(gameType, ':id'))
    .get((request: Request<{ id: string }>, response) =>
      handleGameGet(request, response, 'ordinary', request.params.id),
    )
    .post((request: Request<{ id: string }>, response) =>
      handleGamePost(request, response, 'ordinary', request.params.id),
    );

  /** Returns the caller, and the selector of the requested game. Asking for a current game makes a visitor a player. */
  async function resolveRequest(request: Request, mode: GameMode, gameId: string | undefined) {
    const caller = gameId ? getCaller(request) : await getOrCreatePlayerCaller(request, context);
    return {
      caller,
      selector: { gameId, mode, isFromClientScript: Boolean(request.get('X-Requested-With')) },
    };
  }

  /** Responds with the game's page, which shows the flash message of the last post. */
  async function handleGameGet(
    request: Request,
    response: Response,
    mode: GameMode,
    gameId?: string,
  ): Promise<void> {
    const { caller, selector } = await resolveRequest(request, mode, gameId);
    const game = await viewGame(context, caller, gameType, selector);
    await sendGamePage(request, response, game, Boolean(gameId), await consumeFlash(request));
  }

  /** Applies the posted form to its game, and responds in the way that the form's sender needs. */
  async function handleGamePost(
    request: Request,
    response: Response,
    mode: GameMode,
    gameId?: string,
  ): Promise<void> {
    // Parse the form, so that an invalid one is rejected before anything is loaded. The idempotency key is a hash of
    // the whole form, and so is equal for both clicks of a double click. A background save needs none.
    const { game: formGameId, version, reply } = parseFields(COMMON_FIELDS, request.body);
    const form = gameType.presenter.parseForm(request.body);
    const idempotencyKey = reply === 'quiet' ? undefined : getIdempotencyKey(request.body);

    // Load the game, apply the form and save the result.
    const { caller, selector } = await resolveRequest(request, mode, gameId ?? formGameId);
    const submission = { selector, version, idempotencyKey, form };
    const { game, flash, redirectPath, isClientUpToDate } = await submitForm(
      context,
      caller,
      gameType,
      submission,
    );

    const resolvePath = game.wasCurrent ? getCurrentGamePath : resolveGamePath;
    const path = redirectPath ?? (await resolvePath(context, gameType, game));
    const isAtGamePath = path === getGamePath(gameType, game.id);

    // The client script has already rendered a typed digit, so it needs only the new version. If the mode's page now
    // shows another game, it also needs the permanent path, so that a reload shows the game that was typed in.
    if (reply === 'quiet' && isClientUpToDate && !flash && !redirectPath) {
      if (isAtGamePath) response.setHeader('Content-Location', path);
      return void response.status(204).setHeader('Game-Version', game.version).end();
    }

    // The client script swaps the page in place. A reload cannot repeat that post, so it needs no redirect.
    if (reply && !redirectPath) {
      response.setHeader('Content-Location', path);
      return sendGamePage(request, response, game, isAtGamePath, flash ?? {});
    }

    // Redirect, so that a reload does not repeat the post.
    if (flash?.messages || flash?.draft) await setFlash(request, flash);
    redirectSeeOther(response, path);
  }

  /** Renders `game` with the presenter of its type, and sends the page. */
  async function sendGamePage(
    request: Request,
    response: Response,
    game: GameRecord<State>,
    isAtGamePath: boolean,
    flash: Flash,
  ): Promise<void> {
    const policy = getGamePolicy(game);
    // A challenge game has no page of its own mode, and is listed under the ordinary one.
    const modePath = getModePath(gameType, gameType.modes.includes(game.mode) ? game.mode : 'ordinary');
    const renderContext = { context, request, gameType, game, policy, modePath, isAtGamePath, flash };
    sendPage(response, await gameType.presenter.renderPage(renderContext));
  }
}
