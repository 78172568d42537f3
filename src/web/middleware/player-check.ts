/** Rejects a form that was rendered for a player other than the browser's current one. */

import type { Request, RequestHandler } from 'express';
import { z } from 'zod';
import type { ServiceContext } from '../../services/context.ts';
import { getPlayerTag, isTagOfPlayer } from '../../services/player-tag.ts';
import { COOKIES_OFF_ERROR, hasCookies } from './cookies.ts';
import { createTextField, parseFields } from './form-parser.ts';
import { HttpError } from './http-error.ts';

const PLAYER_FIELDS = z.object({ player: createTextField(40).optional() });

const OTHER_PLAYER_ERROR = new HttpError(
  404,
  'Another player is here now',
  'That page was another player’s: this browser has changed player since it was opened. Nothing was changed.',
);

const SIGNED_OUT_ERROR = new HttpError(
  404,
  'This browser is signed out',
  'Since that page was opened, its player has left this browser, replaced their key elsewhere, been deleted or expired. Nothing was changed. If you kept your key, it leads back to your games: see Your key, under More.',
);

const MERGED_PLAYER_ERROR = new HttpError(
  409,
  'That page is out of date',
  'This browser has been given a key since that page was opened, and has more games than the page showed. Nothing was changed. Open the page again.',
);

/** Returns the posted `player` field: a tag, the empty string from a visitor's page, or undefined from `curl`. */
const getPostedTag = (request: Request): string | undefined =>
  parseFields(PLAYER_FIELDS, request.body).player;

/**
 * Creates the middleware that rejects a post unless its `player` field names the session's player, or a player who
 * was merged into that one. A post without a tag acts for whoever the session's player is. The client script's
 * GET for a newer copy of its page is checked likewise, by its `Player-Tag` header.
 */
export const createPlayerCheck =
  (context: ServiceContext): RequestHandler =>
  async (request, response, next) => {
    const sentTag = request.method === 'POST' ? getPostedTag(request) : request.get('Player-Tag');
    if (sentTag === undefined) return next();
    const { playerId } = request.session;
    // A visitor's form would otherwise create a player, such as a challenge's participant, whom no browser can be.
    if (sentTag === '' && !hasCookies(request)) throw COOKIES_OFF_ERROR;
    if (!sentTag || (await isTagOfPlayer(context, sentTag, playerId))) return next();
    // This header tells the client script to keep its pending moves, which it discards after a 404 without it.
    response.setHeader('Player-Changed', 'true');
    if (playerId) throw OTHER_PLAYER_ERROR;
    // Signing out is idempotent, so that a double click or a retry after a lost response reaches the next page.
    if (request.body?.action === 'leave') return next();
    throw hasCookies(request) ? SIGNED_OUT_ERROR : COOKIES_OFF_ERROR;
  };

/** Returns whether the posted form was rendered for a visitor or a merged player, and not for the session's player. */
export function isFormFromEarlierPlayer(request: Request): boolean {
  const postedTag = getPostedTag(request);
  return postedTag !== undefined && postedTag !== getPlayerTag(request.session.playerId);
}

/**
 * Throws a 409 error if `isFormFromEarlierPlayer`. Call it before an action on a whole player, such as deletion, which
 * would otherwise affect more than the form's page showed.
 */
export function assertFormFromCurrentPlayer(request: Request): void {
  if (isFormFromEarlierPlayer(request)) throw MERGED_PLAYER_ERROR;
}
