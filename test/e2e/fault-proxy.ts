import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { onTestFinished } from 'vitest';

/**
 * Starts a fault-injecting HTTP proxy in front of `site`, until the test ends. Unlike the browser's offline
 * emulation, the proxy also affects the service worker's requests. Returns an object with the proxy's URL and these
 * settings:
 * - `isDown` destroys the socket of each request.
 * - `isUnresponsive` leaves each request pending.
 * - `ignoresPosts` leaves each POST request pending, and counts it in `ignoredPostCount`.
 * - `errorStatus`, unless 0, is the status code that the proxy itself responds with.
 * - `rewriteHtml` transforms the body of each HTML response.
 */
export async function startFaultProxy(site) {
  const proxy = {
    isDown: false,
    isUnresponsive: false,
    ignoresPosts: false,
    ignoredPostCount: 0,
    errorStatus: 0,
    rewriteHtml: (html) => html,
  };
  const server = createServer((clientRequest, clientResponse) => {
    if (proxy.isDown) return void clientRequest.socket.destroy();
    if (proxy.isUnresponsive) return;
    if (proxy.ignoresPosts && clientRequest.method === 'POST') return void proxy.ignoredPostCount++;
    if (proxy.errorStatus) return void clientResponse.writeHead(proxy.errorStatus).end('From the proxy.');
    const headers = { ...clientRequest.headers, 'accept-encoding': 'identity' };
    const upstreamRequest = request(
      site.baseUrl + clientRequest.url,
      { method: clientRequest.method, headers },
      async (upstreamResponse) => {
        const body = Buffer.concat(await upstreamResponse.toArray());
        const isHtml = upstreamResponse.headers['content-type']?.startsWith('text/html');
        const { 'content-length': _, ...responseHeaders } = upstreamResponse.headers;
        clientResponse
          .writeHead(upstreamResponse.statusCode, responseHeaders)
          .end(isHtml ? proxy.rewriteHtml(String(body)) : body);
      },
    );
    clientRequest.pipe(upstreamRequest.on('error', () => clientResponse.destroy()));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  proxy.baseUrl = `http://127.0.0.1:${server.address().port}`;
  return proxy;
}
