import { once } from 'node:events';
import { createServer } from 'node:net';

/** Returns an unused loopback port, for a program that cannot be told to listen on port 0. */
export async function findFreePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}
