import { expect, it } from 'vitest';
import { formatStartupMessage } from '../../src/commands/startup-message.ts';

const INTERFACES = [
  { address: '127.0.0.1', family: 'IPv4', internal: true },
  { address: '192.0.2.7', family: 'IPv4', internal: false },
  { address: '2001:db8::7', family: 'IPv6', internal: false, scopeid: 0 },
  { address: 'fe80::7', family: 'IPv6', internal: false, scopeid: 2 },
];

it.each([
  ['127.0.0.1', ['127.0.0.1']],
  ['0.0.0.0', ['127.0.0.1', '192.0.2.7']],
  ['::', ['127.0.0.1', '192.0.2.7', '[2001:db8::7]']],
  ['192.0.2.7', ['192.0.2.7', '192.0.2.7']],
])(
  'lists the local URL and then any URLs for other devices when listening on %s',
  (address, expectedHosts) => {
    const message = formatStartupMessage({ address, port: 3000 }, 'games.db', INTERFACES);
    expect(message.match(/http:\S+/g)).toEqual(expectedHosts.map((host) => `http://${host}:3000`));
    expect(message).toContain(expectedHosts.length > 1 ? 'games are tied to the URL' : 'set HOST=0.0.0.0');
  },
);

it.each(['127.0.0.1', '0.0.0.0'])(
  'gives only PUBLIC_URL for other devices when listening on %s',
  (address) => {
    expect(formatStartupMessage({ address, port: 3000 }, 'games.db', INTERFACES, 'https://games.test')).toBe(
      'Ninefour is at http://127.0.0.1:3000 with its data in games.db\nPlayers open it at https://games.test',
    );
  },
);
