import type { ErrorRequestHandler, RequestHandler } from 'express';
import type { Logger } from 'pino';
import { ServiceError } from '../../services/service-error.ts';
import {
  isCorruptionError,
  isOutageError,
  isPlayerDeletedError,
  type QuotaScope,
  StorageQuotaError,
} from '../../storage/database/errors.ts';
import { QUOTA_BYTES } from '../../storage/repositories/quota.ts';
import { compileTemplate, sendPage } from '../rendering/page.ts';
import { createBadRequestError, HttpError } from './http-error.ts';
import { createServiceHttpError } from './service-errors.ts';
import { createThrottledWarning } from './throttled-warning.ts';

/** The view model of `views/rendering/error.ejs`. */
interface ErrorView {
  status: number;
  title: string;
  message: string;
  /** The posted form's fields if the request can be retried, and null otherwise. */
  retryFields: { name: string; value: string }[] | null;
}

const renderErrorPage = compileTemplate<ErrorView>('rendering/error');

/** Throws a 404 error. This is the fallback handler for a request that matches no route. */
export const handleNotFound: RequestHandler = () => {
  throw new HttpError(
    404,
    'Page not found',
    'There is no page at this address. Your games are where you left them.',
  );
};

/** Creates the Express error handler, which renders an error page. Details of 5xx errors go only to `logger`. */
export function createErrorHandler(logger: Logger): ErrorRequestHandler {
  const logWarning = createThrottledWarning(logger);
  return (error, request, response, _next) => {
    if (error instanceof StorageQuotaError)
      logWarning(error.message, { scope: error.scope, quotaBytes: QUOTA_BYTES[error.scope] });
    const { status, title, message } = toHttpError(error);
    if (status >= 500)
      logger.error({ err: error, method: request.method, route: request.route?.path, status }, title);
    if (response.headersSent) return;

    if (status === 503) response.setHeader('Retry-After', 5);
    // After a transient error, the page includes the posted fields so that the player can resubmit them. The form's
    // `version` field prevents a move from being applied twice.
    const isRetryable = request.method === 'POST' && request.body && (status === 429 || status >= 500);
    // The resubmitted form must name the player that the original form named, whoever the session's player is.
    const { player, ...fields } = request.body ?? {};
    const retryFields = isRetryable
      ? Object.entries(fields).map(([name, value]) => ({ name, value: String(value) }))
      : null;
    sendPage(response.status(status), {
      title,
      navigationPath: '',
      body: renderErrorPage({ status, title, message, retryFields }),
      formPlayerTag: player?.toString(),
    });
  };
}

/** Returns the explanation for a player whose request exceeds the storage quota of `scope`. */
function describeQuota(scope: QuotaScope): string {
  const limitText = `may add ${QUOTA_BYTES[scope] / 1e6} MB in 24 hours`;
  return scope === 'visitors'
    ? `Browsers without cookies at one address ${limitText}. Allow cookies for this site, and reload the page.`
    : `One ${scope} ${limitText}. This request changed nothing, and what is saved can still be read.`;
}

/** Converts any thrown `error` to the status, title and message that the player sees. */
function toHttpError(error: Error & { status?: number }): HttpError {
  if (error instanceof HttpError) return error;
  if (error instanceof ServiceError) return createServiceHttpError(error.code);
  if (isPlayerDeletedError(error)) return createServiceHttpError('session-expired');
  if (error instanceof StorageQuotaError) {
    return new HttpError(429, 'Too much has been stored today', describeQuota(error.scope));
  }
  if (isCorruptionError(error)) {
    return new HttpError(
      503,
      'The site’s database is damaged',
      'Part of it cannot be read. Whoever runs this site needs to restore a backup.',
    );
  }
  if (isOutageError(error)) {
    return new HttpError(
      503,
      'The site cannot reach its database',
      'Your last move may not have been saved, but all before it is safe. Try again in a moment.',
    );
  }
  // Express and its body parser set a 4xx `status` on errors that the client caused.
  if (error.status && error.status >= 400 && error.status < 500) {
    return createBadRequestError('Its address or its form is garbled. Nothing was changed.', error.status);
  }
  return new HttpError(500, 'Something went wrong', 'The fault is ours, and it has been logged.');
}
