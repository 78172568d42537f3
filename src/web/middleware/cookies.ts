/** Reads a request's cookies, and reports their absence. */

import type { Request } from 'express';
import { HttpError } from './http-error.ts';

/** A cookie whose name consists of a known prefix and `suffix`. */
interface PrefixedCookie {
  name: string;
  suffix: string;
  value: string;
}

/** Lists the cookies of `request` whose name starts with `prefix`. Names and values must be in the base64url alphabet. */
export function listCookies({ headers: { cookie = '' } }: Request, prefix: string): PrefixedCookie[] {
  if (!cookie.includes(prefix)) return [];
  const matches = cookie.matchAll(new RegExp(`(?:^|;\\s*)${prefix}([\\w-]+)=([\\w-]*)`, 'g'));
  return Array.from(matches, ([, suffix, value]) => ({ name: prefix + suffix, suffix, value }));
}

/** Returns whether `request` has any cookie. Every page sets one, so after a page this shows whether cookies work. */
export const hasCookies = (request: Request): boolean => Boolean(request.headers.cookie);

/** The error for a browser that has not returned the cookie that an earlier response set. */
export const COOKIES_OFF_ERROR = new HttpError(
  403,
  'This site needs cookies',
  'This browser sent no cookie: cookies are off, or were cleared. Without one, the site cannot tell which games are yours. Nothing was changed. Allow cookies for this site, and try again.',
);
