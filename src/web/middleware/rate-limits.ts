import type { Request, RequestHandler } from 'express';
import { ipKeyGenerator, rateLimit, type Store } from 'express-rate-limit';
import { SlidingWindow } from '../../core/sliding-window.ts';
import type { QuotaAccount, StorageQuota } from '../../storage/repositories/quota.ts';
import { HttpError } from './http-error.ts';
import { getVisitorToken } from './visitor-cookie.ts';

/**
 * The ratio of an IP address's limit to a player's limit. A whole school can share one IP address: the default limit
 * allows each of 600 pupils 80 requests per minute.
 */
const IP_LIMIT_MULTIPLIER = 40;

/**
 * The ratio of the limit shared by an IP address's visitors (requests without a session) to a player's limit. The
 * default limit allows each of 600 pupils 10 requests per minute before they have a session.
 */
export const VISITOR_LIMIT_MULTIPLIER = 5;

/** Matches `192.0.2.1:5678` or `[2001:db8::1]:5678`, which some proxies forward, and captures the IP address. */
const IP_WITH_PORT_PATTERN = /^(?:([\d.]+):\d+|\[(.+)\](?::\d+)?)$/;

/**
 * Returns the rate limit key for the IP address of `request`, without any port. For IPv6 the key is the subnet, because
 * one subscriber controls a whole subnet.
 */
export const getClientIpKey = (request: Request): string =>
  ipKeyGenerator((request.ip ?? '').replace(IP_WITH_PORT_PATTERN, '$1$2'));

/**
 * Returns the storage quota account of the IP address of `request`. A browser that rejects cookies creates a player with
 * each request, so requests without a cookie have a separate account, and cannot exhaust that of the other browsers.
 */
export const getIpAccount = (request: Request): QuotaAccount => ({
  scope: request.session.playerId || getVisitorToken(request) ? 'address' : 'visitors',
  key: getClientIpKey(request),
});

/** Creates a one-minute sliding window of six 10-second buckets. */
const createMinuteWindow = () => new SlidingWindow(6, 10_000);

/**
 * Creates an express-rate-limit store that counts the last minute's requests on the monotonic clock. The library's
 * default store uses the system clock, which can be set back.
 */
function createMinuteStore(): Store {
  const requestCounts = createMinuteWindow();
  return {
    increment: (key) => ({ totalHits: requestCounts.add(key, 1), resetTime: undefined }),
    decrement: (key) => void requestCounts.add(key, -1),
    resetKey: (key) => requestCounts.delete(key),
  };
}

/** Creates a 429 error that quotes `limitDescription`, and sets `Retry-After` on the response to `request`. */
function createRateLimitError(request: Request, limitDescription: string): HttpError {
  request.res?.setHeader('Retry-After', 60);
  return new HttpError(
    429,
    'Too many requests',
    `The limit is ${limitDescription}. This one changed nothing. Wait a minute, and try again.`,
  );
}

/**
 * Creates middleware that allows `limit` requests per minute for each key from `keyGenerator`. `scopeDescription`
 * ends the error message, as in "for one player".
 */
function createRateLimit(
  limit: number,
  scopeDescription: string,
  keyGenerator: (request: Request) => string,
): RequestHandler {
  return rateLimit({
    limit,
    keyGenerator,
    store: createMinuteStore(),
    standardHeaders: false,
    legacyHeaders: false,
    // A client's headers could make the library's validation print warnings to the console. `readConfig` has already
    // validated the proxy setting.
    validate: false,
    handler: (request, _response, next) =>
      next(createRateLimitError(request, `${limit} requests a minute ${scopeDescription}`)),
  });
}

/** Creates the rate limit per IP address, a multiple of `playerLimit`. It runs before any route or session lookup. */
export const createIpRateLimit = (playerLimit: number): RequestHandler =>
  createRateLimit(playerLimit * IP_LIMIT_MULTIPLIER, 'from one address', getClientIpKey);

/**
 * Creates middleware that limits each player to `playerLimit` requests per minute, and the visitors at each IP
 * address to a shared multiple of that. Also records each player's IP address in `quota`. Must run after
 * the session middleware.
 */
export function createPlayerRateLimit(playerLimit: number, quota: StorageQuota): RequestHandler {
  const limitPlayer = createRateLimit(playerLimit, 'for one player', ({ session }) =>
    String(session.playerId),
  );
  const limitVisitors = createRateLimit(
    playerLimit * VISITOR_LIMIT_MULTIPLIER,
    'from new visitors at one address',
    getClientIpKey,
  );
  return (request, response, next) => {
    const { playerId } = request.session;
    if (!playerId) return limitVisitors(request, response, next);
    quota.setIpAccount(playerId, getIpAccount(request));
    return limitPlayer(request, response, next);
  };
}

/** A rate limit on failed attempts to guess a secret, such as a player key or a challenge code. */
interface FailureLimit {
  /** Throws a 429 error if the sender of `request` has reached the limit. Call it before looking up the secret. */
  assertBelowLimit(request: Request): void;
  /** Counts the wrong `guess` by the sender of `request`. A repeated guess reveals nothing, so it counts once. */
  recordFailure(request: Request, guess: string): void;
}

/**
 * Creates a limit of `playerLimit` different wrong guesses per minute for each player or visitor, and of `ipLimit` for
 * each IP address. The requests without a cookie from one IP address count as one visitor. `failureDescription` names
 * the failures in the error message, as in "wrong keys".
 */
export function createFailureLimit(
  playerLimit: number,
  failureDescription: string,
  ipLimit = playerLimit * IP_LIMIT_MULTIPLIER,
): FailureLimit {
  const failureCounts = createMinuteWindow();
  const countedGuesses = createMinuteWindow();
  const listLimits = (request: Request) => {
    const senderId = request.session.playerId ?? getVisitorToken(request);
    const ipKey = getClientIpKey(request);
    return [
      { key: ipKey, maxFailures: ipLimit, scopeDescription: 'from one address' },
      {
        key: senderId ?? `visitors at ${ipKey}`,
        maxFailures: playerLimit,
        scopeDescription: senderId ? 'for one player' : 'from new visitors at one address',
      },
    ];
  };
  return {
    assertBelowLimit(request) {
      const reachedLimit = listLimits(request).find(
        ({ key, maxFailures }) => failureCounts.getTotal(key) >= maxFailures,
      );
      if (reachedLimit && request.app.enabled('rate limits')) {
        throw createRateLimitError(
          request,
          `${reachedLimit.maxFailures} ${failureDescription} a minute ${reachedLimit.scopeDescription}`,
        );
      }
    },
    recordFailure(request, guess) {
      for (const { key } of listLimits(request)) {
        if (countedGuesses.add(`${key} ${guess}`, 1) === 1) failureCounts.add(key, 1);
      }
    },
  };
}
