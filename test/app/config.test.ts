import { isAbsolute } from 'node:path';
import { expect, it, vi } from 'vitest';
import { readConfig } from '../../src/app/config.ts';

it('defaults to loopback, a rate limit and an absolute database path', () => {
  const config = readConfig({ PORT: '' });
  expect(config).toMatchObject({
    port: 3000,
    host: '127.0.0.1',
    trustProxy: 0,
    rateLimit: 1200,
    sessionSecret: undefined,
  });
  expect([isAbsolute(config.databaseUrl), config.databaseUrl.endsWith('ninefour.db')]).toEqual([true, true]);
});

it.each([
  ['true', 1],
  ['2', 2],
  ['Off', 0],
  [' loopback, 10.0.0.0/8 ', ['loopback', '10.0.0.0/8']],
])('parses TRUST_PROXY=%s', (TRUST_PROXY, expected) => {
  expect(readConfig({ TRUST_PROXY }).trustProxy).toEqual(expected);
});

it.each([
  ['', undefined],
  ['https://Games.Example.org:443/', 'https://games.example.org'],
  ['http://192.0.2.7:8080', 'http://192.0.2.7:8080'],
])('normalizes PUBLIC_URL=%s to the origin that a browser sends', (PUBLIC_URL, expected) => {
  expect(readConfig({ PUBLIC_URL }).publicOrigin).toBe(expected);
});

it.each([
  ['PORT', '65536'],
  ['PORT', '80.5'],
  ['PUBLIC_URL', 'games.example.org'],
  ['PUBLIC_URL', 'games.example.org:8080'],
  ['PUBLIC_URL', 'ftp://games.example.org'],
  ['PUBLIC_URL', '"https://games.example.org"'],
  ['PUBLIC_URL', 'https://example.org/games'],
  ['PUBLIC_URL', 'https://example.org/?games'],
  ['PUBLIC_URL', 'https://user:password@example.org'],
  ['RATE_LIMIT', '-1'],
  ['TRUST_PROXY', 'maybe'],
  ['TRUST_PROXY', '10.0.0.0/33'],
  ['DATABASE_URL', 'mysql://localhost/games'],
  ['DATABASE_URL', ':memory:'],
])('rejects %s=%s with an error that names the variable', (name, value) => {
  expect(() => readConfig({ [name]: value })).toThrow(name);
});

it.each([
  'Europe/London',
  ':Europe/London',
  'Asia/Kolkata',
  'Africa/Abidjan',
  'Etc/UTC',
  'UTC',
  'UTC0',
  'JST-9',
])('accepts TZ=%s', (TZ) => {
  vi.stubEnv('TZ', TZ);
  expect(() => readConfig({ TZ })).not.toThrow();
});

it.each(['Europe/Londn', 'London', '/no/such/zone'])(
  'rejects TZ=%s, for which Node.js would silently use UTC',
  (TZ) => {
    vi.stubEnv('TZ', TZ);
    expect(() => readConfig({ TZ })).toThrow('TZ must name a time zone');
  },
);

it.each(['UTC+3', 'GMT-05:00'])('rejects TZ=%s, whose sign means the opposite of what it seems to', (TZ) => {
  vi.stubEnv('TZ', TZ);
  expect(() => readConfig({ TZ })).toThrow('the sign is reversed');
});

it.each([
  '"postgres://nine:secret@db/games"',
  "'postgres://nine:secret@db/games'",
  '“postgres://nine:secret@db/games”',
  'postgres://nine:secret@db/games"',
  '"/var/lib/games.db"',
  'DATABASE_URL=postgres://nine:secret@db/games',
  'host=db user=nine password=secret',
  'User ID=nine;Password=secret;Host=db',
  'jdbc:postgresql://db/games?password=secret',
  'postgres//nine:secret@db/games',
  'nine-four:secret@db/games',
  'postgres://nine:/secret@db/games',
  'postgres://nine:12?secret@db/games',
  'postgres://nine:12#secret@db/games',
  '~/games.db',
  '$HOME/games.db',
  '%APPDATA%\\games.db',
])('rejects DATABASE_URL=%s in one line that omits the password', (DATABASE_URL) => {
  expect(() => readConfig({ DATABASE_URL })).toThrow(/^DATABASE_URL must (?!.*secret).*\.$/);
});

it.each([
  'games.db',
  './~/games.db',
  "/home/o'neil/my games/a=b.db",
  'C:\\Users\\me@example.org\\games.db',
  'postgresql://nine:p%2Fss@word@db:5432/games?sslmode=require',
  'postgres:///games?host=/run/postgresql&user=nine@server',
])('accepts DATABASE_URL=%s', (DATABASE_URL) => {
  expect(readConfig({ DATABASE_URL }).databaseUrl).toBe(DATABASE_URL);
});
