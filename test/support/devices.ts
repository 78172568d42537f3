/** Presses Show my key as `player`, and returns the resulting page. */
export const showPlayerKey = (player) => player.post('/devices', { action: 'show' });

/** Returns the key of `player`. */
export const fetchPlayerKey = async (player) => (await showPlayerKey(player)).getText('#key');

/** Returns a new sign-in link of `player`. */
export const fetchSignInLink = async (player) =>
  (await showPlayerKey(player)).queryAll('#link')[0].getAttribute('href');

/** Submits `key` and `fields`, which by default choose to merge, from the browser of `player`. Returns the next page. */
export const linkDevice = (player, key, fields = { games: 'merge' }) =>
  player.post('/devices', { action: 'link', key, ...fields });
