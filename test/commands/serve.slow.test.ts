import { once } from 'node:events';
import { request } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { spawnCli, spawnServer } from '../support/cli-process.ts';
import { createEmptyDatabase } from '../support/database.ts';
import { Player } from '../support/player.ts';
import { getPageGivens, SAMPLE_PUZZLE } from '../support/sudoku.ts';

it('shares sessions and the daily between two servers started concurrently on an empty database', async () => {
  const DATABASE_URL = await createEmptyDatabase();
  const [firstServer, secondServer] = await Promise.all([
    spawnServer({ DATABASE_URL }),
    spawnServer({ DATABASE_URL }),
  ]);
  expect(firstServer.startupMessage).toContain(DATABASE_URL.split('/').at(-1));
  expect(firstServer.startupMessage).toContain('HOST=0.0.0.0');

  const [firstPage, secondPage] = await Promise.all(
    [firstServer, secondServer].map(({ baseUrl }) => new Player(baseUrl).get('/sudoku/daily')),
  );
  expect(getPageGivens(secondPage)).toBe(getPageGivens(firstPage));
  expect(
    (await new Player(secondServer.baseUrl, firstPage.player.cookie).get('/sudoku/daily')).getValue('game'),
  ).toBe(firstPage.getValue('game'));
});

it('starts and generates the daily when TZ is a POSIX offset with no IANA name', async () => {
  const { baseUrl } = await spawnServer({ DATABASE_URL: await createEmptyDatabase(), TZ: 'JST-9' });
  expect((await new Player(baseUrl).get('/bulls/daily')).getText('#daily')).toContain('by the site’s clock:');
});

it('loses no acknowledged move on repeated SIGKILL under load', async () => {
  const DATABASE_URL = await createEmptyDatabase();
  const games = Array.from({ length: 8 }, () => ({ cookie: '', acknowledgedCount: 0 }));
  for (let round = 0; round <= 4; round++) {
    const { child, exited, baseUrl } = await spawnServer({ DATABASE_URL });
    const players = games.map(({ cookie }) => new Player(baseUrl, cookie));
    for (const [index, game] of games.entries()) {
      const page = await (round
        ? players[index].get('/sudoku')
        : players[index].post('/sudoku/import', { puzzle: SAMPLE_PUZZLE }));
      // The move that was in flight at the SIGKILL may or may not have been saved.
      expect([game.acknowledgedCount, game.acknowledgedCount + 1]).toContain(Number(page.getValue('r1c1')));
      Object.assign(game, {
        cookie: players[index].cookie,
        acknowledgedCount: Number(page.getValue('r1c1')),
      });
    }

    let movesUntilKill = 100 + 17 * round;
    const moveLoops = games.map(async (game, index) => {
      for (let moveCount = 0; moveCount < 1000; moveCount++) {
        const response = await players[index]
          .send('post', '/sudoku', `r1c1=${game.acknowledgedCount + 1}`)
          .catch(() => undefined);
        if (!response) return;
        expect(response.status).toBe(303);
        game.acknowledgedCount++;
        if (--movesUntilKill === 0) child.kill('SIGKILL');
      }
    });
    await Promise.all([...moveLoops, exited]);
    expect(movesUntilKill).toBeLessThanOrEqual(0);
  }
});

it('completes an in-flight request on SIGTERM, then exits with code 0', async () => {
  const DATABASE_URL = await createEmptyDatabase();
  const { child, exited, baseUrl } = await spawnServer({ DATABASE_URL });
  const { player } = await new Player(baseUrl).post('/sudoku/import', { puzzle: SAMPLE_PUZZLE });
  const headers = {
    Cookie: player.cookie,
    'Content-Type': 'application/x-www-form-urlencoded',
    Expect: '100-continue',
  };
  const post = request(`${baseUrl}/sudoku`, { method: 'POST', headers });
  await once(post, 'continue');
  child.kill('SIGTERM');
  await once(child.stderr, 'data');
  await setTimeout(200);
  const [response] = await once(post.end('r1c1=1'), 'response');
  expect([response.resume().statusCode, (await exited).code]).toEqual([303, 0]);

  const restartedServer = await spawnServer({ DATABASE_URL });
  expect((await new Player(restartedServer.baseUrl, player.cookie).get('/sudoku')).getValue('r1c1')).toBe(
    '1',
  );
});

it('exits with a one-line error when the port is in use', async () => {
  const DATABASE_URL = await createEmptyDatabase();
  const PORT = new URL((await spawnServer({ DATABASE_URL })).baseUrl).port;
  expect(await spawnCli(['serve'], { DATABASE_URL, PORT }).exited).toEqual({
    code: 1,
    stdout: '',
    stderr: `ninefour: Port ${PORT} is already in use. Set PORT to another.\n`,
  });
});

it.each([
  ['PORT', 'eighty'],
  ['DATABASE_URL', 'package.json/ninefour.db'],
  ['DATABASE_URL', 'postgres://someone:hunter2@127.0.0.1:1/games?password=hunter2'],
])('exits with a one-line error that contains no password when %s is %s', async (name, value) => {
  const { code, stderr } = await spawnCli(['serve'], { [name]: value }).exited;
  expect([code, stderr]).toEqual([1, expect.stringMatching(new RegExp(`^ninefour: .*${name}.*\n$`))]);
  expect(stderr).not.toContain('hunter2');
});
