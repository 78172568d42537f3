import { createServer, IncomingMessage, type Server, ServerResponse } from 'node:http';
import type { Express } from 'express';

/** Exceeds a reverse proxy's idle timeout, so that the proxy never reuses a connection that the server is closing. */
const KEEP_ALIVE_TIMEOUT_MS = 65_000;

/**
 * Creates an HTTP server for `app`. Express replaces the prototype of each incoming request and response, which makes
 * V8 deoptimize every later access to those objects. This server constructs them with Express's prototypes, so the
 * replacement changes nothing.
 */
export function createHttpServer(app: Express): Server {
  class Request extends IncomingMessage {}
  class Response extends ServerResponse<Request> {}
  app.request = Object.setPrototypeOf(Request.prototype, app.request);
  app.response = Object.setPrototypeOf(Response.prototype, app.response);
  const messageClasses = { IncomingMessage: Request, ServerResponse: Response as typeof ServerResponse };
  // `createOriginCheck` validates `Host`, which is optional if `PUBLIC_URL` is set.
  return createServer(
    { ...messageClasses, keepAliveTimeout: KEEP_ALIVE_TIMEOUT_MS, requireHostHeader: false },
    app,
  );
}
