import { once } from 'node:events';
import { request } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { describe, expect, it } from 'vitest';
import { createChallengeAs } from '../../support/challenges.ts';
import { openSite } from '../../support/site.ts';
import { openSamplePuzzle } from '../../support/sudoku.ts';

const PUBLIC_ORIGIN = 'http://games.test:8080';

const INVALID_HOSTS = [
  ['missing', undefined],
  ['empty', ''],
  ['4,000 characters long', 'a'.repeat(4000)],
  ['a URL path', 'games.test/path'],
];

/** Gets `path` as `player` with the `Host` header `host`, or with none if `host` is undefined. */
async function getWithHost(player, path, host) {
  const headers = { Cookie: player.cookie, ...(host === undefined ? {} : { Host: host }) };
  const [response] = await once(
    request(player.baseUrl + path, { headers, setHost: false }).end(),
    'response',
  );
  return { status: response.statusCode, html: await readText(response) };
}

/** Creates a challenge at `site`, and returns its page as its owner sees it. */
const openChallenge = async (site) =>
  createChallengeAs(site.createPlayer(), { kind: 'bulls', secret: '1234' });

describe('with PUBLIC_URL', () => {
  it.each([['the proxy’s upstream', '127.0.0.1:3000'], ...INVALID_HOSTS])(
    'builds invitations and shared links from it when Host is %s',
    async (_description, host) => {
      const site = await openSite({ publicOrigin: PUBLIC_ORIGIN });
      const { player, path } = await openChallenge(site);
      const { html } = await getWithHost(player, path, host);
      expect(html).toContain(`href="${PUBLIC_ORIGIN}${path}"`);
      expect(html).toContain('<b>games.test:8080/c</b>');
      expect(html).not.toContain('on this computer alone');
      expect((await getWithHost(player, '/sudoku', host)).html).toContain(`${PUBLIC_ORIGIN}/sudoku/shared/`);
    },
  );

  it.each([
    [{ Origin: PUBLIC_ORIGIN }, 200, 0],
    [{ Origin: PUBLIC_ORIGIN, Host: 'games.test' }, 200, 0],
    [{ Origin: 'http://localhost:3000', 'Sec-Fetch-Site': 'same-origin' }, 200, 0],
    [{ Origin: 'http://games.test', Host: 'games.test' }, 403, 1],
    [{ Origin: 'http://other.test', 'Sec-Fetch-Site': 'cross-site' }, 403, 0],
  ])('responds to a post that has headers %j with status %i', async (headers, status, warningCount) => {
    const site = await openSite({ publicOrigin: PUBLIC_ORIGIN });
    const { player } = await openSamplePuzzle(site);
    expect((await player.post('/sudoku', { action: 'hint' }, headers)).status).toBe(status);
    expect(site.logs).toEqual(Array(warningCount).fill(expect.stringContaining('PUBLIC_URL')));
  });
});

describe('without PUBLIC_URL', () => {
  it.each([
    [{ Host: '127.0.0.1:3000' }, 403],
    [{ Host: 'games.test' }, 403],
    [{ Host: 'games.test', 'Sec-Fetch-Site': 'same-origin' }, 200],
  ])('logs one line that names the setting when a proxy sends %j', async (headers, status) => {
    const site = await openSite();
    const { player } = await openSamplePuzzle(site);
    for (const action of ['hint', 'check']) {
      const page = await player.post('/sudoku', { action }, { Origin: PUBLIC_ORIGIN, ...headers });
      expect(page.status).toBe(status);
    }
    expect(site.logs.map((line) => JSON.parse(line))).toMatchObject([
      { origin: PUBLIC_ORIGIN, host: headers.Host, msg: expect.stringContaining('set PUBLIC_URL') },
    ]);
  });

  it.each(INVALID_HOSTS)(
    'responds with 400, except at /healthz, when Host is %s',
    async (_description, host) => {
      const site = await openSite();
      const { player, path } = await openChallenge(site);
      expect((await getWithHost(player, path, host)).status).toBe(400);
      expect((await getWithHost(player, '/healthz', host)).status).toBe(200);
      expect(site.logs).toEqual([expect.stringContaining('set PUBLIC_URL')]);
      expect(site.logs[0].length).toBeLessThan(1000);
    },
  );

  it.each(['[::1]:3000', 'my_pc.local', `${'a'.repeat(253)}:65535`])(
    'builds invitations from a valid Host (%#)',
    async (host) => {
      const { player, path } = await openChallenge(await openSite());
      expect((await getWithHost(player, path, host)).html).toContain(`href="http://${host}${path}"`);
    },
  );
});
