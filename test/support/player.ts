import { parse } from 'node-html-parser';
import request from 'supertest';

/** Simulates a browser with JavaScript disabled: stores the cookie, follows redirects and submits rendered forms. */
export class Player {
  constructor(baseUrl, cookie = '') {
    this.baseUrl = baseUrl;
    this.cookie = cookie;
  }

  /** Sends one request and stores any cookie that it sets. Returns the raw response, and follows no redirect. */
  async send(method, path, body, headers = {}) {
    const pendingRequest = request(this.baseUrl)
      [method](path)
      .set({ Cookie: this.cookie, ...headers });
    const response = await (body === undefined
      ? pendingRequest
      : pendingRequest.type(headers['Content-Type'] ?? 'form').send(body));
    this.cookie = response.headers['set-cookie']?.[0].split(';')[0] ?? this.cookie;
    return response;
  }

  /** Gets `path`, follows any 303 redirects, and returns the final `Page`. */
  async get(path) {
    return this.#followRedirect(await this.send('get', path), path);
  }

  /** Posts `fields` (an object or an encoded body) to `path`, follows any 303 redirects, and returns the `Page`. */
  async post(path, fields = {}, headers = {}) {
    const body = typeof fields === 'string' ? fields : String(new URLSearchParams(fields));
    return this.#followRedirect(await this.send('post', path, body, headers), path);
  }

  #followRedirect(response, path) {
    return response.status === 303
      ? this.get(response.headers.location.split('#')[0])
      : new Page(this, response, path);
  }
}

const normalizeWhitespace = (text) => text.replace(/\s+/g, ' ').trim();

/** An HTML response, with queries on its content and methods that submit its forms as the same player. */
class Page {
  #root;

  constructor(player, { status, headers, text }, path) {
    Object.assign(this, { player, status, headers, path, html: text });
  }

  /** The parsed document. Parsing is lazy, since it costs more than serving a page and many pages are never queried. */
  get root() {
    this.#root ??= parse(this.html ?? '');
    return this.#root;
  }

  /** Returns the elements that match `selector`. Assert that this is empty to test for absence. */
  queryAll(selector) {
    return this.root.querySelectorAll(selector);
  }

  /** Returns the elements that match `selector`, and throws if there are none. */
  #queryAllOrThrow(selector) {
    const elements = this.queryAll(selector);
    if (!elements.length)
      throw new Error(`No element matches "${selector}" on ${this.path} (status ${this.status}).`);
    return elements;
  }

  /** Returns the text of each element that matches `selector`, with whitespace normalized. */
  getTexts(selector) {
    return this.queryAll(selector).map(({ text }) => normalizeWhitespace(text));
  }

  /** Returns the joined text of the elements that match `selector`. Throws if there are none. */
  getText(selector = 'main') {
    return this.#queryAllOrThrow(selector)
      .map(({ text }) => normalizeWhitespace(text))
      .join(' ');
  }

  /** Returns the `value` attribute of the first field called `name`. Throws if there is no such field. */
  getValue(name) {
    return this.#queryAllOrThrow(`[name="${name}"]`)[0].getAttribute('value');
  }

  /**
   * Returns the `[path, fields]` that a browser would post for the button with `buttonValue`. `typedFields` override
   * the rendered values. Throws if there is no such button.
   */
  buildFormPost(buttonValue, typedFields = {}) {
    const button = this.root.querySelector(`button[value="${buttonValue}"]`);
    if (!button)
      throw new Error(`The page has no button "${buttonValue}": ${normalizeWhitespace(this.root.text)}`);
    const form = button.closest('form');
    const inputs = form
      .querySelectorAll('input[name]')
      .filter(({ attributes }) => attributes.type !== 'radio' || 'checked' in attributes);
    const renderedFields = Object.fromEntries(
      inputs.map(({ attributes }) => [attributes.name, attributes.value]),
    );
    return [
      form.getAttribute('action'),
      { ...renderedFields, ...typedFields, [button.getAttribute('name')]: buttonValue },
    ];
  }

  /** Fills in `typedFields`, submits the form with the button that has `buttonValue`, and returns the next page. */
  press(buttonValue, typedFields) {
    return this.player.post(...this.buildFormPost(buttonValue, typedFields));
  }

  /** Gets this page's path again, and returns the new page. */
  reload() {
    return this.player.get(this.path);
  }
}
