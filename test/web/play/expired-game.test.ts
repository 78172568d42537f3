/** Tests a post from a page whose unplayed game has expired. */
import { expect, it } from 'vitest';
import { UNPLAYED_LIFETIME_MS } from '../../../src/storage/repositories/players.ts';
import { getTranscriptLines, winBullsGame } from '../../support/bulls.ts';
import { DAY_MS, openSite } from '../../support/site.ts';
import { getGameId, listGameIds } from './game-pages.ts';

/** Wins a game, calls `openUnplayedGame` with the next page, and returns its page after that game has expired. */
async function openExpiredGame(openUnplayedGame = (page) => page) {
  const site = await openSite();
  const page = await openUnplayedGame(await (await winBullsGame(site, 2)).press('skip'));
  site.time += UNPLAYED_LIFETIME_MS + 2 * DAY_MS;
  await site.storage.deleteExpiredRows();
  expect((await page.player.get(page.queryAll('#game')[0].getAttribute('data-address'))).status).toBe(404);
  site.secrets.push('9999');
  return page;
}

it('starts a game with the guess, once, when the game after a win has expired', async () => {
  const page = await openExpiredGame();
  const pressGuess = () => page.press('guess', { input: '1239' });
  const pages = [...(await Promise.all([pressGuess(), pressGuess()])), await pressGuess()];
  expect(new Set(pages.map(getGameId))).toEqual(new Set(await listGameIds(page.player)));
  expect(await listGameIds(page.player)).toHaveLength(1);
  expect(getTranscriptLines(pages[2]).filter((line) => line === '1239')).toHaveLength(1);
});

it('keeps the rules of the expired game', async () => {
  const page = await openExpiredGame((nextPage) => nextPage.press('traditional'));
  const nextPage = await page.press('guess', { input: '1234' });
  expect([nextPage.getValue('rendered_rules'), nextPage.getText('#secret')]).toEqual([
    'traditional',
    expect.stringContaining('1 attempt'),
  ]);
});

it('starts a game of the computer with the answer', async () => {
  const page = await openExpiredGame(({ player }) => player.get('/bulls/computer'));
  const nextPage = await page.press('answer', { bulls: 0, cows: 1 });
  expect(nextPage.getTexts('#history .line')).toEqual([page.getText('#guess')]);
});

it('does not spend a guess for an expired daily on today’s', async () => {
  const page = await openExpiredGame(({ player }) => player.get('/bulls/daily'));
  const nextPage = await page.press('guess', { input: '1234' });
  expect([nextPage.path, nextPage.getValue('input'), nextPage.getText('#secret')]).toEqual([
    '/bulls/daily',
    '1234',
    expect.stringContaining('0 attempts'),
  ]);
});

it('starts no game for a form that names another player’s game', async () => {
  const site = await openSite();
  const [page, otherPage] = [
    await site.createPlayer().get('/bulls'),
    await site.createPlayer().get('/bulls'),
  ];
  expect((await page.press('guess', { input: '1234', game: getGameId(otherPage) })).status).toBe(404);
});
