import { once } from 'node:events';
import express from 'express';
import { expect, it, onTestFinished } from 'vitest';
import { getCaller } from '../../../src/web/middleware/caller.ts';

it('aborts the signal when the client disconnects, and not when the body has been read', async () => {
  const { promise: requestReceived, resolve } = Promise.withResolvers();
  const app = express().post('/', express.text(), (request) =>
    resolve(Object.assign(request, { session: {} })),
  );
  const server = app.listen(0, '127.0.0.1');
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');

  const client = new AbortController();
  const options = { method: 'POST', body: 'text', signal: client.signal };
  const response = fetch(`http://127.0.0.1:${server.address().port}`, options);
  const request = await requestReceived;
  const { signal } = getCaller(request);
  await expect.poll(() => request.closed).toBe(true);
  expect(signal.aborted).toBe(false);

  client.abort();
  await expect(response).rejects.toThrow('aborted');
  await expect.poll(() => signal.aborted).toBe(true);
  expect(getCaller(request).signal.aborted, 'a signal that is created after the disconnection').toBe(true);
});
