import { IncomingMessage, ServerResponse } from 'node:http';
import { Socket } from 'node:net';
import type { RequestHandler } from 'express';
import helmet, { type HelmetOptions } from 'helmet';

/** The security header options that are common to HTTP and HTTPS. */
const HELMET_OPTIONS = {
  contentSecurityPolicy: {
    // Helmet's defaults allow inline styles, and upgrade every request to HTTPS, which breaks a site on plain HTTP.
    useDefaults: false,
    directives: {
      defaultSrc: ["'self'"],
      baseUri: ["'none'"],
      formAction: ["'self'"],
      frameAncestors: ["'none'"],
      objectSrc: ["'none'"],
    },
  },
  // Under `no-referrer`, browsers also withhold the `Origin` header that `createOriginCheck` needs.
  referrerPolicy: { policy: 'same-origin' },
  xFrameOptions: { action: 'deny' },
  // These three headers apply only to obsolete browsers and plug-ins.
  xDownloadOptions: false,
  xPermittedCrossDomainPolicies: false,
  xXssProtection: false,
} as const satisfies HelmetOptions;

/** Returns the headers that Helmet sets with `options`. They are constant, so Helmet need not run for each request. */
function listHelmetHeaders(options: HelmetOptions): [string, string][] {
  const response = new ServerResponse(new IncomingMessage(new Socket()));
  helmet(options)(response.req, response, () => {});
  return response.getHeaderNames().map((name) => [name, String(response.getHeader(name))]);
}

// HSTS excludes subdomains, because the host may serve other sites there over plain HTTP.
const HTTPS_HEADERS = listHelmetHeaders({
  ...HELMET_OPTIONS,
  strictTransportSecurity: { includeSubDomains: false },
});
// Browsers ignore these three headers on plain HTTP, and log console warnings for two of them.
const HTTP_HEADERS = listHelmetHeaders({
  ...HELMET_OPTIONS,
  strictTransportSecurity: false,
  crossOriginOpenerPolicy: false,
  originAgentCluster: false,
});

/** Sets the security headers that suit the request's protocol, HTTP or HTTPS. */
export const setSecurityHeaders: RequestHandler = (request, response, next) => {
  for (const [name, value] of request.secure ? HTTPS_HEADERS : HTTP_HEADERS) response.setHeader(name, value);
  next();
};
