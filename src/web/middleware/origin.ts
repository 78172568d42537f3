/** The checks that depend on the site's origin, which is `PUBLIC_URL` or else comes from the `Host` header. */

import type { Request, RequestHandler } from 'express';
import type { Logger } from 'pino';
import { createBadRequestError, HttpError } from './http-error.ts';
import { createThrottledWarning } from './throttled-warning.ts';

/** Matches an IPv6 literal or a host name of at most the DNS limit of 253 characters, with an optional port. */
const HOST_PATTERN = /^(\[[\da-f:.]{2,45}\]|[\w.-]{1,253})(:\d{1,5})?$/i;

/** The length to which a header is truncated in the log, because the client controls its value. */
const MAX_LOGGED_HEADER_LENGTH = 300;

const PROXY_ADVICE = 'If a proxy changes the Host header, set PUBLIC_URL to the URL that players open.';

/**
 * Creates middleware that throws a 403 error for a cross-origin request other than GET or HEAD, to prevent cross-site
 * request forgery. A SameSite cookie is insufficient, because another port on the same host counts as the same site.
 *
 * If `publicOrigin` is undefined, links are built from `Host`, so an invalid `Host` is a 400 error. A symptom of a
 * misconfigured proxy is logged to `logger`.
 */
export function createOriginCheck(publicOrigin: string | undefined, logger: Logger): RequestHandler {
  const logWarning = createThrottledWarning(logger);
  const logHeaders = ({ headers, host }: Request, message: string) =>
    logWarning(message, {
      origin: headers.origin?.slice(0, MAX_LOGGED_HEADER_LENGTH),
      host: host?.slice(0, MAX_LOGGED_HEADER_LENGTH),
    });

  /** Returns whether a page of this site sent `request`. */
  function isSameOrigin(request: Request): boolean {
    // Browsers send `Sec-Fetch-Site` only to HTTPS and localhost URLs. Without it, `Origin` decides.
    const { origin, 'sec-fetch-site': fetchSite } = request.headers;
    if (fetchSite && fetchSite !== 'same-origin') return fetchSite === 'none';
    if (origin === undefined || origin === publicOrigin) return true;
    if (!publicOrigin) {
      // The protocol is not compared, because it is unknown behind an untrusted proxy.
      if (origin.replace(/^https?:\/\//, '') === request.host.toLowerCase()) return true;
      // Even if `fetchSite` allows the request, the site's links have the wrong host.
      logHeaders(request, `A form's Origin header differs from its Host header. ${PROXY_ADVICE}`);
    } else if (!fetchSite) {
      logHeaders(request, 'Refused a form whose Origin header differs from PUBLIC_URL.');
    }
    return fetchSite === 'same-origin';
  }

  return (request, _response, next) => {
    if (!publicOrigin && !HOST_PATTERN.test(request.host ?? '')) {
      logHeaders(request, `Refused a request whose Host header is missing or invalid. ${PROXY_ADVICE}`);
      throw createBadRequestError('Its Host header is missing or invalid. Nothing was changed.');
    }
    if (request.method === 'GET' || request.method === 'HEAD' || isSameOrigin(request)) return next();
    throw new HttpError(
      403,
      'That form came from another site',
      'Only this site’s own pages can make a move. Nothing was changed.',
    );
  };
}
