import { once } from 'node:events';
import { request } from 'node:http';
import * as fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { enterLines } from '../../support/bulls.ts';
import { countRowsInTable, executeSql } from '../../support/database.ts';
import { openSite } from '../../support/site.ts';
import { listCellsInState, openSamplePuzzle, SAMPLE_PUZZLE } from '../../support/sudoku.ts';

const selectAllGames = (site) => executeSql(site.databaseUrl, 'select * from games order by id');

describe('input validation', () => {
  it.each([
    ['/sudoku', 'action=explode&r1c1=1', 400, '“action” is unknown'],
    ['/sudoku', 'difficulty=extreme', 400, '“difficulty” is unknown'],
    ['/sudoku', 'r1c1=1&r1c1=2', 400, '“r1c1” was sent more than once'],
    ['/sudoku', 'action=hint&action=hint', 400, '“action” was sent more than once'],
    ['/sudoku', `r1c1=${'1'.repeat(31)}`, 400, '“r1c1” is too long'],
    ['/sudoku', 'version=-1', 400, '“version” must be a whole number'],
    ['/sudoku', 'moves=[{', 400, '“moves” must list'],
    ['/sudoku', `r1c1=${'1'.repeat(300_000)}`, 413, 'The limit is 256 KB'],
    ['/sudoku', 'a=1&'.repeat(300), 413, '200 fields'],
    ['/bulls', 'input=1234&input=5678', 400, '“input” was sent more than once'],
    ['/bulls', `input=${'1'.repeat(101)}`, 400, '“input” is too long'],
    ['/bulls', 'action=win', 400, '“action” is unknown'],
    ['/bulls/computer', 'bulls=9&cows=0', 400, 'from 0 to 4'],
    ['/games', '', 400, '“action” is missing'],
    ['/sudoku/games/%E0', '', 400, 'garbled'],
  ])(
    'responds to an invalid form at %s with an error page and changes no game (%#)',
    async (path, body, status, message) => {
      const site = await openSite();
      const { player } = await openSamplePuzzle(site);
      const gamesBefore = await selectAllGames(site);
      const page = await player.post(path, body);
      expect([page.status, page.getText('#reason')]).toEqual([status, expect.stringContaining(message)]);
      expect(await selectAllGames(site)).toEqual(gamesBefore);
    },
  );

  it('rejects a JSON body with 415 instead of treating it as an empty form', async () => {
    const page = await (await openSite())
      .createPlayer()
      .post('/bulls', '{"input":"1234"}', { 'Content-Type': 'application/json' });
    expect([page.status, page.getText('h1')]).toEqual([415, 'That is not a form']);
  });

  it('rejects a post from an expired session with 404 and stores nothing', async () => {
    const site = await openSite();
    const page = await openSamplePuzzle(site);
    await executeSql(site.databaseUrl, 'delete from players');
    const rejectedPage = await page.press('hint');
    expect([rejectedPage.status, rejectedPage.getText('h1')]).toEqual([404, 'This browser is signed out']);
    expect([
      await countRowsInTable(site.databaseUrl, 'sessions'),
      await countRowsInTable(site.databaseUrl, 'games'),
    ]).toEqual([0, 0]);
  });

  it('never responds with 5xx to arbitrary values in form fields, queries or paths', async () => {
    const site = await openSite();
    const { player } = await openSamplePuzzle(site);
    const gameIds = [
      (await player.get('/sudoku')).getValue('game'),
      (await player.get('/bulls')).getValue('game'),
    ];
    const invalidValue = fc.oneof(
      fc.string({ unit: 'binary', maxLength: 12 }),
      fc.integer().map(String),
      fc.constantFrom(
        '',
        '\0',
        '__proto__',
        'constructor',
        '1e99',
        '9'.repeat(400),
        '[]',
        '[null]',
        SAMPLE_PUZZLE,
        ...gameIds,
      ),
    );
    const cellValues = ['1', '5', '12', 'x', ''];
    const moves = fc
      .record({ id: invalidValue, cell: fc.nat(82), was: invalidValue, entry: invalidValue })
      .map(({ id, ...change }) => JSON.stringify([{ id, changes: [change] }]));
    const commonFields = { game: gameIds, version: ['0', '1', '5'] };
    const sudoku = {
      ...commonFields,
      ...{
        r1c1: cellValues,
        r9c9: cellValues,
        drawn: ['0:1', '99:x'],
        reply: ['page', 'quiet'],
        difficulty: ['easy'],
        moves,
      },
      action: 'save check hint solution new back undo redo explain fill notes rewind pause resume'.split(' '),
    };
    const rules = ['standard', 'traditional'];
    const bulls = {
      ...commonFields,
      rules,
      input: ['1234', '1111', 'top'],
      name: ['a'],
      mark: ['3'],
      action: 'guess name skip help top restart exit'.split(' '),
    };
    const routes = [
      ...['', '/pattern', '/daily', `/games/${gameIds[0]}`].map((page) => ['post', `/sudoku${page}`, sudoku]),
      ...['', '/daily', `/games/${gameIds[1]}`].map((page) => ['post', `/bulls${page}`, bulls]),
      [
        'post',
        '/bulls/computer',
        {
          rules,
          bulls: ['0', '1', '4'],
          cows: ['0', '2'],
          secret: ['1234'],
          action: 'answer undo new tell correct'.split(' '),
        },
      ],
      ['post', '/sudoku/import', { puzzle: [SAMPLE_PUZZLE, SAMPLE_PUZZLE.slice(9), '0'.repeat(81)] }],
      ['post', '/games', { resume: gameIds, action: ['keep'] }],
      ['get', '/games', { unfinished: ['1', '9'], finished: ['2'] }],
      ['get', '/sudoku/print', { level: ['easy'], count: ['1'], puzzle: [SAMPLE_PUZZLE] }],
    ];
    const requests = routes.map(([method, path, fields]) => {
      const pairs = Object.entries(fields).map(([name, validValues]) => {
        const validValue = Array.isArray(validValues) ? fc.constantFrom(...validValues) : validValues;
        return fc.tuple(fc.constant(name), fc.oneof({ arbitrary: validValue, weight: 3 }, invalidValue));
      });
      return fc
        .array(fc.oneof(...pairs), { maxLength: 3 })
        .map((sampledFields) => [method, path, String(new URLSearchParams(sampledFields))]);
    });
    const pathRequests = fc
      .tuple(
        fc.constantFrom(
          '/sudoku/games/',
          '/bulls/games/',
          '/sudoku/shared/',
          '/sudoku/lessons/',
          '/assets/x/',
        ),
        invalidValue,
      )
      .map(([path, segment]) => ['get', path + encodeURIComponent(segment), '']);

    const statuses = new Set();
    const property = fc.asyncProperty(fc.oneof(pathRequests, ...requests), async ([method, path, fields]) => {
      const { status } = await (method === 'get'
        ? player.get(`${path}?${fields}`)
        : player.post(path, fields));
      statuses.add(status);
      expect(status, site.logs.join('')).toBeLessThan(500);
    });
    await fc.assert(property, { seed: 94, numRuns: 1000, endOnFailure: true });
    expect([...statuses]).toEqual(expect.arrayContaining([200, 400, 404, 422]));
  });
});

it('responds with 404 to viewing, playing or resuming another player’s game', async () => {
  const site = await openSite();
  const sudoku = await openSamplePuzzle(site);
  const bulls = await enterLines(sudoku.player.get('/bulls'), '1234');
  const otherPlayer = site.createPlayer();
  await otherPlayer.get('/sudoku/pattern');
  const gamesBefore = await selectAllGames(site);
  for (const [gameType, page, button] of [
    ['sudoku', sudoku, 'hint'],
    ['bulls', bulls, 'help'],
  ]) {
    expect((await otherPlayer.get(`/${gameType}/games/${page.getValue('game')}`)).status).toBe(404);
    expect((await otherPlayer.post(...page.buildFormPost(button))).status).toBe(404);
    expect((await otherPlayer.post('/games', { resume: page.getValue('game') })).status).toBe(404);
  }
  expect(await selectAllGames(site)).toEqual(gamesBefore);
  expect((await otherPlayer.get('/games')).queryAll('.cards li')).toHaveLength(0);
});

it.each([
  [{ 'Sec-Fetch-Site': 'cross-site' }, 403],
  [{ 'Sec-Fetch-Site': 'same-site' }, 403],
  [{ Origin: 'http://127.0.0.1:1' }, 403],
  [{ Origin: 'null' }, 403],
  [{ Origin: 'http://other.test', 'X-Forwarded-Host': 'other.test' }, 403],
  [{ 'Sec-Fetch-Site': 'same-origin' }, 200],
  [{ 'Sec-Fetch-Site': 'none' }, 200],
  [{ Origin: 'http://games.test:8080', Host: 'games.test:8080' }, 200],
])('responds to a post that has headers %j with status %i', async (headers, status) => {
  const page = await openSamplePuzzle(await openSite());
  expect((await page.player.post('/sudoku', { action: 'hint' }, headers)).status).toBe(status);
  expect(listCellsInState(await page.reload(), 'hint')).toHaveLength(status === 200 ? 1 : 0);
});

it('sends a strict CSP that works on plain HTTP, and renders no inline script or style', async () => {
  const player = (await openSite()).createPlayer();
  for (const path of [
    '/',
    '/sudoku',
    '/bulls',
    '/bulls/computer',
    '/games',
    '/sudoku/print',
    '/sudoku/lessons/x-wing',
    '/nowhere',
  ]) {
    const { headers, html } = await player.get(path);
    expect(headers['content-security-policy']).toMatch(/^default-src 'self';/);
    expect(headers['content-security-policy']).not.toMatch(/unsafe|upgrade/);
    expect(headers).toMatchObject({
      'referrer-policy': 'same-origin',
      'x-content-type-options': 'nosniff',
      'cache-control': 'no-store',
    });
    expect(html).not.toMatch(/<style|\sstyle=|\son\w+=|<script(?![^>]*src=)/);
  }
});

it.each([
  [1, true],
  [0, false],
])(
  'handles X-Forwarded-Proto: https with %i trusted proxies (Secure cookie and HSTS: %s)',
  async (trustProxy, isSecure) => {
    const response = await (await openSite({ trustProxy }))
      .createPlayer()
      .send('get', '/bulls', undefined, { 'X-Forwarded-Proto': 'https' });
    const [cookie] = response.headers['set-cookie'];
    expect(cookie).toMatch(/; HttpOnly.*; SameSite=Lax/);
    expect([cookie.includes('; Secure'), 'strict-transport-security' in response.headers]).toEqual([
      isSecure,
      isSecure,
    ]);
  },
);

it('serves assets compressed and immutable at their current hash, and /healthz without a cookie', async () => {
  const player = (await openSite()).createPlayer();
  const assetUrl = (await player.get('/')).queryAll('link[rel=stylesheet]')[0].getAttribute('href');
  const { headers, text } = await player.send('get', assetUrl, undefined, { 'Accept-Encoding': 'gzip' });
  expect([headers['content-encoding'], headers['cache-control'], text]).toEqual([
    'gzip',
    expect.stringContaining('immutable'),
    expect.stringContaining('--paper'),
  ]);
  expect((await player.send('get', '/assets/older/site.css')).headers['cache-control']).toBe('no-store');
  const health = await player.send('get', '/healthz', undefined, { Cookie: '' });
  expect([health.status, health.headers['set-cookie']]).toEqual([200, undefined]);
});

it('renders a 500 page for an internal error, and logs the error without cookies or secrets', async () => {
  const site = await openSite();
  const { player } = await openSamplePuzzle(site);
  const error = Object.assign(new Error('the cause'), { client: { password: 'hunter2' } });
  vi.spyOn(site.storage.games, 'findCurrent').mockRejectedValue(error);
  const page = await player.get('/sudoku');
  expect([page.status, page.queryAll('.links a').length, page.html.includes('the cause')]).toEqual([
    500,
    3,
    false,
  ]);
  expect(site.logs.map((line) => JSON.parse(line))).toMatchObject([
    { route: '/sudoku', status: 500, err: { message: 'the cause' } },
  ]);
  for (const secret of ['hunter2', player.cookie.slice(-30), await site.storage.getOrCreateSessionSecret()])
    expect(site.logs[0]).not.toContain(secret);
});

it('responds to OPTIONS * with 400', async () => {
  const site = await openSite();
  const [response] = await once(request(site.baseUrl, { method: 'OPTIONS', path: '*' }).end(), 'response');
  expect(response.statusCode).toBe(400);
});

it('reports an expired session when the player is deleted while another tab generates a game', async () => {
  const site = await openSite();
  const { player } = await openSamplePuzzle(site);
  const runTransaction = site.storage.runTransaction.bind(site.storage);
  site.storage.runTransaction = async (...args) => {
    await player.send('post', '/games', 'action=delete');
    return runTransaction(...args);
  };
  expect((await player.get('/sudoku/pattern')).getText('h1')).toBe('Your session has expired');
});
