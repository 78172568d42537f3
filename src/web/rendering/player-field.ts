/** The hidden field with which a form names the player that it was rendered for. `middleware/player-check.ts` checks it. */

import ejs from 'ejs';

/** Matches the start tag of a POST form. Templates escape `>` in attribute values, so the first one ends the tag. */
const POST_FORM_START_TAG = /<form [^>]*?\bmethod="post"[^>]*>/g;

/**
 * Returns `html` with a hidden `player` field in every POST form. The field holds `playerTag`, which is empty for a
 * visitor. `sendPage` calls this for every page, so a template cannot omit the field.
 */
export function addPlayerFields(html: string, playerTag: string): string {
  const field = `<input type="hidden" name="player" value="${ejs.escapeXML(playerTag)}">`;
  return html.replace(POST_FORM_START_TAG, (startTag) => startTag + field);
}
