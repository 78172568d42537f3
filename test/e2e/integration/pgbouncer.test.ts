/** Runs the site behind PgBouncer, with its default pool size. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { expect, it, onTestFinished } from 'vitest';
import { createEmptyDatabase, executeSql } from '../../support/database.ts';
import { expectRecoveryFromOutage } from '../../support/outage.ts';
import { findFreePort } from '../../support/ports.ts';
import { openSite } from '../../support/site.ts';
import { createTempDirectory } from '../../support/temp-directory.ts';

/** Starts PgBouncer in `poolMode` in front of a new database, and returns the URL that connects through it. */
async function startPgBouncer(poolMode) {
  const [url, directory, port] = [
    new URL(await createEmptyDatabase()),
    createTempDirectory(),
    await findFreePort(),
  ];
  const configPath = join(directory, 'pgbouncer.ini');
  const password = url.password && `password=${decodeURIComponent(url.password)}`;
  writeFileSync(
    configPath,
    `[databases]\n${url.pathname.slice(1)} = host=${url.hostname} port=${url.port || 5432} user=${url.username} ${password}
[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =\nauth_type = any\npool_mode = ${poolMode}\n`,
  );
  // PgBouncer refuses to run as root. Debian installs it in /usr/sbin.
  chmodSync(directory, 0o755);
  const child = spawn('pgbouncer', [...(process.getuid() === 0 ? ['-u', 'nobody'] : []), '-q', configPath], {
    env: { PATH: `${process.env.PATH}:/usr/sbin` },
  });
  onTestFinished(async () => void (child.kill('SIGKILL') && (await once(child, 'close'))));
  url.host = `127.0.0.1:${port}`;
  await expect.poll(() => executeSql(url.href, 'select 1')).toHaveLength(1);
  return url.href;
}

it('serves many new players from each of three servers in session mode', async () => {
  const databaseUrl = await startPgBouncer('session');
  const sites = [
    await openSite({ databaseUrl }),
    await openSite({ databaseUrl }),
    await openSite({ databaseUrl }),
  ];
  for (const site of sites) {
    const pages = await Promise.all(Array.from({ length: 30 }, () => site.createPlayer().get('/bulls')));
    expect(new Set(pages.map(({ status }) => status))).toEqual(new Set([200]));
  }
});

it('leaves no timeout for other clients in transaction mode', async () => {
  const databaseUrl = await startPgBouncer('transaction');
  expect((await (await openSite({ databaseUrl })).createPlayer().get('/bulls')).status).toBe(200);
  expect(await executeSql(databaseUrl, 'show statement_timeout')).toEqual([{ statement_timeout: '0' }]);
});

it('times out and recovers in transaction mode when another client locks the `games` table', async () => {
  const site = await openSite({ databaseUrl: await startPgBouncer('transaction') });
  await expectRecoveryFromOutage(
    site,
    async () => {
      const otherClient = new pg.Client(site.databaseUrl);
      await otherClient.connect();
      await otherClient.query('begin; lock table games in exclusive mode');
      return () => otherClient.end();
    },
    { isReadable: true },
  );
  expect(site.logs.join('')).toContain('statement timeout');
});
