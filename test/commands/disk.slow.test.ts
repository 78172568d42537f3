import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, it, onTestFinished } from 'vitest';
import { spawnServer } from '../support/cli-process.ts';
import { createEmptyDatabase, executeSql } from '../support/database.ts';
import { Player } from '../support/player.ts';

it('keeps serving when writes to the log fail', async () => {
  const DATABASE_URL = await createEmptyDatabase();
  const { child, baseUrl } = await spawnServer({ DATABASE_URL });
  child.stderr.destroy();
  const player = new Player(baseUrl);
  await executeSql(DATABASE_URL, 'drop table scores');
  expect((await player.get('/bulls')).getText('h1')).toBe('Something went wrong');
  expect((await player.get('/healthz')).status).toBe(200);
});

it('responds with 503 and keeps every acknowledged move when a commit exceeds the file size limit', async () => {
  const env = {
    ...process.env,
    DATABASE_URL: await createEmptyDatabase(),
    PORT: '0',
    HOST: '',
    RATE_LIMIT: '0',
  };
  const limitedCommand = `ulimit -f 1000 && exec "${process.execPath}" src/cli.ts serve`;
  const child = spawn('sh', ['-c', limitedCommand], { env });
  onTestFinished(() => child.kill('SIGKILL') && once(child, 'close'));
  const player = new Player(/http:\S+/.exec(await once(child.stdout, 'data'))[0]);

  let page = await player.get('/bulls');
  let acknowledgedCount = -1;
  for (; page.status === 200 && acknowledgedCount < 190; acknowledgedCount++)
    page = await player.post('/bulls', { input: 'x'.repeat(100) });
  expect([page.status, (await player.get('/healthz')).status]).toEqual([503, 503]);
  expect((await player.get('/bulls')).queryAll('#transcript li')).toHaveLength(acknowledgedCount);
});
