import { createHash } from 'node:crypto';
import type { RequestHandler } from 'express';
import type { RegistryContext } from '../../services/games/game-type.ts';
import { createFirstSessionCookieMiddleware, createFirstSessionMerger } from './first-sessions.ts';
import { createSessionLoader, createSessionRenewer, detachUnchangedSession } from './session.ts';
import { createPendingSignOut } from './sign-in.ts';
import { createVisitorCookieMiddleware } from './visitor-cookie.ts';

/**
 * Creates the middleware that determines the request's player, with cookies signed by `secret`. It creates no session:
 * a visitor gets one with their first game.
 */
export function createSessionMiddleware(context: RegistryContext, secret: string): RequestHandler[] {
  // Cookies are not scoped by port, so the name includes a hash of `secret`. Otherwise two sites on one host would
  // overwrite each other's cookies.
  const cookieName = `ninefour-${createHash('sha256').update(secret).digest('hex').slice(0, 6)}`;
  const firstSessionPrefix = `${cookieName}-first-`;
  return [
    createFirstSessionCookieMiddleware(firstSessionPrefix),
    createSessionLoader(context, cookieName, secret),
    detachUnchangedSession,
    createPendingSignOut(context),
    createSessionRenewer(context),
    createVisitorCookieMiddleware(`${cookieName}-visitor`, secret),
    createFirstSessionMerger(context, firstSessionPrefix),
  ];
}
