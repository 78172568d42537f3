import { describe, expect, it } from 'vitest';
import {
  generateChallengeCode,
  parseChallengeCode,
} from '../../../src/services/challenges/challenge-code.ts';
import { createChallengeAs, joinChallengeAs } from '../../support/challenges.ts';
import { countRowsInTable } from '../../support/database.ts';
import { openSite } from '../../support/site.ts';
import { openSamplePuzzle } from '../../support/sudoku.ts';

describe('a challenge code', () => {
  it('is accepted despite case, spacing and look-alike characters, and is kept in the input if unknown', async () => {
    const site = await openSite();
    const ownerId = await site.storage.players.create();
    const setup = { rules: 'standard', secret: '4711' };
    const challenge = {
      ownerId,
      typeName: 'bulls',
      origin: 'generated',
      allowsHelp: true,
      ownerName: null,
      category: 'standard',
      setup,
      resultToBeat: null,
    };
    await site.storage.challenges.tryInsert({ ...challenge, code: '0125V8KM', ownerKnowsAnswer: true }, null);
    const visitor = site.createPlayer();
    const [form] = (await visitor.get('/')).queryAll('form:has([name=code])');
    const submitCode = (code) =>
      visitor.get(`${form.getAttribute('action')}?${new URLSearchParams({ code })}`);
    for (const typedCode of [
      '0125-V8KM',
      ' olzs ub km ',
      'OI25–v8km',
      '０１２５ｖ８ｋｍ',
      `${site.baseUrl}/c/0125v8km`,
    ]) {
      expect((await submitCode(typedCode)).path).toBe('/c/0125V8KM');
    }
    expect((await visitor.get('/c/o125-v8km')).status).toBe(200);

    const [shortCodePage, unknownCodePage] = [await submitCode('0125-V8K'), await submitCode('"><b>0125V8K')];
    expect([shortCodePage.status, shortCodePage.getText('#reason')]).toEqual([
      404,
      expect.stringContaining('has 7 characters'),
    ]);
    expect([unknownCodePage.status, unknownCodePage.getValue('code')]).toEqual([404, '"><b>0125V8K']);
    expect(await countRowsInTable(site.databaseUrl, 'players')).toBe(1);
  });

  it('contains no ambiguous characters', () => {
    const codes = Array.from({ length: 500 }, generateChallengeCode);
    expect(codes.map(parseChallengeCode)).toEqual(codes);
    expect(new Set(codes.join('')).size).toBe(29);
    expect(new Set(codes).size).toBe(500);
  });

  it('is rate-limited against guessing, while the owner and participants keep access', async () => {
    const site = await openSite({ rateLimit: 1200 });
    const page = await createChallengeAs(site.createPlayer(), { kind: 'bulls' });
    const { player: participant } = await joinChallengeAs(site.createPlayer(), page);
    const pollUrl = page.queryAll('#live')[0].getAttribute('data-source');
    const sendAndCount404s = async (player, requestCount, createPath = (code) => `/c/${code}`) => {
      const responses = await Promise.all(
        Array.from({ length: requestCount }, () => player.send('get', createPath(generateChallengeCode()))),
      );
      return responses.filter(({ status }) => status === 404).length;
    };
    // The table's polling URL does not reveal whether a code exists, so its 404 does not count toward the
    // limit.
    expect(await sendAndCount404s(participant, 1, () => `${page.path}/table?made=1`)).toBe(1);
    expect(await sendAndCount404s(participant, 61)).toBe(60);
    expect((await site.createPlayer().get(page.path)).status).toBe(200);
    const { player: visitor } = await site.createPlayer().get('/');
    expect(await sendAndCount404s(visitor, 61, (code) => `/c/${code}/results.csv`)).toBe(60);

    const nonParticipant = (await openSamplePuzzle(site)).player;
    expect((await nonParticipant.get(page.path)).status).toBe(429);
    expect((await joinChallengeAs(nonParticipant, page)).status).toBe(429);
    for (const player of [participant, page.player]) expect((await player.get(page.path)).status).toBe(200);
    expect((await nonParticipant.get(pollUrl)).status).toBe(200);
  });

  it('is excluded from search indexes and from other players’ pages', async () => {
    const site = await openSite();
    const page = await createChallengeAs(site.createPlayer(), { kind: 'bulls' });
    for (const path of [page.path, `${page.path}/results.csv`, '/c', '/challenges/new']) {
      expect((await page.player.get(path)).headers['x-robots-tag']).toContain('noindex');
    }
    const { player } = await openSamplePuzzle(site);
    for (const path of ['/', '/c', '/challenges/new', '/games']) {
      expect((await player.get(path)).html).not.toContain(page.path);
    }
  });
});
