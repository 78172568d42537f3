import { getStateCodec } from '../../src/storage/formats/game-types.ts';

/**
 * Rewrites the stored state of the game on `page`, such as to imitate an older release, and returns the reloaded
 * page. `transformState` receives and returns the state in its stored format.
 */
export async function changeStoredGame({ storage }, page, transformState) {
  const [, sessionId] = /=s:([^.]+)/.exec(decodeURIComponent(page.player.cookie));
  const { playerId } = await storage.sessions.findById(sessionId);
  const game = await storage.games.findById(playerId, page.getValue('game'));
  const codec = getStateCodec(game.typeName);
  const state = codec.decode(transformState(codec.encode(game.state)));
  await storage.games.save(game, { ...game, state, isMove: false });
  return page.reload();
}
