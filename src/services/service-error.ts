/** The reasons for which a service rejects a call. `web/middleware/service-errors.ts` maps each to a page. */
export type ServiceErrorCode =
  | 'session-expired'
  | 'game-not-found'
  | 'visitor-has-no-games'
  | 'too-many-write-conflicts'
  | 'move-limit-reached'
  | 'not-challenge-owner'
  | 'finished-games-hidden'
  | 'finished-game-not-found'
  | 'task-queue-full'
  | 'task-timeout'
  | 'task-aborted';

/** An expected failure of a use case, which has changed nothing. */
export class ServiceError extends Error {
  readonly code: ServiceErrorCode;

  constructor(code: ServiceErrorCode) {
    super(`The service call was rejected: ${code}.`);
    this.code = code;
  }
}
