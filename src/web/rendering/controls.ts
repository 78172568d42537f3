/** The view models of the controls that every game's page shares. */

import type { Request } from 'express';

/** A link's URL and text. */
export interface Link {
  href: string;
  label: string;
}

/** A message for the player, optionally followed by a link. */
export interface Notice {
  text: string;
  link: Link | null;
}

/** Returns the origin of `PUBLIC_URL` or, if that is unset, the protocol and host that `request` used. */
export const getSiteOrigin = (request: Request): string =>
  request.app.get('public origin') ?? `${request.protocol}://${request.host}`;

/** Returns the absolute URL of `path`, for a link that is opened on another device. */
export const getAbsoluteUrl = (request: Request, path: string): string => getSiteOrigin(request) + path;

/** The view model of `views/rendering/confirm.ejs`: a button that requires confirmation. */
export interface ConfirmView {
  /** The name of the field that the confirming button posts. The default is `action`. */
  name?: string;
  /** The value of that field. */
  value: string;
  label: string;
  /** The id of a symbol in `public/art.svg`, or null for no icon. */
  icon: string | null;
  /** The confirmation prompt, which states what the action discards. */
  question: string;
  /** The label of the confirming button. */
  answer: string;
}

/** The view model of `views/rendering/share.ejs`: the Share button and its text. */
export interface ShareView {
  text: string;
  /** The height of the textarea, in rows. */
  rows: number;
  /** Whether the button has the low-emphasis style. */
  quiet: boolean;
}

/** The number of characters in one row of the share textarea on a phone. */
const SHARE_ROW_LENGTH = 34;

/** The share textarea's maximum height. A taller one would extend above a phone's screen, so longer text scrolls. */
const MAX_SHARE_ROWS = 9;

/** Builds a Share control whose text is `lines` followed by the absolute `url`. `lines` must contain no spoilers. */
export function buildShareView(lines: string[], url: string, isQuiet = false): ShareView {
  const allLines = [...lines, url];
  const rowCount = allLines.reduce((sum, line) => sum + Math.ceil(line.length / SHARE_ROW_LENGTH), 0);
  return { text: allLines.join('\n'), rows: Math.min(rowCount, MAX_SHARE_ROWS), quiet: isQuiet };
}
