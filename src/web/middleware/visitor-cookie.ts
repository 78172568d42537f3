/**
 * The visitor cookie: a signed random token for a browser that has no session, with nothing stored on the server. If
 * two tabs open their first games concurrently, both send the same token and so get the same player. The player id
 * and the session id are generated independently of the token, which expires soon after its first use.
 */

import { createHmac, hash, randomBytes, timingSafeEqual } from 'node:crypto';
import type { Request, RequestHandler } from 'express';
import { DAY_MS } from '../../core/dates.ts';

/** Returns how long after its first use a visitor token still identifies its player in `request`. */
export function getVisitorTokenLifetimeMs(request: Request): number {
  // A minute is longer than the slowest response takes to deliver the session cookie. But if the response to a post is
  // lost, the visitor may repeat the post much later, and must not join a challenge as a second player.
  return request.method === 'POST' ? DAY_MS : 60_000;
}

/** The verified visitor token of each request that has no session. */
const tokensByRequest = new WeakMap<Request, string>();

/** The visitor token that the response sets, for each request that has no session and no valid token. */
const newTokensByRequest = new WeakMap<Request, string>();

/**
 * Creates middleware that verifies the visitor cookie `cookieName` with `secret`. It sets a new cookie if a visitor
 * has no valid one, and clears the cookie if the browser has a session.
 */
export function createVisitorCookieMiddleware(cookieName: string, secret: string): RequestHandler {
  const cookiePattern = new RegExp(`(?:^|;\\s*)${cookieName}=([\\w-]{16})\\.([\\w-]{43})(?:;|$)`);
  const signToken = (token: string) =>
    createHmac('sha256', secret).update(`visitor ${token}`).digest('base64url');

  return (request, response, next) => {
    const [, token, signature] = cookiePattern.exec(request.headers.cookie ?? '') ?? [];
    const attributes = { httpOnly: true, sameSite: 'lax', secure: request.secure } as const;
    if (request.session.playerId) {
      if (token) response.clearCookie(cookieName, attributes);
    } else if (token && timingSafeEqual(Buffer.from(signature), Buffer.from(signToken(token)))) {
      tokensByRequest.set(request, token);
    } else {
      const newToken = randomBytes(12).toString('base64url');
      newTokensByRequest.set(request, newToken);
      response.cookie(cookieName, `${newToken}.${signToken(newToken)}`, attributes);
    }
    next();
  };
}

/** Returns the valid visitor token that `request` sent, if any. */
export const getVisitorToken = (request: Request): string | undefined => tokensByRequest.get(request);

/**
 * Returns a hash of the visitor token that the browser has after the response to `request`, or the empty string for a
 * player. It distinguishes one visitor from the next visitor in the same browser.
 */
export function getVisitorTag(request: Request): string {
  const token = getVisitorToken(request) ?? newTokensByRequest.get(request);
  return token ? hash('sha256', token, 'base64url') : '';
}

/**
 * Returns the visitor token that `request` sent, if any, and removes any new visitor cookie from the response. Call
 * it when the visitor becomes a player.
 */
export function consumeVisitorToken(request: Request): string | undefined {
  const setCookies = [request.res?.getHeader('Set-Cookie') ?? []].flat().map(String);
  request.res?.setHeader(
    'Set-Cookie',
    setCookies.filter((cookie) => !/^[\w-]+-visitor=/.test(cookie)),
  );
  return getVisitorToken(request);
}
