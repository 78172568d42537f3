/** Changes the player of a browser. Each change either completes, or leaves the old session and its cookie intact. */

import type { Request, RequestHandler } from 'express';
import { getLocalDay } from '../../core/dates.ts';
import { LEAVE_COOKIE_PREFIX } from '../../core/leave-cookie.ts';
import type { ServiceContext } from '../../services/context.ts';
import type { RegistryContext } from '../../services/games/game-type.ts';
import { isTagOfPlayer } from '../../services/player-tag.ts';
import { type LinkResult, linkBrowser, type MergeChoice } from '../../services/players/link-browser.ts';
import { awaitOptionalWrite } from '../../storage/database/optional-write.ts';
import { ROW_OVERHEAD_BYTES } from '../../storage/repositories/quota.ts';
import { getCaller } from './caller.ts';
import { listCookies } from './cookies.ts';
import { getIpAccount } from './rate-limits.ts';
import { updateSession } from './session.ts';
import { consumeVisitorToken } from './visitor-cookie.ts';

/** Signs the browser in as the owner of `secret`, under a new session id, which prevents session fixation. */
export async function signIn(
  request: Request,
  context: RegistryContext,
  secret: string,
  mergeChoice: MergeChoice | undefined,
): Promise<LinkResult> {
  const { quota } = context.storage;
  const ipAccount = getIpAccount(request);
  using charge = quota.chargeAccounts([ipAccount], ROW_OVERHEAD_BYTES);

  // Generate the new session, but keep the old one in effect until the transaction has committed.
  const { session, sessionID: oldSessionId } = request;
  request.sessionStore.generate(request);
  const { session: newSession, sessionID: newSessionId } = request;
  Object.assign(request, { session, sessionID: oldSessionId });

  const linkRequest = { secret, mergeChoice, oldSessionId, newSessionId };
  const result = await linkBrowser(context, getCaller(request), linkRequest);
  if ('failure' in result) return result;
  charge.confirm();

  Object.assign(request, { session: newSession, sessionID: newSessionId });
  consumeVisitorToken(request);
  // A leave cookie whose session had already ended would otherwise end this one.
  for (const { name } of listCookies(request, LEAVE_COOKIE_PREFIX)) request.res?.clearCookie(name);
  const playerId = result.ownerId;
  quota.setIpAccount(playerId, ipAccount);
  const kind = session.playerId === playerId ? 'already-signed-in' : 'signed-in';
  // The session's row exists, so only the flash message depends on this write.
  await awaitOptionalWrite(
    updateSession(request, {
      playerId,
      lastVisitDay: getLocalDay(context.now()),
      flash: { messages: [{ kind }] },
    }),
  );
  return result;
}

/**
 * Deletes the session of `request`. The player and their games remain. This replaces express-session's `regenerate`,
 * which sends a new cookie even if the deletion fails.
 */
export async function signOut(request: Request, { storage }: ServiceContext): Promise<void> {
  await storage.sessions.delete(request.sessionID);
  request.sessionStore.generate(request);
}

/** Creates the middleware that signs a browser out if it has the leave cookie of its session's player. */
export const createPendingSignOut =
  (context: ServiceContext): RequestHandler =>
  async (request, response, next) => {
    try {
      for (const { name, suffix: tag } of listCookies(request, LEAVE_COOKIE_PREFIX)) {
        // A cookie that does not match is kept, since it may be for a site on another port of this host.
        if (!(await isTagOfPlayer(context, tag, request.session?.playerId))) continue;
        await signOut(request, context);
        response.clearCookie(name);
      }
    } catch (error) {
      // The error page must not be rendered for the player who has left. The next request tries again.
      Reflect.deleteProperty(request, 'session');
      throw error;
    }
    next();
  };
