/** Reads which rows each player has, so that a step can be shown to change no other player's data. */

import { executeSql } from '../../support/database.ts';

const ROWS_SQL = `
  select player, 'game ' || id || ' at revision ' || revision as description from games
  union all select player, 'key ' || key from keys
  union all select player, 'session ' || id from sessions
  union all select owner, 'challenge ' || id || ' closed ' || closed from challenges
  order by 1, 2`;

/** Returns a map from each player's id to the descriptions of their games, key, sessions and challenges. */
export async function readRowsByPlayer(site) {
  return Map.groupBy(await executeSql(site.databaseUrl, ROWS_SQL), ({ player }) => player);
}

/** Returns `rowsByPlayer` without the player who has the session of `browser`. */
export function omitOwnRows(rowsByPlayer, browser) {
  const [, sessionId] = /=s:([^.]+)/.exec(decodeURIComponent(browser.player.cookie));
  return [...rowsByPlayer].filter(
    ([, rows]) => !rows.some(({ description }) => description === `session ${sessionId}`),
  );
}
