/**
 * Reconciles the sessions of a browser that opened several first pages at once. Such requests share no cookie, so each
 * creates a player, and the last session cookie overwrites the others. Each response therefore also sets a
 * first-session cookie, which has a unique name and holds the session id. A request that carries several of these
 * proves that their players are one person, and they are merged.
 */

import type { Request, RequestHandler } from 'express';
import { DAY_MS } from '../../core/dates.ts';
import type { RegistryContext } from '../../services/games/game-type.ts';
import { getPlayerTag } from '../../services/player-tag.ts';
import { mergePlayers } from '../../services/players/merge-players.ts';
import { withPlayerLocks } from '../../services/transactions.ts';
import { isPlayerDeletedError } from '../../storage/database/errors.ts';
import { listCookies } from './cookies.ts';

/** Any request from the browser within this time reconciles its sessions. */
const COOKIE_LIFETIME_MS = DAY_MS;

/** The requests that have created a player without a visitor token. */
export const firstSessionRequests = new WeakSet<Request>();

/**
 * Creates the middleware that sets the cookie, whose name starts with `prefix`, for each of `firstSessionRequests`. It
 * must precede express-session, which also wraps `writeHead`: the session cookie is then the first in the response,
 * for clients that keep only one.
 */
export const createFirstSessionCookieMiddleware =
  (prefix: string): RequestHandler =>
  (request, response, next) => {
    const { writeHead } = response;
    response.writeHead = (...args: unknown[]) => {
      if (firstSessionRequests.has(request)) {
        const attributes = { httpOnly: true, sameSite: 'lax', secure: request.secure } as const;
        const name = prefix + getPlayerTag(request.session.playerId);
        response.cookie(name, request.sessionID, { ...attributes, maxAge: COOKIE_LIFETIME_MS });
      }
      return Reflect.apply(writeHead, response, args);
    };
    next();
  };

/** Creates the middleware that merges the players of the browser's other first sessions into the session's player. */
export const createFirstSessionMerger =
  (context: RegistryContext, prefix: string): RequestHandler =>
  async (request, response, next) => {
    const cookies = listCookies(request, prefix);
    const otherCookies = cookies.filter(({ value }) => value !== request.sessionID);
    // A session that has no cookie of its own, as after signing in with a key, may belong to another person.
    const targetId = otherCookies.length < cookies.length && request.session.playerId;
    for (const { name, value: sessionId } of otherCookies) {
      if (targetId) await mergeSessionPlayer(context, sessionId, targetId);
      response.clearCookie(name);
    }
    next();
  };

/** Merges the player of `sessionId` into `targetId`, unless a concurrent request has done so already. */
async function mergeSessionPlayer(context: RegistryContext, sessionId: string, targetId: string) {
  const sourceId = (await context.storage.sessions.findById(sessionId))?.playerId;
  if (!sourceId || sourceId === targetId) return;
  await withPlayerLocks(context, [sourceId, targetId], (lockedContext) =>
    mergePlayers(lockedContext, sourceId, targetId),
  ).catch((error) => {
    if (!isPlayerDeletedError(error)) throw error;
  });
  await context.storage.players.drain(sourceId);
}
