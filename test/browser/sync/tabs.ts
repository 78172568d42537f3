/**
 * Simulates browser tabs: the real `LocalGame` posts to the real server over a network that the test
 * controls.
 */

import { parse } from 'node-html-parser';
import { LocalGame } from '../../../src/browser/sudoku/local-game.ts';
import { SavedGames } from '../../../src/browser/sync/saved-games.ts';

/** An in-memory localStorage. As in the real one, items are own properties, so `Object.keys` lists them. */
export class MemoryStorage {
  getItem(key) {
    return Object.hasOwn(this, key) ? this[key] : null;
  }

  setItem(key, value) {
    this[key] = value;
  }

  removeItem(key) {
    delete this[key];
  }
}

/** Returns the snapshot that a game page embeds. */
export const getSnapshot = ({ html }) =>
  JSON.parse(parse(html).querySelector('#game').getAttribute('data-snapshot'));

/** Returns the tag of the player for whom `page` was rendered. */
export const getPlayerTag = (page) => page.queryAll('html')[0].getAttribute('data-player');

/** Converts a response to the `PostResult` that the client script would derive from it. */
export function toPostResult(page) {
  if (page.status === 204) return { kind: 'saved', version: page.headers['game-version'] };
  if (page.status === 200) return { kind: 'page', snapshot: getSnapshot(page) };
  return page.status === 404
    ? { kind: 'gone' }
    : { kind: 'failed', reason: page.getText('#reason'), isRetryable: false };
}

const NETWORK_FAILURE = { kind: 'failed', reason: 'The server cannot be reached.', isRetryable: true };

let pageLoadCount = 0;

/** A tab that shows a game page. Its posts wait in `posts` until the test delivers or drops them. */
export class Tab {
  posts = [];
  #retry;

  constructor(site, page, storage = new MemoryStorage()) {
    this.player = page.player;
    this.savedGames = new SavedGames(getPlayerTag(page), () => storage);
    this.savedGames.claimStorage();
    this.game = new LocalGame(getSnapshot(page), {
      postFields: (fields) => new Promise((resolve) => this.posts.push({ fields, resolve })),
      savedGames: this.savedGames,
      now: () => site.time,
      scheduleRetry: (callback) => {
        this.#retry = callback;
      },
      pageLoadId: `load${++pageLoadCount}`,
      onChange() {},
    });
    this.game.setVisible(true);
  }

  /**
   * Delivers the oldest post, or else the scheduled retry, and returns its fields. If `lostMessage` is
   * `request` or `response`, that message is lost and the tab sees a network failure.
   */
  async deliverNextPost(lostMessage) {
    if (!this.posts.length) this.#retry?.();
    const post = this.posts.shift();
    if (!post) return undefined;
    const page = lostMessage !== 'request' && (await this.player.post('/sudoku', post.fields));
    post.resolve(lostMessage ? NETWORK_FAILURE : toPostResult(page));
    await new Promise(setImmediate);
    return post.fields;
  }

  /** Delivers posts until none remain, and returns their count. */
  async deliverAllPosts() {
    let postCount = 0;
    while (await this.deliverNextPost()) postCount++;
    return postCount;
  }

  /** Closes the tab, and returns the fields of the posts that are still in flight. */
  close() {
    this.game.flushOnUnload();
    return this.posts.splice(0).map(({ fields }) => fields);
  }

  /** Sets the `entry` of `cell` as one move. */
  typeEntry(cell, entry) {
    this.game.applyEdits([{ cell, entry }]);
  }
}
