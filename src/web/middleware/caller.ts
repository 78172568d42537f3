import type { Request } from 'express';
import type { Caller } from '../../services/context.ts';
import { getClientIpKey } from './rate-limits.ts';

/** The sender of a request. `ipAddress` and `signal` are computed on demand, since only a queued task reads them. */
class RequestCaller implements Caller {
  readonly playerId: string | undefined;
  readonly #request: Request;

  constructor(request: Request) {
    this.playerId = request.session.playerId;
    this.#request = request;
  }

  get ipAddress(): string {
    return getClientIpKey(this.#request);
  }

  /** Replaces `request.signal`, which early releases of Node.js 26 lack, or abort as soon as the body is read. */
  get signal(): AbortSignal {
    if (this.#request.socket.destroyed) return AbortSignal.abort();
    const controller = new AbortController();
    this.#request.res?.once('close', () => controller.abort());
    return controller.signal;
  }
}

/** Returns the services' description of who sent `request`. */
export const getCaller = (request: Request): Caller => new RequestCaller(request);
