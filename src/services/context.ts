/** The two arguments that use cases take: the application's dependencies, and the identity of the caller. */

import type { Clock } from '../core/dates.ts';
import type { Random } from '../core/random.ts';
import type { Storage } from '../storage/storage.ts';
import { ServiceError } from './service-error.ts';

/** The dependencies of a service. The random source and the clock are injected, so that tests can control them. */
export interface ServiceContext {
  storage: Storage;
  random: Random;
  now: Clock;
}

/** Identifies who requested a use case. */
export interface Caller {
  /** Undefined for a visitor who is not a player yet. */
  readonly playerId: string | undefined;
  /** The scheduler groups the tasks of visitors by this, since they have no `playerId`. */
  readonly ipAddress: string;
  /** Aborted when the caller no longer needs the result, which cancels the caller's scheduled tasks. */
  readonly signal: AbortSignal;
}

/** Returns the caller's player id. Throws `session-expired` if the caller is not a player. */
export function requirePlayerId({ playerId }: Caller): string {
  if (!playerId) throw new ServiceError('session-expired');
  return playerId;
}
