/** A minimal HTTP client that replaces a browser, so that generating load costs less than serving it. */
import assert from 'node:assert/strict';
import { gunzipSync } from 'node:zlib';
import { Client } from 'undici';

/** A response with its body decompressed and decoded. */
interface TextResponse {
  status: number;
  headers: Record<string, unknown>;
  text: string;
}

/** One player's cookie and connections. Requests are distributed round-robin, with one connection per server. */
export class HttpClient {
  cookie = '';
  readonly #connections: Client[];
  #requestCount = 0;

  constructor(...servers: { baseUrl: string }[]) {
    this.#connections = servers.map(({ baseUrl }) => new Client(baseUrl, { keepAliveTimeout: 3000 }));
  }

  /** Sends a GET for `path`, or a POST if `fields` is given, and stores any cookie. Follows no redirect. */
  async sendRequest(path: string, fields?: string | Record<string, string>): Promise<TextResponse> {
    const { statusCode, headers, body } = await this.#connections[
      this.#requestCount++ % this.#connections.length
    ].request({
      path,
      method: fields ? 'POST' : 'GET',
      headers: {
        cookie: this.cookie,
        'accept-encoding': 'gzip',
        ...(fields && { 'content-type': 'application/x-www-form-urlencoded' }),
      },
      body: typeof fields === 'object' ? String(new URLSearchParams(fields)) : fields,
    });
    const bytes = Buffer.from(await body.arrayBuffer());
    if (headers['set-cookie']) this.cookie = String(headers['set-cookie']).split(';')[0];
    return {
      status: statusCode,
      headers,
      text: String(headers['content-encoding'] ? gunzipSync(bytes) : bytes),
    };
  }

  /**
   * Sends a request as `sendRequest` does, follows one 303 redirect, and returns the HTML. Throws if the status is 5xx
   * or the HTML does not contain `expectedText`.
   */
  async fetchPage(
    path: string,
    expectedText: string,
    fields?: string | Record<string, string>,
  ): Promise<string> {
    let response = await this.sendRequest(path, fields);
    if (response.status === 303)
      response = await this.sendRequest(String(response.headers.location).split('#')[0]);
    assert.ok(
      response.status < 500 && response.text.includes(expectedText),
      `${path} returned status ${response.status}; expected a status below 500 and the text "${expectedText}"`,
    );
    return response.text;
  }

  /** Closes the connections. */
  async close(): Promise<void> {
    await Promise.all(this.#connections.map((connection) => connection.close()));
  }
}

/** Returns the value of the input called `name` in `html`, or an empty string if there is none. */
export const getInputValue = (html: string, name: string): string =>
  new RegExp(`name="${name}" value="([^"]*)"`).exec(html)?.[1] ?? '';
