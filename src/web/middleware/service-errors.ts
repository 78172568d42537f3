import { JOB_TIMEOUT_MS } from '../../services/scheduler/scheduler.ts';
import type { ServiceErrorCode } from '../../services/service-error.ts';
import { MAX_MOVES } from '../../sudoku/game/game.ts';
import { HttpError } from './http-error.ts';

/** The status, heading and message of the error page for each `ServiceError`. */
const ERROR_PAGES: Record<ServiceErrorCode, [status: number, title: string, message: string]> = {
  'session-expired': [
    404,
    'Your session has expired',
    'This browser has no session: it has expired, was signed out or was deleted, or cookies are off. Nothing was changed. If you kept your key, it leads back to your games: see Your key, under More.',
  ],
  'game-not-found': [
    404,
    'Game not found',
    'You have no such game. It was deleted, is somebody else’s, or was never played and has been cleared away. Nothing was changed.',
  ],
  'visitor-has-no-games': [
    404,
    'That game is not this browser’s',
    'A game’s address works only for its player, and this browser has no player. If the game is somebody else’s, ask them to use Share. If it is yours, your key leads back to it: see Your key, under More. Nothing was changed.',
  ],
  'too-many-write-conflicts': [
    409,
    'The game is busy',
    'Too many moves arrived for this game at once, and this one was not made.',
  ],
  'move-limit-reached': [
    422,
    'This game is too long',
    `A game takes at most ${MAX_MOVES} moves, so these were not saved. Hint, Solution and New Puzzle still work.`,
  ],
  'not-challenge-owner': [
    403,
    'That is for the challenge’s maker',
    'Only the player who made a challenge can change it or download its table. Nothing was changed.',
  ],
  'finished-games-hidden': [
    403,
    'That would spoil it',
    'Only those who have finished can see each other’s games.',
  ],
  'finished-game-not-found': [404, 'Game not found', 'Nobody with that number has finished this challenge.'],
  'task-queue-full': [
    503,
    'The site is busy',
    'Too much is being worked out at once. Try again in a moment.',
  ],
  'task-timeout': [
    422,
    'That is too much work',
    `The site gives one request at most ${JOB_TIMEOUT_MS / 1000} seconds.`,
  ],
  'task-aborted': [400, 'That request was abandoned', 'Its connection closed before the answer.'],
};

/** Returns the `HttpError` that presents the service error `code` to the player. */
export const createServiceHttpError = (code: ServiceErrorCode): HttpError =>
  new HttpError(...ERROR_PAGES[code]);
