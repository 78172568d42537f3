/** An error with an HTTP status and a message for the player. Throwing it ends the request with an error page. */
export class HttpError extends Error {
  readonly status: number;
  /** The heading of the error page. */
  readonly title: string;

  constructor(status: number, title: string, message: string) {
    super(message);
    this.status = status;
    this.title = title;
  }
}

/** Creates the error for a malformed request. `message` tells the player what is invalid. */
export const createBadRequestError = (message: string, status = 400): HttpError =>
  new HttpError(status, 'That request was not understood', message);
