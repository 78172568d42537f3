/** The express-session store, backed by the `sessions` table. */

import { callbackify } from 'node:util';
import session, { type SessionData } from 'express-session';
import { serializeJson } from '../../storage/formats/codec.ts';
import { type SessionState, sessionCodec } from '../../storage/formats/session.ts';
import { ROW_OVERHEAD_BYTES } from '../../storage/repositories/quota.ts';
import type { Storage } from '../../storage/storage.ts';

/**
 * The session cookie's attributes, which are the same for every session and so are not stored. `updateSession` adds a
 * lifetime only when the cookie is to be sent, because a lifetime makes express-session hash the session one extra
 * time per response.
 */
export const SESSION_COOKIE_OPTIONS = { httpOnly: true, sameSite: 'lax', originalMaxAge: null } as const;

/**
 * The sessions that have no database row yet. Only these are inserted. Any other session is saved with an update, so
 * that a late save cannot recreate a deleted session.
 */
export const unsavedSessions = new WeakSet<object>();

/**
 * Stores sessions in the database. Omits `touch`, which express-session would call, causing a write, on every
 * request.
 */
export class DatabaseSessionStore extends session.Store {
  get: session.Store['get'];
  set: session.Store['set'];
  destroy: session.Store['destroy'];

  constructor({ sessions, quota }: Storage) {
    super();
    this.get = callbackify((id: string) =>
      sessions.findById(id).then(
        (data): SessionData | undefined => data && { ...data, cookie: SESSION_COOKIE_OPTIONS },
        (cause) => {
          // express-session treats ENOENT as "session not found", but here it means that the database's Unix socket
          // is missing. Wrap the error to hide its code.
          throw cause.code === 'ENOENT' ? new Error(cause.message, { cause }) : cause;
        },
      ),
    );
    this.set = callbackify(async (id: string, session: SessionData) => {
      const { cookie, playerId, ...data } = session;
      // A compile error here means that `SessionData` has a field that `sessionCodec` would not store.
      data satisfies Record<Exclude<keyof typeof data, keyof SessionState>, never>;
      // The session row's initial quota charge covers an ordinary flash message. Charge for any excess, such as a
      // flash message that contains a long draft.
      using charge = quota.chargePlayer(
        playerId,
        Buffer.byteLength(serializeJson(sessionCodec, data)) - ROW_OVERHEAD_BYTES / 2,
      );
      await (unsavedSessions.delete(session)
        ? sessions.create(id, playerId, data)
        : sessions.update(id, data));
      charge.confirm();
    });
    this.destroy = callbackify((id: string) => sessions.delete(id));
  }
}
