import type { Day } from '../../core/dates.ts';
import type { Codec } from './codec.ts';
import { type Flash, flashCodec } from './flash.ts';
import type { SessionV1 } from './schemas.ts';

/** What a session stores, apart from its player's id, which is a column. */
export interface SessionState {
  /** The day of the session's latest visit. */
  lastVisitDay?: Day;
  flash?: Flash;
  /** Whether conflicting digits in a Sudoku are highlighted. */
  conflictHighlighting?: 'on' | 'off';
}

/** Codec for `sessions.data`. */
export const sessionCodec: Codec<SessionState, SessionV1> = {
  encode: (session) => ({
    seen: session.lastVisitDay,
    flash: session.flash && flashCodec.encode(session.flash),
    clashes: session.conflictHighlighting,
  }),
  decode: (stored) => ({
    lastVisitDay: stored.seen,
    flash: stored.flash && flashCodec.decode(stored.flash),
    conflictHighlighting: stored.clashes,
  }),
};
