import { Player } from './player.ts';

/** A `Player` that keeps every cookie by name, as a browser does. If `acceptsCookies` is false, it keeps none. */
export class CookieJarPlayer extends Player {
  cookies = new Map();
  acceptsCookies = true;

  async send(...args) {
    this.cookie = [...this.cookies].map((cookie) => cookie.join('=')).join('; ');
    const response = await super.send(...args);
    for (const header of (this.acceptsCookies && response.headers['set-cookie']) || []) {
      const [name, value] = header.split(';')[0].split('=');
      if (value) this.cookies.set(name, value);
      else this.cookies.delete(name);
    }
    return response;
  }
}
