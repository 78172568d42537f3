/** Sessions, which identify the player. A session holds little besides the player id; games have their own rows. */

import { promisify } from 'node:util';
import type { Request, RequestHandler } from 'express';
import session, { type SessionData } from 'express-session';
import { getLocalDay } from '../../core/dates.ts';
import type { Caller, ServiceContext } from '../../services/context.ts';
import { awaitOptionalWrite } from '../../storage/database/optional-write.ts';
import type { Flash, FlashMessage } from '../../storage/formats/flash.ts';
import type { SessionState } from '../../storage/formats/session.ts';
import { PLAYER_LIFETIME_MS } from '../../storage/repositories/players.ts';
import { ROW_OVERHEAD_BYTES } from '../../storage/repositories/quota.ts';
import { formatFlash } from '../rendering/flash-text.ts';
import { getCaller } from './caller.ts';
import { firstSessionRequests } from './first-sessions.ts';
import { createBadRequestError } from './http-error.ts';
import { getIpAccount } from './rate-limits.ts';
import { DatabaseSessionStore, SESSION_COOKIE_OPTIONS, unsavedSessions } from './session-store.ts';
import { consumeVisitorToken, getVisitorTokenLifetimeMs } from './visitor-cookie.ts';

declare module 'express-session' {
  /** The session's fields. Add any new field to `SessionState`, so that `sessionCodec` stores it. */
  interface SessionData extends SessionState {
    playerId: string;
  }
}

/** Creates the middleware that loads the session of the cookie `cookieName`, which is signed by `secret`. */
export const createSessionLoader = (
  { storage }: ServiceContext,
  cookieName: string,
  secret: string,
): RequestHandler =>
  session({
    name: cookieName,
    secret,
    store: new DatabaseSessionStore(storage),
    resave: false,
    saveUninitialized: false,
    cookie: SESSION_COOKIE_OPTIONS,
  });

/**
 * Detaches an unchanged session as its response ends, so that express-session does not hash it again to look for
 * changes. Only `updateSession` changes a session, and it also gives the cookie a lifetime.
 */
export const detachUnchangedSession: RequestHandler = (request, response, next) => {
  const { end } = response;
  response.end = (...args: unknown[]) => {
    if (!request.session?.cookie.expires) Object.assign(request, { session: undefined });
    return Reflect.apply(end, response, args);
  };
  next();
};

/**
 * Creates the middleware with which the first request of each day renews the session and its cookie. If the database is
 * unavailable, a later request retries.
 */
export const createSessionRenewer =
  ({ storage, now }: ServiceContext): RequestHandler =>
  async (request, _response, next) => {
    // express-session skips a request that has no path, such as `OPTIONS *`.
    if (!request.session) throw createBadRequestError('It names no page.');
    const { playerId, lastVisitDay } = request.session;
    if (
      playerId &&
      lastVisitDay !== getLocalDay(now()) &&
      (await awaitOptionalWrite(storage.players.recordVisit(playerId)))
    ) {
      await awaitOptionalWrite(updateSession(request, { lastVisitDay: getLocalDay(now()) }));
    }
    next();
  };

/**
 * Merges `data` into the session of `request` and saves it immediately. With express-session's save at the end of the
 * response, the browser could follow a redirect before the session is stored.
 */
export async function updateSession(request: Request, data: Partial<SessionData>): Promise<void> {
  const { cookie } = Object.assign(request.session, data);
  cookie.maxAge = PLAYER_LIFETIME_MS;
  // express-session resends a changed session's cookie with only `Expires`, a date from the server's clock, which
  // signs the player out if that clock is behind. Add `Max-Age`, which is relative and takes precedence.
  const lifetime = { maxAge: PLAYER_LIFETIME_MS / 1000, expires: new Date(Date.now() + PLAYER_LIFETIME_MS) };
  const attributes = { ...SESSION_COOKIE_OPTIONS, ...lifetime, path: '/', secure: request.secure };
  Object.defineProperty(cookie, 'data', { value: attributes, configurable: true });
  await promisify(request.session.save).call(request.session);
}

/** Returns the caller of `request`. If the caller is a visitor, first creates a player and a session. */
export async function getOrCreatePlayerCaller(request: Request, context: ServiceContext): Promise<Caller> {
  if (!request.session.playerId) await createPlayerSession(request, context);
  return getCaller(request);
}

/** Assigns the request's empty session to a new player, or to the player of its visitor token, and inserts its row. */
async function createPlayerSession(request: Request, { storage, now }: ServiceContext): Promise<void> {
  // Charge the quota for two rows: the player and the session.
  using charge = storage.quota.chargeAccounts([getIpAccount(request)], 2 * ROW_OVERHEAD_BYTES);
  const visitorToken = consumeVisitorToken(request);
  const playerId = await storage.players.create(visitorToken, getVisitorTokenLifetimeMs(request));
  storage.quota.setIpAccount(playerId, getIpAccount(request));
  unsavedSessions.add(request.session);
  await updateSession(request, { playerId, lastVisitDay: getLocalDay(now()) });
  charge.confirm();
  if (!visitorToken) firstSessionRequests.add(request);
}

/** Stores `flash` in the session of `request`, for the next page to display. */
export const setFlash = (request: Request, flash: Flash): Promise<void> => updateSession(request, { flash });

/** Stores a flash that has only `message`. */
export const setFlashMessage = (request: Request, message: FlashMessage): Promise<void> =>
  setFlash(request, { messages: [message] });

/** Returns the flash in the session of `request` and removes it, so that it is displayed only once. */
export async function consumeFlash(request: Request): Promise<Flash> {
  const { flash } = request.session;
  if (flash) await awaitOptionalWrite(updateSession(request, { flash: undefined }));
  return flash ?? {};
}

/** Consumes the flash of `request`, and returns the text of its messages, or null if there are none. */
export const consumeFlashText = async (request: Request): Promise<string | null> =>
  formatFlash(await consumeFlash(request));
