/**
 * Looks up a challenge by its code, with a rate limit on wrong codes that makes guessing a code impractical.
 */

import type { Request } from 'express';
import { formatCount } from '../../core/english.ts';
import { type ChallengeAccess, getChallengeAccess } from '../../services/challenges/access.ts';
import { CHALLENGE_CODE_LENGTH, parseChallengeCode } from '../../services/challenges/challenge-code.ts';
import { HttpError } from '../middleware/http-error.ts';
import { createFailureLimit } from '../middleware/rate-limits.ts';
import type { AppContext } from '../play/app-context.ts';

/**
 * Per minute. Allows two typos by each pupil in a class: visitors without a cookie at one IP address share
 * this limit.
 */
const MAX_WRONG_CODES_PER_PLAYER = 60;

/**
 * Per minute. At this rate, one IP address needs about eight years to guess any one of 1,000 challenge codes.
 */
const MAX_WRONG_CODES_PER_IP_ADDRESS = 120;

/** The 404 error for a code that matches no challenge. */
export class UnknownCodeError extends HttpError {
  readonly typedCode: string;

  constructor(typedCode: string) {
    const { length } = parseChallengeCode(typedCode);
    super(
      404,
      'Challenge not found',
      length === CHALLENGE_CODE_LENGTH
        ? 'No challenge has that code. Check each letter and digit. If they are right, it has expired or been deleted.'
        : `A code has ${CHALLENGE_CODE_LENGTH} letters and digits, and that has ${formatCount(length, 'character')}.`,
    );
    this.typedCode = typedCode;
  }
}

/**
 * Returns a function that finds the challenge of `typedCode`, with the requesting player's access to it. The
 * function throws `UnknownCodeError` if there is no such challenge, or a 429 error after too many wrong
 * codes.
 */
export function createChallengeFinder({
  storage,
}: AppContext): (request: Request, typedCode: string) => Promise<ChallengeAccess> {
  const wrongCodeLimit = createFailureLimit(
    MAX_WRONG_CODES_PER_PLAYER,
    'wrong codes',
    MAX_WRONG_CODES_PER_IP_ADDRESS,
  );
  return async (request, typedCode) => {
    const code = parseChallengeCode(typedCode);
    // A code of the wrong length cannot match a challenge, so it does not count toward the limit.
    if (code.length !== CHALLENGE_CODE_LENGTH) throw new UnknownCodeError(typedCode);
    const challenge = await storage.challenges.findByCode(code);
    const access = challenge && (await getChallengeAccess(storage, challenge, request.session.playerId));
    // Over the limit, a valid code gets the same 429 as a wrong code, so the response reveals nothing. The
    // owner and the participants are exempt, because they already know the code.
    if (!access?.isOwner && !access?.participant) wrongCodeLimit.assertBelowLimit(request);
    if (access) return access;
    wrongCodeLimit.recordFailure(request, code);
    throw new UnknownCodeError(typedCode);
  };
}
