import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { TLSSocket } from 'node:tls';
import pg from 'pg';
import { expect, it, onTestFinished, vi } from 'vitest';
import { WriteConflictError } from '../../../src/storage/database/errors.ts';
import { withPostgresConnection } from '../../../src/storage/database/postgres.ts';
import { migrateSchema } from '../../../src/storage/migrations/migrate.ts';
import { openStorage } from '../../../src/storage/storage.ts';
import {
  backUpDatabase,
  createSiteWithBackup,
  createTempPath,
  restoreDatabase,
} from '../../support/backups.ts';
import { spawnCli } from '../../support/cli-process.ts';
import { countRowsInTable, createEmptyDatabase, executeSql } from '../../support/database.ts';
import { expectRecoveryFromOutage } from '../../support/outage.ts';
import { loadReleaseDump } from '../../support/release-dumps.ts';
import { DAY_MS, NOON, openSite } from '../../support/site.ts';
import { openSamplePuzzle } from '../../support/sudoku.ts';

/** Opens a site that connects to its database through a TCP proxy, which a test can disrupt. Returns both. */
async function openProxiedSite() {
  const url = new URL(await createEmptyDatabase());
  const { hostname, port } = url;
  const proxy = { sockets: new Set(), isDroppingData: false, startupMessages: [] };
  proxy.server = createServer((clientSocket) => {
    clientSocket.once('data', (data) => proxy.startupMessages.push(data));
    const serverSocket = connect(Number(port || 5432), hostname);
    for (const [source, target] of [
      [clientSocket, serverSocket],
      [serverSocket, clientSocket],
    ]) {
      proxy.sockets.add(source);
      source.on('data', (data) => proxy.isDroppingData || target.write(data));
      source.on('close', () => target.destroy()).on('error', () => target.destroy());
    }
  });
  await once(proxy.server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.server.close());
  proxy.port = proxy.server.address().port;
  url.host = `127.0.0.1:${proxy.port}`;
  return [await openSite({ databaseUrl: url.href }), proxy];
}

it('recovers after the database server was down', async () => {
  const [site, proxy] = await openProxiedSite();
  await expectRecoveryFromOutage(site, () => {
    proxy.server.close();
    for (const socket of proxy.sockets) socket.destroy();
    return () => once(proxy.server.listen(proxy.port, '127.0.0.1'), 'listening');
  });
});

it('recovers after the network silently dropped all data', async () => {
  const [site, proxy] = await openProxiedSite();
  await expectRecoveryFromOutage(site, () => {
    proxy.isDroppingData = true;
    return () => {
      proxy.isDroppingData = false;
    };
  });
});

it('recovers after another client locked the `games` table', async () => {
  const site = await openSite();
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
});

it('recovers after writes failed with `disk_full`', async () => {
  const site = await openSite();
  await expectRecoveryFromOutage(
    site,
    async () => {
      await executeSql(
        site.databaseUrl,
        `create function full_disk() returns trigger language plpgsql as 'begin raise disk_full; end';
       create trigger full_disk before insert on games execute function full_disk();
       create trigger full_disk before insert on settings execute function full_disk()`,
      );
      return () => executeSql(site.databaseUrl, 'drop function full_disk cascade');
    },
    { isReadable: true },
  );
});

it.each([
  ['a game whose first move', 30.5, 'games', 'played = 1, expires_at = null'],
  ['a game whose view', 30.5, 'games', `expires_at = ${NOON + 60 * DAY_MS}`],
  ['a player whose visit', 32, 'players', `seen_at = ${NOON + 32 * DAY_MS}`],
])('does not expire %s another server is saving concurrently', async (_, days, table, assignment) => {
  const site = await openSite();
  await site.createPlayer().get('/bulls');
  site.time += days * DAY_MS;
  const otherClient = new pg.Client(site.databaseUrl);
  await otherClient.connect();
  await otherClient.query(`begin; update ${table} set ${assignment}`);

  const deletion = site.storage.deleteExpiredRows();
  const lockWaitQuery =
    "select 1 from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";
  await expect.poll(() => executeSql(site.databaseUrl, lockWaitQuery), { timeout: 30_000 }).toHaveLength(1);
  await otherClient.query('commit').finally(() => otherClient.end());
  await deletion;
  expect(await countRowsInTable(site.databaseUrl, table)).toBe(1);
});

it('recovers after the database’s Unix socket was missing', async () => {
  const url = new URL(await createEmptyDatabase());
  const socketDirectory = mkdtempSync(`${tmpdir()}/proxy-`);
  const sockets = new Set();
  const proxy = createServer((clientSocket) => {
    const serverSocket = connect(Number(url.port), url.hostname);
    for (const [source, target] of [
      [clientSocket, serverSocket],
      [serverSocket, clientSocket],
    ]) {
      sockets.add(source);
      source.on('error', () => target.destroy()).pipe(target);
    }
  });
  const startListening = () => once(proxy.listen(`${socketDirectory}/.s.PGSQL.${url.port}`), 'listening');
  await startListening();
  onTestFinished(() => {
    proxy.close();
    rmSync(socketDirectory, { recursive: true });
  });
  await expectRecoveryFromOutage(
    await openSite({ databaseUrl: `${url.href}?host=${socketDirectory}` }),
    () => {
      proxy.close();
      for (const socket of sockets) socket.destroy();
      return startListening;
    },
  );
});

it('starts when another schema has tables of the same names', async () => {
  const databaseUrl = await createEmptyDatabase();
  await executeSql(
    databaseUrl,
    `create schema other; create table other.games (id int); create table other.kysely_migration (name text);
     insert into other.kysely_migration values ('theirs')`,
  );
  expect((await (await openSite({ databaseUrl })).createPlayer().get('/bulls')).status).toBe(200);
  expect(await countRowsInTable(databaseUrl, 'other.kysely_migration')).toBe(1);
});

it('sends no startup parameter that PgBouncer rejects', async () => {
  const [site, proxy] = await openProxiedSite();
  await site.createPlayer().get('/bulls');
  // A startup message has 8 bytes of length and protocol version, then alternating parameter names and values.
  const names = proxy.startupMessages.flatMap((data) =>
    `${data.subarray(8, -2)}`.split('\0').filter((_, index) => index % 2 === 0),
  );
  expect(new Set(names)).toEqual(new Set(['user', 'database', 'client_encoding']));
});

it('prints a one-line error that names the remedies when the server’s certificate is self-signed', async () => {
  const pem = execFileSync(
    'openssl',
    'req -x509 -newkey ed25519 -nodes -keyout - -subj /CN=localhost'.split(' '),
    { stdio: 'pipe' },
  );
  const server = createServer((socket) =>
    socket.once('data', () => {
      socket.write('S');
      new TLSSocket(socket, { isServer: true, key: pem, cert: pem }).on('error', () => socket.destroy());
    }),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const DATABASE_URL = `postgres://someone@127.0.0.1:${server.address().port}/games?sslmode=require`;
  const { code, stderr } = await spawnCli(['serve'], { DATABASE_URL }).exited;
  expect([code, stderr]).toEqual([
    1,
    expect.stringMatching(/^ninefour: .*sslrootcert=.*sslmode=no-verify.*\n$/),
  ]);
});

it('uses two round trips for a page view and three for a move', async () => {
  const page = await (await openSamplePuzzle(await openSite())).press('save', { r1c1: '1' });
  const querySpy = vi.spyOn(pg.Client.prototype, 'query');
  const countRoundTrips = async (...request) => {
    querySpy.mockClear();
    await page.player.send(...request);
    return querySpy.mock.calls.length;
  };
  const move = String(new URLSearchParams(page.buildFormPost('save', { r1c3: '8' })[1]));
  expect([await countRoundTrips('post', '/sudoku', move), await countRoundTrips('get', '/sudoku')]).toEqual([
    3, 2,
  ]);
});

it('batches concurrent session lookups into one round trip, and returns each caller’s own session', async () => {
  const { players, sessions } = (await openSite()).storage;
  const [firstId, secondId] = [await players.create(), await players.create()];
  await sessions.create('a', firstId, {});
  await sessions.create('b,"{', secondId, {});
  const querySpy = vi.spyOn(pg.Client.prototype, 'query');
  const found = await Promise.all(['b,"{', 'none', 'a', 'a'].map((id) => sessions.findById(id)));
  expect([found.map((session) => session?.playerId), querySpy.mock.calls.length]).toEqual([
    [secondId, undefined, firstId, firstId],
    1,
  ]);
});

/**
 * Opens a site with one game for each of `count` players. Returns functions that write and read the games' secrets.
 */
async function createGames(count) {
  const site = await openSite();
  const { games } = site.storage;
  for (let index = 0; index < count; index++) await site.createPlayer().get('/bulls/computer');
  const createState = (secret) => ({ rules: 'standard', answers: [], secret });
  const rows = await executeSql(site.databaseUrl, 'select id, player from games');
  const insertedGames = await Promise.all(rows.map(({ id, player }) => games.findById(player, id)));
  const saveSecret = (record, secret) =>
    games.save(record, { ...record, state: createState(secret), isMove: false });
  const readSecrets = () =>
    Promise.all(
      insertedGames.map(async ({ playerId, id }) => (await games.findById(playerId, id)).state.secret),
    );
  return { site, insertedGames, saveSecret, readSecrets };
}

it('batches concurrent saves of different games into one round trip', async () => {
  const { insertedGames, saveSecret, readSecrets } = await createGames(3);
  const secrets = ['a,"{\\', 'NULL', '数独'];
  const querySpy = vi.spyOn(pg.Client.prototype, 'query');
  await Promise.all(insertedGames.map((record, index) => saveSecret(record, secrets[index])));
  expect(querySpy).toHaveBeenCalledOnce();
  expect(await readSecrets()).toEqual(secrets);
});

it('applies only one of two concurrent saves of a game, and rejects a save from a stale revision', async () => {
  const { insertedGames, saveSecret, readSecrets } = await createGames(1);
  const results = await Promise.allSettled(
    ['first', 'second'].map((secret) => saveSecret(insertedGames[0], secret)),
  );
  const savedSecrets = results.flatMap(({ value }) => value?.state.secret ?? []);
  await expect(saveSecret(insertedGames[0], 'stale')).rejects.toBeInstanceOf(WriteConflictError);
  expect(await readSecrets()).toEqual(savedSecrets);
});

it('delays only the save of a locked game, and applies it when the lock is released', async () => {
  const { site, insertedGames, saveSecret, readSecrets } = await createGames(2);
  const otherClient = new pg.Client(site.databaseUrl);
  await otherClient.connect();
  await otherClient.query(`begin; select from games where id = '${insertedGames[0].id}' for update`);
  const [lockedSave, unlockedSave] = insertedGames.map((record) => saveSecret(record, 'updated'));
  await unlockedSave;
  expect(await readSecrets()).toEqual([insertedGames[0].state.secret, 'updated']);
  await otherClient.end();
  await lockedSave;
  expect(await readSecrets()).toEqual(['updated', 'updated']);
});

it('fails only the lookup whose value PostgreSQL rejects, not the rest of its batch', async () => {
  const { players, sessions } = (await openSite()).storage;
  const playerId = await players.create();
  await sessions.create('a', playerId, {});
  const results = await Promise.allSettled(['a', '\0', 'none'].map((id) => sessions.findById(id)));
  expect(results).toMatchObject([{ value: { playerId } }, { status: 'rejected' }, { status: 'fulfilled' }]);
});

it('neither serves nor restores to a LATIN1 database, but backs it up', async () => {
  const url = await createEmptyDatabase("encoding 'LATIN1' locale 'C' template template0");
  await withPostgresConnection(url, (queries) => migrateSchema(queries, 'postgres', 6));
  const path = createTempPath();
  await expect(openStorage(url)).rejects.toThrow('its encoding is LATIN1');
  expect((await backUpDatabase(url, path)).get('games')).toBe(0);
  await expect(restoreDatabase(url, path, true)).rejects.toThrow('its encoding is LATIN1');
});

it('starts in a schema that has only an extension’s table', async () => {
  const databaseUrl = await createEmptyDatabase();
  await executeSql(
    databaseUrl,
    'create table spatial_ref_sys (); alter extension plpgsql add table spatial_ref_sys',
  );
  expect((await (await openSite({ databaseUrl })).createPlayer().get('/bulls')).status).toBe(200);
});

it('leaves an older release’s database unmigrated when a restore to it fails', async () => {
  const [{ path }, url] = [await createSiteWithBackup(), await loadReleaseDump(await createEmptyDatabase())];
  await executeSql(url, 'alter table scores add check (guesses = 2)');
  await expect(restoreDatabase(url, path, true)).rejects.toThrow('check constraint');
  expect([await countRowsInTable(url, 'kysely_migration'), await countRowsInTable(url, 'games')]).toEqual([
    1, 7,
  ]);
});
